// Libraries that require every file of a folder, which is how many older servers find their routes.
import { posix } from "node:path";
import type { Machine, Value } from "@suss/syntax";
import { folderOf, join } from "../resolve/paths.js";
import { below, projectPath } from "./file-system.js";
import { required } from "./modules.js";
import { type Builtin, type Builtins, isCallable } from "./support.js";

const SCRIPT = /^(?!\.)(?!.*\.d\.ts$).+\.(c?js|ts|json)$/;

const requireDir: Builtin = (machine, { args: [path, options] }) =>
  modulesIn(machine, besideCaller(machine, path), machine.primitive(machine.field(options, "recurse")) === true);

const requireDirectory: Builtin = (machine, { args: [, path] }) =>
  modulesIn(machine, besideCaller(machine, path?.kind === "object" ? undefined : path), true);

const requireAll: Builtin = (machine, { args: [options] }) => {
  const option = (name: string): Value | undefined => machine.field(options, name);
  const folder = machine.string(option("dirname") ?? options);
  // These change which files count, their names or their values.
  if (folder === undefined || ["filter", "map", "resolve"].some(option)) return machine.unknown();
  return modulesIn(machine, projectPath(machine, folder), machine.primitive(option("recursive")) !== false);
};

/** `consign().include("models").then("routes").into(app)` calls each module with `app`, and keeps the result on it. */
const consign: Builtin = (machine, { args: [options] }) => {
  const cwd = projectPath(machine, machine.string(machine.field(options, "cwd")) ?? ".");
  const files = new Set<string>();
  const filesAt = (given: Value | undefined): string[] => {
    const path = join(cwd, machine.string(given) ?? "\0");
    const all = [path, `${path}.js`, ...below(machine, path).map((name) => join(path, name))];
    return all.filter((file) => machine.fileExists(file) && SCRIPT.test(posix.basename(file)));
  };
  const step = (name: string, run: (args: readonly Value[]) => void): [string, Value] => [
    name,
    machine.native(name, ({ args }) => {
      run(args);
      return loader;
    }),
  ];
  const include = ([path]: readonly Value[]): void => {
    for (const file of filesAt(path)) files.add(file);
  };
  const loader = machine.record([
    step("include", include),
    step("then", include),
    step("exclude", ([path]) => {
      for (const file of filesAt(path)) files.delete(file);
    }),
    step("into", (args) => {
      for (const file of files) loadInto(machine, file, posix.relative(`/${cwd}`, `/${file}`), args);
    }),
  ]);
  return loader;
};

export const LOADER_FUNCTIONS: Builtins = {
  "require-dir": requireDir,
  "require-directory": requireDirectory,
  "require-all": requireAll,
  consign,
};

function besideCaller(machine: Machine, path: Value | undefined): string | undefined {
  const written = path ? machine.string(path) : ".";
  return written && join(posix.resolve(`/${folderOf(machine.file)}`, written));
}

/** A record of the folder's modules, each under its file's name. */
function modulesIn(machine: Machine, folder: string | undefined, recurses: boolean): Value {
  if (folder === undefined) return machine.unknown();
  const names = new Set(below(machine, folder).map((file) => file.split("/")[0] as string));
  const entries = [...names].flatMap((name): [string, Value][] => {
    const path = join(folder, name);
    if (!machine.fileExists(path)) return recurses ? [[name, modulesIn(machine, path, true)]] : [];
    const isLoaded = SCRIPT.test(name) && path !== machine.file;
    return isLoaded ? [[posix.parse(name).name, required(machine, machine.module(path))]] : [];
  });
  return machine.record(entries);
}

function loadInto(machine: Machine, file: string, name: string, args: readonly Value[]): void {
  const exported = required(machine, machine.module(file));
  const value = isCallable(exported) && exported.kind !== "class" ? machine.call(exported, { args }) : exported;
  const { dir, name: key } = posix.parse(name);
  let [holder] = args;
  if (!holder) return;
  for (const folder of dir.split("/").filter(Boolean)) {
    const inner: Value = machine.field(holder, folder) ?? machine.record([]);
    machine.set(holder, folder, inner);
    holder = inner;
  }
  machine.set(holder, key, value);
}
