import type { Machine, Semantics, Value } from "@suss/syntax";
import { ARRAY_FUNCTIONS, ARRAY_METHODS, lengthOf } from "./builtins/arrays.js";
import { METADATA_FUNCTIONS } from "./builtins/decorators.js";
import { errorClass, isLibraryError, OWN_FAILURES } from "./builtins/errors.js";
import { FILE_FUNCTIONS } from "./builtins/file-system.js";
import { LOADER_FUNCTIONS } from "./builtins/folder-loaders.js";
import { FUNCTION_METHODS, SCHEDULING_FUNCTIONS } from "./builtins/functions.js";
import { INTRINSICS } from "./builtins/intrinsics.js";
import { isKeyed, KEYED_FUNCTIONS, KEYED_METHODS, pairsOf } from "./builtins/keyed.js";
import { MODULE_FUNCTIONS, moduleMember, moduleVariable, scriptVariable, windowMember } from "./builtins/modules.js";
import { NUMBER_FUNCTIONS } from "./builtins/numbers.js";
import { OBJECT_FUNCTIONS, OBJECT_METHODS } from "./builtins/objects.js";
import { PATH_FUNCTIONS } from "./builtins/paths.js";
import { PROMISE_FUNCTIONS, PROMISE_METHODS } from "./builtins/promises.js";
import { classBehind, PROTOTYPE_FUNCTIONS, prototypeOf } from "./builtins/prototypes.js";
import { PRIMITIVE_METHODS, REGEX_METHODS, STRING_FUNCTIONS } from "./builtins/strings.js";
import type { Builtin, Builtins } from "./builtins/support.js";
import { SYMBOL_FUNCTIONS } from "./builtins/symbols.js";
import { BODY_METHODS, isMethodOfUnknown, methodsOfUnknown } from "./builtins/unknowns.js";
import { stringOf, URL_FUNCTIONS } from "./builtins/urls.js";
import type { AutoImports } from "./resolve/auto-imports.js";

const FUNCTIONS: Builtins = {
  ...ARRAY_FUNCTIONS,
  ...FILE_FUNCTIONS,
  ...LOADER_FUNCTIONS,
  ...METADATA_FUNCTIONS,
  ...KEYED_FUNCTIONS,
  ...MODULE_FUNCTIONS,
  ...NUMBER_FUNCTIONS,
  ...OBJECT_FUNCTIONS,
  ...PATH_FUNCTIONS,
  ...PROMISE_FUNCTIONS,
  ...PROTOTYPE_FUNCTIONS,
  ...SCHEDULING_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...SYMBOL_FUNCTIONS,
  ...URL_FUNCTIONS,
};

const METHODS: Partial<Record<Value["kind"], Builtins>> = {
  literal: PRIMITIVE_METHODS,
  text: PRIMITIVE_METHODS,
  regex: REGEX_METHODS,
  list: ARRAY_METHODS,
  object: OBJECT_METHODS,
  function: FUNCTION_METHODS,
  native: FUNCTION_METHODS,
  class: FUNCTION_METHODS,
  promise: PROMISE_METHODS,
};

const FAILURE_FIELD = /^(code|status|statusCode|err|error)$/;
const FIELDLESS = new Set<Value["kind"]>(["list", "literal", "text"]);
const GLOBAL_OBJECT = new Set(["globalThis", "window", "self", "global"]);
const ENVIRONMENT = /^global\.(?:process|Bun|importMeta)\.env(?:\.([^.()]+))?$/;

