// Types that are computed from other types. They work on shapes, and give `unknown` when a shape is not plain.
import type { TypeShape } from "@suss/behavioral-ir";
import type { Machine, Value } from "@suss/syntax";
import { argument, type Builtin } from "./support.js";

type Property = [string, TypeShape];
const UNKNOWN: TypeShape = { type: "unknown" };

export const utilityType: Builtin = (machine, call) => {
  const utility = machine.string(call.args[0]);
  const subject = argument(machine, call, 1);
  if (utility === "typeof")
    return subject.kind === "object" || subject.kind === "list"
      ? machine.typeFromShape(machine.shape(subject))
      : subject;
  if (utility === "ReturnType") return machine.signature(subject)?.returns ?? machine.type("unknown");
  const shape = machine.shapeOfType(subject);
  if (utility === "NonNullable")
    return shape.type === "union" ? machine.typeFromShape(without(shape, "null", "undefined")) : subject;
  const properties =
    shape.type === "record" && changed(utility, Object.entries(shape.properties), keysIn(machine, call.args[2]));
  return machine.typeFromShape(properties ? { ...shape, properties: Object.fromEntries(properties) } : UNKNOWN);
};

function changed(
  utility: string | undefined,
  properties: Property[],
  keys: string[] | undefined,
): Property[] | undefined {
  if (utility === "Required") return properties.map(([name, shape]) => [name, without(shape, "undefined")]);
  if (utility !== "Partial") return keys && properties.filter(([name]) => keys.includes(name) === (utility === "Pick"));
  return properties.map(([name, shape]) => [
    name,
    { type: "union", variants: [...variantsOf(without(shape, "undefined")), { type: "undefined" }] },
  ]);
}

export const indexedType: Builtin = (machine, call) => {
  const shape = machine.shapeOfType(argument(machine, call, 0));
  if (shape.type === "array") return machine.typeFromShape(shape.items);
  const [key, another] = keysIn(machine, call.args[1]) ?? [];
  const property =
    shape.type === "record" && key !== undefined && another === undefined ? shape.properties[key] : undefined;
  return machine.typeFromShape(property ?? UNKNOWN);
};

function keysIn(machine: Machine, type: Value | undefined): string[] | undefined {
  const variants = type ? variantsOf(machine.shapeOfType(type)) : [UNKNOWN];
  const keys = variants.flatMap((variant) => (variant.type === "literal" ? String(variant.value) : []));
  return keys.length === variants.length ? keys : undefined;
}

function variantsOf(shape: TypeShape): TypeShape[] {
  return shape.type === "union" ? shape.variants : [shape];
}

function without(shape: TypeShape, ...types: TypeShape["type"][]): TypeShape {
  const variants = variantsOf(shape).filter((variant) => !types.includes(variant.type));
  return variants.length > 1 ? { type: "union", variants } : (variants[0] ?? UNKNOWN);
}
