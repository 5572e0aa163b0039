// Finds the built-in method of a value.
import type { Machine, Value } from "@suss/syntax";
import { attributeMacros } from "./attributes.js";
import { enumerableMethods } from "./enumerable.js";
import { hashMethods, keyedMethods } from "./hashes.js";
import { listMethods } from "./lists.js";
import { isHash, type Methods, natives } from "./methods.js";
import { comparisons, kernelFunctions, nilMethods, numberMethods, objectMethods, procMethods } from "./objects.js";
import type { Runtime } from "./semantics.js";
import { regexMethods, stringMethods } from "./strings.js";

/** An unknown may be a record of any library, whose own `find` or `select` is no iteration. */
const AMBIGUOUS = [
  "find",
  "select",
  "filter",
  "sum",
  "fetch",
  "load",
  "method",
  "size",
  "length",
  "exit",
  "abort",
  "merge",
];

export function memberFinder(machine: Machine, runtime: Runtime): (object: Value, name: string) => Value | undefined {
  const { classes, constants, inflections, ranges, functions, programOf } = runtime;
  const any = objectMethods(machine);
  const kernel = kernelFunctions(machine, constants, programOf);
  const strings = stringMethods(machine, inflections, constants);
  const enumerable = enumerableMethods(machine, (collection) => listOf(machine, runtime, collection));
  const table = (...tables: Methods[]): Map<string, Value> => natives(machine, any, ...tables);

  const unknown = table(kernel, strings, enumerable, comparisons(machine), keyedMethods(machine), {
    "to_json as_json symbolize_keys deep_symbolize_keys": (self) => self,
    merge: (_, { args, keywords }) => (keywords && args.length === 0 ? machine.record([...keywords], true) : undefined),
  });
  const library = new Map([...unknown].filter(([name]) => !AMBIGUOUS.includes(name)));
  const tables = {
    text: table(strings),
    number: table(comparisons(machine), numberMethods(machine)),
    nil: table(kernel, nilMethods(machine)),
    list: table(enumerable, listMethods(machine)),
    hash: table(enumerable, hashMethods(machine)),
    range: table(enumerable, ranges.methods()),
    regex: table(regexMethods(machine)),
    proc: table(procMethods(machine)),
    class: table(kernel, classes.methods(), attributeMacros(machine, classes, constants)),
    instance: table(kernel),
  };

  const tableOf = (object: Value): Map<string, Value> => {
    switch (object.kind) {
      case "literal":
        if (machine.isNothing(object)) return tables.nil;
        return machine.number(object) === undefined ? tables.text : tables.number;
      case "text":
      case "list":
      case "regex":
      case "class":
        return tables[object.kind];
      case "function":
      case "native":
        return tables.proc;
      case "unknown":
        if (ranges.has(object)) return tables.range;
        if (machine.classOf(object)) return tables.instance;
        return machine.libraryPath(object) ? library : unknown;
      default:
        return isHash(machine, object) ? tables.hash : tables.instance;
    }
  };
  /** A method that was not found may still exist, through `method_missing` or an extension, so it is not `nil`. */
  const missing = (object: Value, name: string): Value | undefined => {
    const cls = object.kind === "class" ? object : machine.classOf(object);
    const isLibrary = object.kind === "unknown" || (cls && machine.ancestors(cls).some(({ kind }) => kind !== "class"));
    if (isLibrary || object.kind === "module") return undefined;
    return machine.native(name, (call) => machine.call(machine.derive(object, name), call));
  };
  return (object, name) => {
    if (name[0] === "@" || name[0] === "$") return isClosed(machine, object) ? machine.literal(null) : undefined;
    return tableOf(object).get(name) ?? functions.get(name) ?? missing(object, name);
  };
}

/** What a loop over a value runs through. */
export function listOf(machine: Machine, { ranges }: Runtime, collection: Value): Value {
  if (isHash(machine, collection)) return machine.callMethod(collection, "to_a");
  return ranges.items(collection) ?? collection;
}

/** Whether a variable that was never set on it is `nil` for certain. */
function isClosed(machine: Machine, object: Value): boolean {
  if (object.kind === "class") return !machine.inUnit;
  return object.kind === "object" && !machine.isOpen(object);
}