export function createSemantics(machine: Machine, autoImports: AutoImports): Semantics {
  const natives = new Map<Builtins, Map<string, Value>>();
  const paths = new Map<Value, string>();
  let globalObject: Value | undefined;

  const method = (table: Builtins | undefined, key: string): Value | undefined => {
    const run = table && Object.hasOwn(table, key) ? table[key] : undefined;
    if (!table || !run) return undefined;
    const made = natives.get(table) ?? natives.set(table, new Map()).get(table);
    return made?.get(key) ?? made?.set(key, native(machine, key, run)).get(key);
  };

  const library = (path: string): Value | undefined => {
    const value = method(FUNCTIONS, path);
    if (value) {
      paths.set(value, path);
      return value;
    }
    if (path === "path.sep") return machine.literal("/");
    if (!path.startsWith("global.")) return undefined;
    const variable = ENVIRONMENT.exec(path)?.[1];
    return variable
      ? machine.environment(machine.literal(variable))
      : errorClass(machine, path.slice("global.".length));
  };

  const member = (object: Value, name: string): Value | undefined => {
    if (object.kind === "module") return moduleMember(machine, object, name);
    const onWindow = object === globalObject ? windowMember(machine, name) : undefined;
    if (onWindow) return onWindow;
    if (object.kind === "unknown") {
      const address = name === "href" || name === "toString" ? stringOf(machine, object) : object;
      if (address !== object) return name === "href" ? address : machine.native(name, () => address);
      if (Object.hasOwn(BODY_METHODS, name) && machine.holdsBody(object)) return method(BODY_METHODS, name);
      if (name !== "default" && !isMethodOfUnknown(name)) return undefined;
      const path = machine.libraryPath(object);
      if (name === "default" && path !== undefined && !/[(<]/.test(path)) return object;
      return method(methodsOfUnknown(path), name);
    }
    const path = paths.get(object);
    // A pack may say that a module stands for a built-in.
    if (path && name === "default") return object;
    if (path) return library(`${path}.${name}`) ?? method(FUNCTION_METHODS, name) ?? machine.library(`${path}.${name}`);
    if (isKeyed(object))
      return name === "size" ? lengthOf(machine, pairsOf(machine, object)) : method(KEYED_METHODS, name);
    const known = property(machine, object, name) ?? method(METHODS[object.kind], name);
    // As in `if (result.error)`, where the result is a list, a text or a number, or else an error.
    const lacksIt = FAILURE_FIELD.test(name) && FIELDLESS.has(object.kind) && !machine.isNothing(object);
    return known ?? (lacksIt ? machine.literal(undefined) : undefined);
  };

  return {
    constructorName: "constructor",
    nothing: undefined,
    keysAreMembers: true,
    bareCallsAreReads: false,
    keywordsFillPositionals: false,
    emptyCollectionsAreFalse: false,
    ownFailures: OWN_FAILURES,
    isTruthy: Boolean,
    toText: String,
    objectToText: (value) => stringOf(machine, value),
    global(name) {
      globalObject ??= machine.library("global");
      return GLOBAL_OBJECT.has(name)
        ? globalObject
        : (moduleVariable(machine, name) ??
            scriptVariable(machine, name, autoImports) ??
            machine.get(globalObject, name));
    },
    member,
    library,
    index(object, key) {
      const text = object.kind === "literal" ? machine.string(object) : undefined;
      const position = text === undefined ? undefined : machine.number(key);
      if (position !== undefined) return machine.literal(text?.[position]);
      const match = object.kind === "unknown" ? ENVIRONMENT.exec(machine.libraryPath(object) ?? "") : null;
      return match && !match[1] ? machine.environment(key) : undefined;
    },
    classBehind: (fn) => classBehind(machine, fn),
    instanceOf(value, cls) {
      const behind = classBehind(machine, cls);
      if (behind) return machine.instanceOf(value, behind);
      if (cls === errorClass(machine, "Error"))
        return isLibraryError(machine, value) ? machine.literal(true) : undefined;
      if (RAW_BODY.test(machine.libraryPath(cls) ?? "") && isDeclaredRecord(machine, value))
        return machine.literal(false);
      const name = paths.get(cls)?.slice("global.".length);
      return name === undefined ? undefined : instanceOfBuiltin(machine, value, name);
    },
    iterate: (value) => (isKeyed(value) ? pairsOf(machine, value) : undefined),
    intrinsics: Object.fromEntries(
      Object.entries(INTRINSICS).map(([name, run]) => [name, (call) => run(machine, call)]),
    ),
  };
}

function native(machine: Machine, path: string, run: Builtin): Value {
  // A built-in may be called under any name, or through `call` under none.
  const own = path.slice(path.lastIndexOf(".") + 1);
  return machine.native(path.replace(/^global\./, ""), (call) =>
    run(machine, call.name === own ? call : { ...call, name: own }),
  );
}

function property(machine: Machine, object: Value, name: string): Value | undefined {
  const { kind } = object;
  if (name === "length" || (name === "size" && kind === "list")) {
    return kind === "list" || kind === "text" || kind === "literal" ? lengthOf(machine, object) : undefined;
  }
  if (name === "name" && (kind === "class" || kind === "function"))
    return machine.literal(machine.nameOf(object) ?? "");
  if (name === "constructor" && kind === "object") return machine.classOf(object);
  return name === "prototype" ? prototypeOf(machine, object) : undefined;
}

const KINDS_OF_BUILTIN: Readonly<Record<string, readonly Value["kind"][]>> = {
  Array: ["list"],
  Promise: ["promise"],
  RegExp: ["regex"],
  Object: ["object", "list", "function", "class", "promise", "regex"],
};

/** Nobody passes one of these where a record of fields is declared. */
const RAW_BODY = /^global\.(FormData|Blob|ArrayBuffer)$/;

function isDeclaredRecord(machine: Machine, value: Value): boolean {
  const declared = machine.typeOf(value);
  return declared !== undefined && machine.shapeOfType(declared).type === "record";
}

function instanceOfBuiltin(machine: Machine, value: Value, name: string): Value {
  if (value.kind === "unknown" || value.kind === "choice") return machine.typeTest(value, name);
  return machine.literal(KINDS_OF_BUILTIN[name]?.includes(value.kind) ?? isKeyed(value, name));
}
