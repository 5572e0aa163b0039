// The project's own packages. They are read as source, whether or not they were built or linked.
import type { ProjectFiles } from "@suss/syntax";
import { exports as exportsOf, imports as importsOf, type Package as Manifest } from "resolve.exports";
import { createAliasReader } from "./aliases.js";
import {
  asObject,
  asStrings,
  findFile,
  firstOf,
  folderOf,
  foldersFrom,
  type Json,
  join,
  memoised,
  readJson,
} from "./paths.js";

const CONDITIONS = ["source", "development", "import", "require", "node", "types"];
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm|cjs|es|mjs|types|src)\/)?/;
const OUTPUT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
const LOCAL_VERSION = /^(?:workspace:|file:|link:|portal:|\*$)/;

export interface Packages {
  /** The folder of the package that holds a folder. */
  rootOf(folder: string): string;
  /** Whether the package that holds a folder, or one above it, depends on this name. */
  declares(folder: string, name: string): boolean;
  hasDependencies(root: string): boolean;
  /** Where the aliases of the package that holds a folder send a specifier. */
  aliased(specifier: string, folder: string): string[];
  /** The folder of the project's own package with this name, as seen from a folder. */
  locate(name: string, from: string): string | undefined;
  /** The source of a package's entry point, such as `.`, `./client` or `#internal`. */
  entry(root: string, subpath: string): string | undefined;
  /** The source from which a file in a package's output folder is built. */
  builtFrom(path: string): string | undefined;
}

export function createPackages(files: ProjectFiles): Packages {
  const manifest = memoised((folder) => readJson(files, join(folder, "package.json")));
  const rootsAbove = memoised((folder) => foldersFrom(folder).filter((each) => files.has(join(each, "package.json"))));
  const entries = memoised((root) =>
    memoised((subpath) => firstOf(targetsOf(manifest(root), subpath), (target) => sourceOf(files, root, target))),
  );
  const configuredAliases = createAliasReader(files);
  const aliases = memoised((root) => [
    ...Object.entries(asObject(manifest(root)._moduleAliases)).map(
      ([alias, path]) => [alias, join(root, String(path))] as const,
    ),
    ...configuredAliases(root),
  ]);
  let byName: Map<unknown, string[]> | undefined;

  const versionOf = (folder: string, name: string): string | undefined =>
    firstOf(rootsAbove(folder), (root) => {
      const { dependencies, devDependencies, peerDependencies } = manifest(root);
      return firstOf([dependencies, devDependencies, peerDependencies], (group) => asStrings(asObject(group)[name])[0]);
    });

  const isWorkspace = (root: string): boolean =>
    foldersFrom(folderOf(root)).some(
      (above) =>
        files.has(join(above, "pnpm-workspace.yaml")) ||
        files.has(join(above, "lerna.json")) ||
        "workspaces" in manifest(above),
    );

  return {
    rootOf: (folder) => rootsAbove(folder)[0] ?? "",
    declares: (folder, name) => versionOf(folder, name) !== undefined,
    hasDependencies: (root) => "dependencies" in manifest(root),
    aliased(specifier, folder) {
      const [root = ""] = rootsAbove(folder);
      return aliases(root)
        .filter(([alias]) => `${specifier}/`.startsWith(`${alias}/`))
        .map(([alias, target]) => join(target, specifier.slice(alias.length)));
    },
    locate(name, from) {
      byName ??= groupByName(files, manifest);
      const roots = byName.get(name);
      if (!roots) return undefined;
      // A package with `exports` may import itself by name.
      const [own] = rootsAbove(from);
      if (own !== undefined && roots.includes(own) && "exports" in manifest(own)) return own;
      const version = versionOf(from, name);
      // An example app named after the library that it uses must not stand in for that library.
      const usable = roots.filter((root) => {
        if (version === undefined || LOCAL_VERSION.test(version)) return true;
        return (
          root !== "" && !rootsAbove(from).includes(root) && isWorkspace(root) && fitsVersion(manifest(root), version)
        );
      });
      return firstOf(foldersFrom(from), (above) => usable.find((root) => `${root}/`.startsWith(above && `${above}/`)));
    },
    entry: (root, subpath) => entries(root)(subpath),
    builtFrom(path) {
      const [root = ""] = rootsAbove(folderOf(path));
      const target = path.slice(root ? root.length + 1 : 0);
      return OUTPUT_FOLDER.test(target) && !target.startsWith("lib/") ? sourceOf(files, root, target) : undefined;
    },
  };
}

function groupByName(files: ProjectFiles, manifest: (folder: string) => Json): Map<unknown, string[]> {
  const byName = new Map<unknown, string[]>();
  for (const file of files.all) {
    if (file !== "package.json" && !file.endsWith("/package.json")) continue;
    const { name } = manifest(folderOf(file));
    byName.set(name, [...(byName.get(name) ?? []), folderOf(file)]);
  }
  return byName;
}

function fitsVersion({ version }: Json, range: string): boolean {
  const major = (text: unknown): string | undefined => /\d+/.exec(String(text))?.[0];
  return major(range) === undefined || major(range) === major(version);
}

function targetsOf(manifest: Json, subpath: string): string[] {
  const mapped = [CONDITIONS, CONDITIONS.slice(2, -1)].flatMap((conditions) => {
    try {
      const resolve = subpath.startsWith("#") ? importsOf : exportsOf;
      return asStrings(resolve({ name: "", ...manifest } as Manifest, subpath, { conditions, unsafe: true }));
    } catch {
      return [];
    }
  });
  mapped.sort((a, b) => Number(a.endsWith(".d.ts")) - Number(b.endsWith(".d.ts")));
  if (subpath !== ".") return [...mapped, subpath, join("src", subpath)];
  return [
    ...mapped,
    ...asStrings([manifest.source, manifest.module, manifest.main, manifest.types]),
    "src/index",
    "index",
  ];
}

function sourceOf(files: ProjectFiles, root: string, target: string): string | undefined {
  if (!OUTPUT_FOLDER.test(target)) return findFile(files, join(root, target));
  const stem = target.replace(OUTPUT_FOLDER, "").replace(OUTPUT_EXTENSION, "");
  return firstOf([join("src", stem), target, stem, join("lib", stem), join("source", stem)], (candidate) =>
    findFile(files, join(root, candidate)),
  );
}
