// A known file path is a string from the project's root, so that code which lists a folder to import it can be followed.
import { posix } from "node:path";
import type { Value } from "@suss/syntax";
import { type Builtin, type Method, type Runtime, table } from "./runtime.js";

const stem = (path: string): string => posix.parse(path).name;
const parent = (path: string): string => posix.join(path, "..");

const rootOf = (path: string): string => path.slice(0, path.length - posix.extname(path).length);
const relative = (path: string, start: string): string => posix.relative(`/${start}`, `/${path}`) || ".";

const PROPERTIES = table<(path: string) => string>({ parent, stem, suffix: posix.extname });

export function joinPaths(parts: readonly Value[], { machine }: Runtime): Value {
  const known = parts.map((part) => machine.string(part));
  return known.every((part) => part !== undefined) ? machine.literal(posix.join(...known)) : machine.unknown();
}

/** Code joins URLs as it does files. What starts with a host, or with something unknown, may be one. */
function joinedUrl(parts: readonly Value[], { machine }: Runtime): Value | undefined {
  const [start, ...others] = parts.map((part) => machine.parts(part)[0]);
  const startsAgain = others.some((other) => typeof other === "string" && other.startsWith("/"));
  if (!start || startsAgain || (typeof start === "string" && !start.includes("://"))) return undefined;
  return machine.text(parts.flatMap((part) => ["/", part]).slice(1));
}

function pathFunction(compute: (path: string) => string): Builtin {
  return ({ args }, { machine }) => {
    const path = machine.string(args[0]);
    return path === undefined ? machine.unknown() : machine.literal(compute(path));
  };
}

function withPaths(
  given: readonly (Value | undefined)[],
  { machine }: Runtime,
  compute: (first: string, second: string) => string,
): Value {
  const [first, second] = given.map((each) => machine.string(each));
  return first === undefined || second === undefined ? machine.unknown() : machine.literal(compute(first, second));
}

const glob: Builtin = ({ args }, python) => {
  const [, folder = "", pattern] = /^([^*?[]*)(?:\/|^)(.*)/.exec(python.machine.string(args[0]) ?? "") ?? [];
  return listing(python.machine.literal(folder), pattern || undefined, python);
};

/** Each folder with its files. Its subfolders are left open, as code only prunes them. */
const walk: Builtin = ({ args }, { machine }) => {
  const root = machine.string(args[0])?.replace(/^\.$/, "");
  const files = root === undefined ? [] : machine.filesUnder(root).filter((file) => file.endsWith(".py"));
  const namesIn = (folder: string): Value[] =>
    files.filter((file) => parent(file) === folder).map((file) => machine.literal(posix.basename(file)));
  const rows = [...new Set(files.map(parent))].map((folder) =>
    machine.list([machine.literal(folder), machine.list([], true), machine.list(namesIn(folder))]),
  );
  return machine.list(rows, files.length === 0);
};

function patternFor(token: string): string {
  if (token === "**/") return "(?:.*/)?";
  if (token === "*" || token === "?") return token === "*" ? "[^/]*" : "[^/]";
  return token.length > 1 ? token.replace("!", "^/") : `\\${token}`;
}

/** The paths below a folder that fit a glob, where `*` is part of one name. */
function listing(
  folder: Value | undefined,
  glob: string | undefined,
  python: Runtime,
  show = (path: string) => path,
): Value {
  const { machine } = python;
  const root = machine.string(folder)?.replace(/^\.$/, "");
  const files = root === undefined || glob === undefined ? [] : machine.filesUnder(root);
  // A folder without source is data that the running program makes or changes.
  if (!glob || !files.some((file) => file.endsWith(".py"))) return machine.list([], true);
  const fits = new RegExp(`^${glob.replace(/\*\*\/|\[!?(?:\w|a-z|A-Z|0-9)+\]|[^\w/-]/g, patternFor)}(?=/|$)`);
  const found = new Set(files.flatMap((file) => fits.exec(posix.relative(`/${root}`, `/${file}`)) ?? []));
  return machine.list([...found].map((path) => machine.literal(show(posix.join(root ?? "", path)))));
}

const PATH_METHODS = table<Method>({
  "resolve absolute as_posix": (self) => self,
  joinpath: (self, { args }, python) => joinPaths([self, ...args], python),
  with_suffix: (self, { args }, python) => withPaths([self, args[0]], python, (path, suffix) => rootOf(path) + suffix),
  relative_to: (self, { args }, python) => withPaths([self, args[0]], python, relative),
  iterdir: (self, _call, python) => listing(self, "*", python),
  glob: (self, { args }, python) => listing(self, python.machine.string(args[0]), python),
  rglob: (self, { args }, python) => listing(self, python.machine.string(args[0])?.replace(/^/, "**/"), python),
});

export function pathMember(object: Value, name: string, python: Runtime): Value | undefined {
  const path = python.machine.string(object);
  if (path === undefined) return undefined;
  if (name === "parts") return python.machine.list(path.split("/").map((part) => python.machine.literal(part)));
  const property = name === "name" && /\/|\.py$/.test(path) ? posix.basename : PROPERTIES.get(name);
  return property ? python.machine.literal(property(path)) : python.method("Path", PATH_METHODS, name);
}

export const PATH_FUNCTIONS: Record<string, Builtin> = {
  "os.path.join posixpath.join": ({ args }, python) => joinedUrl(args, python) ?? joinPaths(args, python),
  "pathlib.Path": ({ args }, python) => joinPaths(args, python),
  "os.path.abspath os.path.realpath": pathFunction((path) => path),
  "os.path.dirname": pathFunction(parent),
  "os.path.basename": pathFunction(posix.basename),
  "os.path.relpath": ({ args: [path, start] }, python) =>
    withPaths([path, start ?? python.machine.literal("")], python, relative),
  "os.path.splitext": ({ args: [path] }, { machine }) => {
    const text = machine.string(path);
    return text === undefined
      ? path && machine.derive(path, "splitext")
      : machine.list([rootOf(text), posix.extname(text)].map((part) => machine.literal(part)));
  },
  "os.walk": walk,
  "glob.glob glob.iglob": glob,
  "os.listdir": ({ args }, python) => listing(args[0], "*", python, posix.basename),
};
