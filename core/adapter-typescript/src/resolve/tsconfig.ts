import type { ProjectFiles } from "@suss/syntax";
import type { Packages } from "./packages.js";
import { asObject, asStrings, firstOf, folderOf, foldersFrom, type Json, join, memoised, readJson } from "./paths.js";

const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"];

interface Mapping {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly patterns: Json };
}

export interface Candidates {
  /** Where a `paths` pattern sends the specifier. */
  readonly mapped: string[];
  /** Where it would be below a `baseUrl`. */
  readonly based: string[];
}

/** The paths that the compiler options of a folder give to a specifier, the nearest config first. */
export function createPathMapper(
  files: ProjectFiles,
  packages: Packages,
): (specifier: string, folder: string) => Candidates {
  const read = memoised((file) => readJson(files, file));

  const configAt = (path: string): string | undefined =>
    [path, `${path}.json`, join(path, "tsconfig.json")].find((file) => files.has(file));

  const extended = (specifier: string, folder: string): string | undefined => {
    if (specifier.startsWith(".")) return configAt(join(folder, specifier));
    const { name, subpath } = splitSpecifier(specifier);
    const root = packages.locate(name, folder);
    return root === undefined ? undefined : configAt(join(root, subpath));
  };

  const mappingOf = (file: string, seen: readonly string[]): Mapping => {
    if (seen.includes(file)) return {};
    const folder = folderOf(file);
    const { extends: parents, compilerOptions } = read(file);
    const { baseUrl, paths } = asObject(compilerOptions);
    const inherited = asStrings(parents).flatMap((parent) => extended(parent, folder) ?? []);
    return Object.assign(
      {},
      ...inherited.map((parent) => mappingOf(parent, [...seen, file])),
      typeof baseUrl === "string" && { baseUrl: place(folder, baseUrl, seen[0] ?? file) },
      paths !== undefined && { paths: { folder, patterns: asObject(paths) } },
    );
  };

  const mappingsIn = memoised((folder) =>
    CONFIG_NAMES.map((name) => join(folder, name))
      .filter((file) => files.has(file))
      .flatMap((file) => {
        const references = [read(file).references].flat().flatMap((each) => asStrings(asObject(each).path));
        // A reference to another folder is a separate project, whose options do not apply here.
        const siblings = references
          .flatMap((path) => configAt(join(folder, path)) ?? [])
          .filter((each) => folderOf(each) === folder);
        return [file, ...siblings].map((config) => ({ ...mappingOf(config, []), config }));
      }),
  );
  const mappingsFor = memoised((folder) => foldersFrom(folder).flatMap(mappingsIn));

  const candidatesIn = memoised((folder) =>
    memoised(
      (specifier): Candidates => ({
        mapped: mappingsFor(folder).flatMap(({ baseUrl, paths, config }) =>
          paths
            ? substitute(paths.patterns, specifier).map((target) => place(baseUrl ?? paths.folder, target, config))
            : [],
        ),
        based: mappingsFor(folder).flatMap(({ baseUrl }) => (baseUrl === undefined ? [] : join(baseUrl, specifier))),
      }),
    ),
  );
  // Folders with no config of their own give what the nearest one with a config does.
  const configured = memoised((folder) => foldersFrom(folder).find((each) => mappingsIn(each).length > 0) ?? "");
  return (specifier, folder) => candidatesIn(configured(folder))(specifier);
}

function place(folder: string, path: string, config: string): string {
  const variable = "${configDir}";
  return path.startsWith(variable) ? join(folderOf(config), path.slice(variable.length)) : join(folder, path);
}

/** An exact pattern wins, then the one with the longest prefix. */
function substitute(patterns: Json, specifier: string): string[] {
  if (Object.hasOwn(patterns, specifier)) return asStrings(patterns[specifier]);
  const wildcards = Object.keys(patterns).filter((pattern) => pattern.includes("*"));
  const targets = firstOf(
    wildcards.sort((a, b) => b.indexOf("*") - a.indexOf("*")),
    (pattern) => {
      const [prefix = "", suffix = ""] = pattern.split("*");
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return undefined;
      const matched = specifier.slice(prefix.length, specifier.length - suffix.length);
      return asStrings(patterns[pattern]).map((target) => target.replace("*", () => matched));
    },
  );
  return targets ?? [];
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const slash = specifier.indexOf("/", specifier.startsWith("@") ? specifier.indexOf("/") + 1 : 0);
  const end = slash < 0 ? specifier.length : slash;
  return { name: specifier.slice(0, end), subpath: `.${specifier.slice(end)}` };
}
