// A known file path is a string from the project's root, so that code which lists a folder to import it can be followed.
import { posix } from "node:path";
import type { Value } from "@suss/syntax";
import { type Builtin, type Method, type Runtime, table } from "./runtime.js";

const stem = (path: string): string => posix.parse(path).name;
const parent = (path: string): string => posix.join(path, "..");

const PROPERTIES = table<(path: string) => string>({ parent, stem, suffix: posix.extname });

export function joinPaths(parts: readonly Value[], { machine }: Runtime): Value {
  const known = parts.map((part) => machine.string(part));
  return known.every((part) => part !== undefined) ? machine.literal(posix.join(...known)) : machine.unknown();
}

function pathFunction(compute: (path: string) => string): Builtin {
  return ({ args }, { machine }) => {
    const path = machine.string(args[0]);
    return path === undefined ? machine.unknown() : machine.literal(compute(path));
  };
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
  const escaped = glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
  const fits = new RegExp(`^${escaped.replace(/\*\*\/|\*/g, (star) => (star === "*" ? "[^/]*" : "(?:.*/)?"))}(?=/|$)`);
  const found = new Set(files.flatMap((file) => fits.exec(posix.relative(`/${root}`, `/${file}`)) ?? []));
  return machine.list([...found].map((path) => machine.literal(show(posix.join(root ?? "", path)))));
}

const PATH_METHODS = table<Method>({
  "resolve absolute as_posix": (self) => self,
  joinpath: (self, { args }, python) => joinPaths([self, ...args], python),
  iterdir: (self, _call, python) => listing(self, "*", python),
  glob: (self, { args }, python) => listing(self, python.machine.string(args[0]), python),
  rglob: (self, { args }, python) => listing(self, python.machine.string(args[0])?.replace(/^/, "**/"), python),
});

export function pathMember(object: Value, name: string, python: Runtime): Value | undefined {
  const path = python.machine.string(object);
  if (path === undefined) return undefined;
  const property = name === "name" && /\/|\.py$/.test(path) ? posix.basename : PROPERTIES.get(name);
  return property ? python.machine.literal(property(path)) : python.method("Path", PATH_METHODS, name);
}

export const PATH_FUNCTIONS: Record<string, Builtin> = {
  "os.path.join pathlib.Path": ({ args }, python) => joinPaths(args, python),
  "os.path.abspath os.path.realpath": pathFunction((path) => path),
  "os.path.dirname": pathFunction(parent),
  "os.path.basename": pathFunction(posix.basename),
  "os.listdir": ({ args }, python) => listing(args[0], "*", python, posix.basename),
};
