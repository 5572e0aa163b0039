import type { Machine, Value } from "@suss/syntax";
import { argument, type Builtin } from "./support.js";

/** `==`, or `!=` where the third argument is false. Values that may be of one type are compared strictly. */
export const looseEquality: Builtin = (machine, call) => {
  const [left, right] = [argument(machine, call, 0), argument(machine, call, 1)];
  const wantsEqual = machine.truth(call.args[2]);
  const strictly = (one: Value, other: Value): Value => machine.compare(wantsEqual ? "eq" : "neq", one, other);
  if (right.kind !== "literal") return strictly(left, right);
  const constant = machine.primitive(right);
  const compare = (one: Value): Value => {
    if (!isConverted(machine, one, typeof constant)) return strictly(one, right);
    const known = machine.primitive(one);
    if (known !== undefined) return machine.literal((Number(known) === Number(constant)) === wantsEqual);
    return strictly(one, machine.literal(one.kind === "test" ? Boolean(Number(constant)) : Number(constant)));
  };
  return machine.split(left, compare);
};

/** Whether a value is known to be a primitive of another type, so that both sides become numbers. */
function isConverted(machine: Machine, value: Value, otherType: string): boolean {
  if (otherType === "undefined" || otherType === "object") return false;
  if (value.kind === "literal") return !machine.isNothing(value) && typeof machine.primitive(value) !== otherType;
  if (value.kind === "test") return otherType !== "boolean";
  return otherType === "string" && /^(number|integer)$/.test(machine.typeParts(machine.typeOf(value))?.form ?? "");
}
