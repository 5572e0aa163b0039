// Python finds modules through `sys.path`, which the source does not state. The folders on it are worked out from the
// layout and from how the files import each other.
import { posix } from "node:path";
import type { ProjectFiles, Resolution } from "@suss/syntax";
import { scanImports } from "./scan.js";

export interface Resolver {
  resolve(specifier: string, fromFile: string): Resolution;
  /** The dotted name of the module at a file or folder. */
  moduleName(path: string): string;
}

const ENTRY_FILES = ["main.py", "app.py", "wsgi.py", "asgi.py", "manage.py", "pyproject.toml", "requirements.txt"];
const FILES_SAMPLED = 60;

export function createResolver(files: ProjectFiles, isSource: (file: string) => boolean): Resolver {
  const sources = files.all.filter(isSource);
  const sourcesIn = new Map<string, string[]>();
  for (const file of sources) {
    for (const folder of foldersAbove(file)) if (!sourcesIn.has(folder)) sourcesIn.set(folder, []);
    sourcesIn.get(parentOf(file))?.push(file);
  }
  const isPackage = (folder: string): boolean => files.has(join(folder, "__init__.py"));
  const importsOf = (file: string): string[] => scanImports(files.readText(file) ?? "");
  const topPackages = [...sourcesIn.keys()].filter((folder) => isPackage(folder) && !isPackage(parentOf(folder)));
  const ownName = isPackage("") ? inferOwnName() : undefined;
  const searchedFolders = new Map<string, boolean>();

  const knownRoots = new Map<string, string[]>();

  return { resolve, moduleName };

  function resolve(specifier: string, fromFile: string): Resolution {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const names = specifier.slice(dots).split(".").filter(Boolean);
    const start = dots > 0 ? foldersAbove(fromFile)[dots - 1] : undefined;
    if (dots > 0) return (start === undefined ? undefined : moduleAt(join(start, ...names))) ?? { missing: specifier };
    if (names[0] === ownName) return moduleAt(join(...names.slice(1))) ?? { missing: specifier };
    return resolveAbsolute(names, fromFile) ?? { library: specifier };
  }

  function resolveAbsolute(names: string[], fromFile: string): Resolution | undefined {
    const [head = ""] = names;
    // A file does not import itself, but a script may share its name with the package beside it.
    const isItself = (root: string): boolean => join(root, `${head}.py`) === fromFile && !isPackage(join(root, head));
    const roots = rootsHolding(head, fromFile).filter(
      (root) => !isItself(root) && !isNamedAfterLibrary(root, names, fromFile),
    );
    for (const root of roots) {
      const found = moduleAt(join(root, ...names));
      if (found) return found;
    }
    const isOwn = roots.some((root) => isPackage(join(root, head)) || files.has(join(root, `${head}.py`)));
    return isOwn ? { missing: names.join(".") } : undefined;
  }

  /** A plain folder around the file, which holds nothing that the file imports by that name. */
  function isNamedAfterLibrary(root: string, names: string[], fromFile: string): boolean {
    const [head = ""] = names;
    const folder = join(root, head);
    if (isPackage(folder) || !fromFile.startsWith(`${folder}/`)) return false;
    return ![names.join("."), ...importsOf(fromFile)].some((specifier) => {
      const [first, second] = specifier.split(".");
      return first === head && second !== undefined && holds(folder, second);
    });
  }

  /** The same for all the files of a folder. */
  function rootsHolding(head: string, fromFile: string): string[] {
    const key = `${parentOf(fromFile)} ${head}`;
    const roots = knownRoots.get(key) ?? [
      ...foldersAbove(fromFile)
        .flatMap((folder) => [folder, join(folder, "src")])
        .filter((folder) => holds(folder, head) && isSearched(folder)),
      ...topPackages.filter((folder) => posix.basename(folder) === head).map(parentOf),
      ...namespaceRoots(head),
    ];
    knownRoots.set(key, roots);
    return roots;
  }

  /** Several distributions may each hold a part of one namespace, in a folder that is no package itself. */
  function namespaceRoots(head: string): string[] {
    const parts = topPackages.map(parentOf).filter((folder) => posix.basename(folder) === head);
    return [...new Set(parts.map(parentOf))].filter((root) => files.has(join(root, "pyproject.toml")));
  }

  function moduleAt(path: string): Resolution | undefined {
    if (isPackage(path)) return { file: join(path, "__init__.py") };
    if (files.has(`${path}.py`)) return { file: `${path}.py` };
    return sourcesIn.has(path) ? { folder: path } : undefined;
  }

  function holds(folder: string, name: string): boolean {
    return moduleAt(join(folder, name)) !== undefined;
  }

  /** Whether a folder is on `sys.path`. It is not when its files treat it as part of a package. */
  function isSearched(folder: string): boolean {
    if (folder === "") return ownName === undefined;
    const searched = searchedFolders.get(folder) ?? (isSourceRoot(folder) || isRunAsRoot(folder));
    searchedFolders.set(folder, searched);
    return searched;
  }

  function isRunAsRoot(folder: string): boolean {
    if (isPackage(folder) && !ENTRY_FILES.some((name) => files.has(join(folder, name)))) return false;
    return !importsOwnPackage(folder) || isRunFrom(folder);
  }

  /** The `src` of a distribution holds packages only. A stray `__init__.py` does not make it one of them. */
  function isSourceRoot(folder: string): boolean {
    if (posix.basename(folder) !== "src" || !isPackage(folder) || sourcesIn.get(folder)?.length !== 1) return false;
    const importsItByName = (file: string): boolean =>
      file.startsWith(`${folder}/`) && importsOf(file).some((specifier) => specifier.startsWith("src."));
    return files.has(join(parentOf(folder), "pyproject.toml")) && !sources.some(importsItByName);
  }

  /** An entry file imports modules of the folders beside it by their own names. */
  function isRunFrom(folder: string): boolean {
    const entries = ENTRY_FILES.map((name) => join(folder, name)).filter((file) => isSource(file) && files.has(file));
    const isBeside = (specifier: string): boolean =>
      /^\w+\./.test(specifier) && holds(folder, specifier.replaceAll(".", "/"));
    return new Set(entries.flatMap(importsOf).filter(isBeside)).size > 1;
  }

  function importsOwnPackage(folder: string): boolean {
    const enclosing = ["", ownName, ...folder.split("/").filter((name) => !holds(folder, name))];
    return (sourcesIn.get(folder) ?? []).some((file) =>
      importsOf(file).some((specifier) => enclosing.includes(specifier.split(".")[0])),
    );
  }

  /** When the root is itself a package, its name is the one under which the files import each other. */
  function inferOwnName(): string | undefined {
    const step = Math.ceil(sources.length / FILES_SAMPLED);
    const votes = new Map<string, number>();
    for (const specifier of new Set(sources.filter((_, index) => index % step === 0).flatMap(importsOf))) {
      const [head, next] = specifier.split(".");
      if (head && next) votes.set(head, (votes.get(head) ?? 0) + (holds("", next) ? 1 : -1));
    }
    const [name, count = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
    return count > 0 ? name : undefined;
  }

  function moduleName(path: string): string {
    const root = ownName ? "" : (foldersAbove(path).find((folder) => !isPackage(folder) && isSearched(folder)) ?? "");
    const inside = path.slice(root.length).replace(/(^|\/)__init__\.py$|\.py$/, "");
    return [ownName, ...inside.split("/")].filter(Boolean).join(".");
  }
}

const join = (...names: string[]): string => names.filter(Boolean).join("/");

const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** Nearest first, ending with the root. */
function foldersAbove(path: string): string[] {
  return path === "" ? [] : [parentOf(path), ...foldersAbove(parentOf(path))];
}
