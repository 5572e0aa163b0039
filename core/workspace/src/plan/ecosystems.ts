import { field, isRecord } from "../records.js";

/** What planning knows about a language. It is kept apart from the adapter so that planning loads no parser. */
export interface Ecosystem {
  readonly language: string;
  readonly source: RegExp;
  /** The names of the files that make their folder a project. */
  readonly manifest: RegExp;
  /** Matches a dependency, in its first group, in a manifest that is plain text. */
  readonly requirement?: RegExp;
  /** Matches an import, with its specifier in the first group. */
  readonly import: RegExp;
  /** What a JSON or TOML manifest declares. */
  declared?(data: Record<string, unknown>): { name: unknown; dependencies: string[] };
  /** The files, from its folder, that are the public face of a module that names none. */
  moduleFaces(name: string): string[];
  /** The spelling under which a package's name and its import specifier compare, with `/` between parts. */
  normalize(name: string): string;
}

const keysOf = (table: unknown): string[] => (isRecord(table) ? Object.keys(table) : []);
const requirementNames = (list: unknown): string[] =>
  Array.isArray(list) ? list.flatMap((line) => String(line).match(/^[\w.-]+/) ?? []) : [];

export const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    language: "typescript",
    moduleFaces: () => ["index.ts", "index.tsx", "index.js", "index.mjs"],
    source:
      /(?<!\.d)\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$|(^|\/)(templates|views)\/.*\.(html|html\.erb|slim|haml|ejs|hbs|njk|jinja2?|j2)$|(^|\/)(public|static|www|web|frontend)\/(?!src\/).*\.html$/,
    manifest: /^package\.json$/,
    import: /\b(?:from|import|require)\s*\(?\s*["']([^"'.\n][^"'\n]*)["']/g,
    declared: (data) => ({
      name: data.name,
      dependencies: [data.dependencies, data.devDependencies, data.peerDependencies].flatMap(keysOf),
    }),
    // Deno and Bun write `npm:express@4` and `jsr:@hono/hono`.
    normalize: (name) =>
      name
        .replace(/^(npm|jsr):/, "")
        .replace(/(?<=.)@[^/]*/, "")
        .replace(/^@(hono|zod)\/\1(?=\/|$)/, "$1"),
  },
  {
    language: "python",
    moduleFaces: () => ["__init__.py"],
    source: /\.py$/,
    manifest: /^(pyproject\.toml|requirements.*\.txt|Pipfile|setup\.py)$/,
    requirement: /^([A-Za-z][\w.-]*)\s*(?:[=<>~![;@#]|$)/gm,
    import: /^[ \t]*(?:from|import)[ \t]+(\w[\w.]*)/gm,
    declared: ({ project, tool }) => ({
      name: field(project, "name") ?? field(tool, "poetry", "name"),
      dependencies: [
        ...requirementNames(field(project, "dependencies")),
        ...keysOf(field(tool, "poetry", "dependencies")),
      ],
    }),
    normalize: (name) => name.toLowerCase().replaceAll("-", "_").replaceAll(".", "/"),
  },
  {
    language: "ruby",
    moduleFaces: (name) => [`${name}.rb`, `../${name}.rb`],
    source: /\.rb$/,
    manifest: /^(Gemfile|gems\.rb)$/,
    requirement: /^[ \t]*gem[ \t(]+["']([^"'\n]+)["']/gm,
    import: /^[ \t]*require[ \t(]+["']([^"'\n]+)["']/gm,
    normalize: (name) => name.replaceAll("-", "/"),
  },
];

export const LANGUAGES = ECOSYSTEMS.map(({ language }) => language);

export function isManifestName(name: string): boolean {
  return ECOSYSTEMS.some(({ manifest }) => manifest.test(name));
}

export function isSourceFile(file: string): boolean {
  return ECOSYSTEMS.some(({ source }) => source.test(file));
}
