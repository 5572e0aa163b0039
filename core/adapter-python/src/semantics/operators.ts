import type { Value } from "@suss/syntax";
import { extend, merged, toList } from "./collections.js";
import { joinPaths } from "./paths.js";
import type { Runtime } from "./runtime.js";
import { interpolate } from "./strings.js";
import { isTypeLike, subscript, union } from "./types.js";

export function binary(operator: string, left: Value, right: Value, python: Runtime): Value | undefined {
  const { machine } = python;
  if (operator === "remainder") return interpolate(left, right, python);
  if (operator === "divide" && machine.string(left) !== undefined) return joinPaths([left, right], python);
  if (operator === "add" && (left.kind === "list" || right.kind === "list")) return concatenated(left, right, python);
  if (operator === "in") return contains(right, left, python);
  const isSentinel =
    left.kind !== "unknown" && left.kind !== "choice" && machine.libraryPath(right) === "builtins.object()";
  if (isSentinel && (operator === "eq" || operator === "neq")) return machine.literal(operator === "neq");
  const overload = left.kind === "unknown" ? machine.field(left, "__eq__") : undefined;
  return overload && machine.call(overload, { args: [right] });
}

function contains(collection: Value, item: Value, python: Runtime): Value | undefined {
  const { machine } = python;
  if (python.pathOf(collection) === "os.environ")
    return machine.not(machine.isNull(machine.environment(item, python.none)));
  if (python.enums.has(collection)) return machine.compare("in", item, toList(collection, python));
  const cls = machine.classOf(collection);
  if (cls)
    return machine.method(cls, "__contains__")
      ? machine.callMethod(collection, "__contains__", { args: [item] })
      : machine.unknown(machine.type("boolean"));
  if (!python.isDictionary(collection)) return undefined;
  const key = python.toKey(item);
  return key === item ? undefined : machine.compare("in", key, collection);
}

/** The operators that the neutral tree has no node for. */
export function otherOperator(symbol: string, left: Value, right: Value | undefined, python: Runtime): Value {
  const { machine } = python;
  const [a, b] = [machine.number(left), machine.number(right)];
  if (a !== undefined && b !== undefined && symbol === "**") return machine.literal(a ** b);
  if (a !== undefined && b && symbol === "//") return machine.literal(Math.floor(a / b));
  if (symbol !== "|" || !right) return machine.derive(left, symbol, right ? [right] : []);
  if (python.isDictionary(left) || python.isDictionary(right)) return merged([left, right], python);
  if (left.kind === "list") return concatenated(left, right, python);
  const isUnion = [left, right].some((side) => isTypeLike(side, python) || machine.isNothing(side));
  return isUnion ? union([left, right], python) : machine.derive(left, symbol, [right]);
}

function concatenated(left: Value, right: Value, python: Runtime): Value {
  const list = toList(left, python);
  extend(list, right, python);
  return list;
}

export function index(object: Value, key: Value, python: Runtime): Value | undefined {
  const { machine } = python;
  const position = machine.number(key);
  if (object.kind === "list")
    return position !== undefined && position < 0 ? fromEnd(object, position, python) : undefined;
  if (python.pathOf(object) === "os.environ") return machine.environment(key);
  const members = python.enums.get(object);
  if (members) return members.get(machine.string(key) ?? "") ?? machine.unknown();
  const cls = object.kind === "object" ? machine.classOf(object) : undefined;
  if (!cls) return subscript(object, python.fromKey(key), python);
  if (machine.method(cls, "__getitem__")) return machine.callMethod(object, "__getitem__", { args: [key] });
  const name = position === undefined ? undefined : machine.declaredFields(cls)[position]?.name;
  return name ? machine.get(object, name) : machine.derive(object, "__getitem__", [key]);
}

function fromEnd(list: Value, position: number, { machine }: Runtime): Value {
  return machine.items(list)?.at(position) ?? machine.unknown();
}

export function slice(object: Value, bounds: readonly Value[], { machine }: Runtime): Value {
  const [start, stop, step] = bounds.map((bound) => machine.number(bound));
  const isKnown = step === undefined && bounds.every((bound) => bound.kind === "literal");
  const [text, items] = isKnown ? [machine.string(object), machine.items(object)] : [];
  if (text !== undefined) return machine.literal(text.slice(start, stop));
  if (items) return machine.list(items.slice(start, stop));
  if (object.kind === "list") return machine.list([], true);
  const path = isKnown ? machine.editPath(object, (written) => written.slice(start, stop)) : undefined;
  return path ?? machine.derive(object, "slice", bounds);
}
