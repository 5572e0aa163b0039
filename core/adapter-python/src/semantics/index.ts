import type { Call, Machine, Primitive, Semantics, Value } from "@suss/syntax";
import type { Resolver } from "../resolve.js";
import { BUILTINS, isInstance } from "./builtins.js";
import { callObject, classDefined, objectMember, unboxedSetting } from "./classes.js";
import { DICTIONARY_METHODS, iterate, LIST_METHODS, UNKNOWN_METHODS } from "./collections.js";
import { enumMember } from "./enums.js";
import { exceptionBase } from "./exceptions.js";
import { INTRINSICS } from "./intrinsics.js";
import { moduleInfoField, moduleMember, moduleVariables } from "./modules.js";
import { binary, index } from "./operators.js";
import { pathMember } from "./paths.js";
import { Runtime } from "./runtime.js";
import { starCandidates } from "./star-imports.js";
import { standardLibrary } from "./stdlib.js";
import { STRING_METHODS, toText } from "./strings.js";
import { isAlwaysTrue, TRUTH_METHODS } from "./types.js";

/** Methods of text whose names a value that is not known more often has as fields. */
const FIELD_NAMES = new Set(["title", "format"]);

export function createSemantics(machine: Machine, resolver: Resolver): Semantics {
  const python = new Runtime(machine, resolver);
  const intrinsics = Object.entries(INTRINSICS).map(([name, run]) => [name, (call: Call) => run(call, python)]);
  return {
    constructorName: "__init__",
    nothing: null,
    keysAreMembers: false,
    instancesSeeClassFields: true,
    missingKeysRaise: true,
    bareCallsAreReads: false,
    keywordsFillPositionals: true,
    emptyCollectionsAreFalse: true,
    truthMethods: TRUTH_METHODS,
    isAlwaysTrue: (type) => isAlwaysTrue(type, python),
    isAbstract: (cls) => machine.field(cls, "__abstractmethods__") !== undefined,
    isTruthy: (value: Primitive) => Boolean(value),
    toText,
    moduleVariables: (file) => moduleVariables(file, python),
    global: (name) => {
      const builtin = BUILTINS.get(name);
      return builtin ? python.native(`builtins.${name}`, builtin) : machine.library(`builtins.${name}`);
    },
    starCandidates,
    member: (object, name) => member(object, name, python),
    call: (callee, call) => callObject(callee, call, python),
    index: (object, key) => index(object, key, python),
    stored: (object, name, value) => unboxedSetting(object, name, value, python),
    binary: (operator, left, right) => binary(operator, left, right, python),
    instanceOf: (value, cls) => isInstance(value, cls, python),
    iterate: (value) => iterate(value, python),
    library: (path) => standardLibrary(path, python),
    libraryBase: exceptionBase,
    thrown: (value) => {
      const isClass = value.kind === "class" || /^[\w.]+\.[A-Z]\w*$/.test(machine.libraryPath(value) ?? "");
      return isClass ? machine.call(value, { args: [] }) : undefined;
    },
    classDefined: (cls) => classDefined(cls, python),
    intrinsics: Object.fromEntries(intrinsics),
  };
}

function member(object: Value, name: string, python: Runtime): Value | undefined {
  const { machine } = python;
  if (name === "with_traceback") return machine.native(name, () => object);
  switch (object.kind) {
    case "module":
      return moduleMember(object, name, python);
    case "list":
      return python.method("list", LIST_METHODS, name) ?? moduleInfoField(object, name, python);
    case "literal":
    case "text":
      if (machine.isNothing(object)) return undefined;
      if (name === "value") return object;
      return (
        enumMember(object, name, python) ??
        python.method("str", STRING_METHODS, name) ??
        pathMember(object, name, python) ??
        machine.derive(object, name)
      );
    case "native": {
      const path = python.pathOf(object);
      return (path && standardLibrary(`${path}.${name}`, python)) || objectMember(object, name, python);
    }
    case "unknown":
      if (machine.libraryPath(object) !== undefined || FIELD_NAMES.has(name)) return undefined;
      return python.method("str", STRING_METHODS, name) ?? python.method("unknown", UNKNOWN_METHODS, name);
    default:
      if (python.isDictionary(object)) return python.method("dict", DICTIONARY_METHODS, name);
      return objectMember(object, name, python);
  }
}
