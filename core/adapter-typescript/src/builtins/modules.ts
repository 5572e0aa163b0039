// How ES modules and CommonJS see each other. A file's run-time path is its project path after a `/`.
import { posix } from "node:path";
import type { Machine, Value } from "@suss/syntax";
import { AUTO_SCHEME, COMMON_EXPORTS, TYPE_PREFIX, WINDOW_PREFIX } from "../names.js";
import type { AutoImports } from "../resolve/auto-imports.js";
import { runsInPage, SCRIPT_SCHEME } from "../resolve/page-scripts.js";
import { foldersFrom, join } from "../resolve/paths.js";
import { argument, type Builtin, type Builtins, unary } from "./support.js";
import { stringOf } from "./urls.js";

export const MODULE_FUNCTIONS: Builtins = {
  "global.require": unary((machine, specifier) => required(machine, load(machine, specifier))),
  "global.require.resolve": unary((machine, specifier) => {
    const path = machine.pathOf(load(machine, specifier));
    return path === undefined ? machine.derive(specifier, "require.resolve") : machine.literal(`/${path}`);
  }),
  "module.createRequire": (machine) => machine.global("require"),
  "global.process.exit": (machine, call) => machine.exit(call.args[0]),
  "global.process.cwd": (machine) => machine.literal(workingFolder(machine)),
};

/** Where the running file's package is started from. */
export function workingFolder(machine: Machine): string {
  return `/${foldersFrom(machine.file).find((folder) => machine.fileExists(join(folder, "package.json"))) ?? ""}`;
}

export function moduleVariable(machine: Machine, name: string): Value | undefined {
  if (name === "__filename") return machine.literal(`/${machine.file}`);
  return name === "__dirname" ? machine.literal(posix.dirname(`/${machine.file}`)) : undefined;
}

/** What another script of the page declares, or what the build imports. */
export function scriptVariable(machine: Machine, name: string, autoImports: AutoImports): Value | undefined {
  const { file } = machine;
  if (autoImports.gives(name, file, () => machine.readText(file) ?? "")) {
    const module = machine.import(AUTO_SCHEME + name, file);
    if (module.kind === "module") return machine.variable(module, name) ?? machine.get(module, "default");
  }
  return fromPageScript(machine, name, name) ?? windowMember(machine, name);
}

/** What a script of the page puts on `window`. */
export function windowMember(machine: Machine, name: string): Value | undefined {
  return fromPageScript(machine, name, WINDOW_PREFIX + name);
}

function fromPageScript(machine: Machine, name: string, variable: string): Value | undefined {
  if (!runsInPage(machine.file)) return undefined;
  return machine.variable(machine.import(SCRIPT_SCHEME + name, machine.file), variable);
}

export const importMeta: Builtin = (machine) => {
  const file = `/${machine.file}`;
  const paths = { url: `file://${file}`, filename: file, dirname: posix.dirname(file), dir: posix.dirname(file) };
  const fields = Object.entries(paths).map(([name, path]) => [name, machine.literal(path)] as const);
  const meta = machine.get(machine.global("globalThis"), "importMeta");
  return machine.record([...fields, ["env", machine.get(meta, "env")], ["glob", machine.get(meta, "glob")]], true);
};

export const dynamicImport = unary((machine, specifier) => machine.promise(() => load(machine, specifier)));

function load(machine: Machine, specifier: Value): Value {
  const text = machine.string(stringOf(machine, specifier));
  if (text !== undefined) return machine.import(text.replace(/^file:\/\//, ""), machine.file);
  machine.gap("A module is loaded by a name that could not be read.");
  return machine.unknown();
}

/** What `require` gives. It also runs the module. */
export function required(machine: Machine, module: Value): Value {
  return (module.kind === "module" && machine.variable(module, COMMON_EXPORTS)) || module;
}

/** A member that no `export` statement names. */
export function moduleMember(machine: Machine, module: Value, name: string): Value | undefined {
  if (name.startsWith(TYPE_PREFIX)) return machine.get(module, name.slice(TYPE_PREFIX.length));
  const common = machine.variable(module, COMMON_EXPORTS);
  if (!common) return name === "__esModule" ? machine.literal(true) : undefined;
  if (name !== "default") return machine.get(common, name);
  return machine.field(common, "default") ?? common;
}

/** A type of a module or namespace. A class is a type under its own name. */
export const typeMember: Builtin = (machine, call) => {
  const owner = argument(machine, call, 0);
  const name = machine.string(call.args[1]) ?? "";
  if (owner.kind === "module") {
    const declared = machine.get(owner, TYPE_PREFIX + name);
    // Compiled JavaScript has none of the types that its declaration file has.
    return machine.isNothing(declared) ? machine.unknown() : declared;
  }
  const member = machine.field(owner, TYPE_PREFIX + name) ?? machine.get(owner, name);
  return member.kind === "literal" && !machine.isNothing(member) ? machine.type("literal", [member]) : member;
};
