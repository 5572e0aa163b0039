import type { Value } from "@suss/syntax";
import { joinModule, scanImports } from "../scan.js";
import { argument, type Builtin, type Runtime } from "./runtime.js";

const LOADS = "%module";
const KINDS = new Map([
  ["inspect.isclass", "class"],
  ["inspect.isfunction", "function"],
  ["inspect.ismodule", "module"],
]);

export function moduleVariables(file: string, { machine, resolver }: Runtime): [string, Value][] {
  const name = resolver.moduleName(file);
  const isPackage = /(^|\/)__init__\.py$/.test(file);
  return [
    ["__name__", machine.literal(name)],
    ["__package__", machine.literal(isPackage ? name : name.replace(/\.?[^.]*$/, ""))],
    ["__file__", machine.literal(file)],
    ["__path__", machine.list([machine.literal(file.replace(/\/?[^/]*$/, ""))])],
  ];
}

export function moduleMember(module: Value, name: string, python: Runtime): Value | undefined {
  const { machine } = python;
  const found = submodule(module, name, python);
  if (found) return found;
  const path = machine.pathOf(module) ?? "";
  if (name === "__path__") return machine.list([machine.literal(path)]);
  if (name === "__dict__") return machine.record(machine.entries(module) ?? []);
  if (name === "__name__") return machine.literal(python.resolver.moduleName(path));
  const lookUp = path.endsWith(".py") ? machine.variable(module, "__getattr__") : undefined;
  if (lookUp?.kind !== "function") return machine.unknown();
  const given = machine.call(lookUp, { args: [machine.literal(name)] });
  return (given.kind === "unknown" && lazyExport(path, name, python)) || given;
}

/** A `__getattr__` that was not read, such as one that ends in `locals()[name]`, gives what its file imports by that name. */
function lazyExport(path: string, name: string, { machine }: Runtime): Value | undefined {
  const imported = scanImports(machine.readText(path) ?? "").find((each) => each.endsWith(`.${name}`));
  const from = imported?.slice(0, -name.length - 1);
  return from && !from.endsWith(".") ? machine.get(machine.import(from, path), name) : undefined;
}

/** A package's own `from . import views` means the submodule, not the variable that it is about to bind. */
export function importFrom(module: Value, name: string, python: Runtime): Value {
  const { machine } = python;
  const own = module.kind === "module" && machine.pathOf(module) === machine.file;
  return (own ? submodule(module, name, python) : undefined) ?? machine.get(module, name);
}

function submodule(module: Value, name: string, { machine, resolver }: Runtime): Value | undefined {
  const path = machine.pathOf(module) ?? "";
  const initializer = path.endsWith(".py") ? path : `${path}/__init__.py`;
  if (!/(^|\/)__init__\.py$/.test(initializer) || "missing" in resolver.resolve(`.${name}`, initializer))
    return undefined;
  return machine.import(`.${name}`, initializer);
}

export const importModule: Builtin = (call, { machine }) => {
  const name = argument(call, 0, "name");
  const anchor = machine.string(argument(call, 1, "package"));
  if (!name) return undefined;
  return machine.split(name, (alternative) => {
    const specifier = machine.string(alternative);
    if (specifier === undefined) return machine.unknown();
    const isAnchored = anchor && /^\.\w/.test(specifier);
    return machine.import(isAnchored ? joinModule(anchor, specifier.slice(1)) : specifier, machine.file);
  });
};

/** `importlib.util.spec_from_file_location`, for a file of the project. */
export const specFromFile: Builtin = (call, { machine }) => {
  const file = machine.string(argument(call, 1, "location"));
  if (!file?.endsWith(".py") || !machine.fileExists(file) || machine.inUnit) return machine.unknown();
  const module = machine.module(file);
  const execute = machine.native("exec_module", () => void machine.runFile(file, module));
  return machine.record([
    [LOADS, module],
    ["loader", machine.record([["exec_module", execute]])],
  ]);
};

export const moduleFromSpec: Builtin = ({ args: [spec] }, { machine }) =>
  (spec?.kind === "object" && machine.field(spec, LOADS)) || machine.unknown();

/** `pkgutil.iter_modules`, or with `deep` `pkgutil.walk_packages`. */
export function listModules(deep: boolean): Builtin {
  return (call, { machine }) => {
    const folder = machine.string(machine.items(argument(call, 0, "path"))?.[0]);
    if (folder === undefined) return machine.list([], true);
    const prefix = machine.string(argument(call, 1, "prefix")) ?? "";
    const root = folder === "." ? "" : folder;
    const modules = machine.filesUnder(root).flatMap((file) => {
      const [, path, initializer] = /^\/?(.+?)(\/__init__)?\.py$/.exec(file.slice(root.length)) ?? [];
      if (!path || path === "__init__" || (!deep && path.includes("/"))) return [];
      const name = machine.literal(prefix + path.replaceAll("/", "."));
      return machine.list([machine.unknown(), name, machine.literal(initializer !== undefined)]);
    });
    return machine.list(modules);
  };
}

/** `inspect.getmembers`, for a module of the project. */
export const listMembers: Builtin = ({ args: [module, predicate] }, python) => {
  const { machine } = python;
  if (module?.kind !== "module") return machine.list([], true);
  const kind = KINDS.get(python.pathOf(predicate) ?? "");
  const members = machine.list([]);
  for (const [name, value] of (machine.entries(module) ?? []).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const test = kind ? machine.literal(value.kind === kind) : predicate && machine.call(predicate, { args: [value] });
    const add = (): undefined => void machine.push(members, machine.list([machine.literal(name), value]));
    machine.branch(test ?? machine.literal(true), add);
  }
  return members;
};

/** The named fields of an item that `listModules` gives. */
export function moduleInfoField(list: Value, name: string, { machine }: Runtime): Value | undefined {
  return machine.items(list)?.[["module_finder", "name", "ispkg"].indexOf(name)];
}
