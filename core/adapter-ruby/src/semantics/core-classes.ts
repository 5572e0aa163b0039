import type { Machine, Value } from "@suss/syntax";
import { isHash } from "./methods.js";

/** The standard errors, each with those that extend it. */
const ERRORS: Record<string, readonly string[]> = {
  Exception: ["StandardError", "ScriptError", "SecurityError", "SystemExit"],
  ScriptError: ["LoadError", "NotImplementedError"],
  StandardError: [
    "ArgumentError",
    "EncodingError",
    "IOError",
    "IndexError",
    "NameError",
    "RangeError",
    "RuntimeError",
    "SocketError",
    "SystemCallError",
    "TypeError",
    "ZeroDivisionError",
    "JSON.JSONError",
    "URI.Error",
  ],
  ArgumentError: ["Date.Error"],
  IOError: ["EOFError"],
  IndexError: ["KeyError", "StopIteration"],
  NameError: ["NoMethodError"],
  RuntimeError: ["FrozenError", "Timeout.Error"],
  "JSON.JSONError": ["JSON.ParserError"],
  "URI.Error": ["URI.InvalidURIError"],
};

export const BASES = new Map(
  Object.entries(ERRORS).flatMap(([base, derived]) => derived.map((name) => [name, base] as const)),
);

const TYPES = ["String", "Symbol", "Integer", "Float", "Numeric", "Array", "Hash", "Proc", "Regexp", "NilClass"];

/** A project may add methods to these, but they stay the language's own. */
export const CORE_CLASSES = new Set([
  ...TYPES,
  ...["Object", "Kernel", "Module", "Class", "TrueClass", "FalseClass", "Range", "Set", "Struct", "Enumerable"],
  ...["Comparable", "Time", "Date", "DateTime", "File", "Dir", "IO", "JSON", "URI", "Net", "Net::HTTP", "Exception"],
  ...BASES.keys(),
]);

/** Whether a value is of one of the core types. Undefined for any other class. */
export function isOfCoreType(machine: Machine, value: Value, type: string): Value | undefined {
  if (type === "Object") return machine.literal(true);
  if (type === "NilClass") return machine.isNull(value);
  if (type === "TrueClass" || type === "FalseClass") {
    return machine.compare("eq", value, machine.literal(type === "TrueClass"));
  }
  if (!TYPES.includes(type)) return undefined;
  return machine.split(value, (one) => {
    if (one.kind === "unknown") return machine.typeTest(one, type);
    return machine.literal(typesOf(machine, one).includes(type));
  });
}

function typesOf(machine: Machine, value: Value): readonly string[] {
  const primitive = machine.primitive(value);
  if (typeof primitive === "string" || value.kind === "text") return ["String", "Symbol"];
  if (typeof primitive === "number") return ["Numeric", Number.isInteger(primitive) ? "Integer" : "Float"];
  if (value.kind === "list") return ["Array"];
  if (value.kind === "regex") return ["Regexp"];
  if (value.kind === "function" || value.kind === "native") return ["Proc"];
  return isHash(machine, value) ? ["Hash"] : [];
}
