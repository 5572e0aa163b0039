// What a unit does, as text that is equal whenever only places, order or the names of types differ.
import { createHash } from "node:crypto";
import {
  type BehavioralSummary,
  type Effect,
  inlineDefinitions,
  type Output,
  type Transition,
  type TypeShape,
} from "@suss/behavioral-ir";
import { compareText } from "../collections.js";
import { remembered } from "../remembering.js";
import { variantsOf } from "../rest/bodies.js";

type Definitions = BehavioralSummary["definitions"];

const PLACE_KEYS = new Set([
  "routeOrder",
  "routeName",
  "application",
  "routesUnimported",
  "routesUnread",
  "filesServed",
  "line",
  "moduleImports",
  "schemaSdl",
  // These are what other units do.
  "reliedOn",
  "givenBodies",
  "unusedIn",
]);
const digests = new WeakMap<TypeShape, string>();

export function unitBehaviour(summary: BehavioralSummary): string {
  const { transitions, gaps, metadata, definitions, inputs } = summary;
  const paths = transitions.map((transition) => transitionBehaviour(transition, definitions)).sort();
  return (
    paths.join("\n") +
    JSON.stringify([
      gaps.map(({ type, callee }) => `${type} ${callee}`).sort(),
      inputs.map((input) => ("shape" in input && input.shape ? shapeKey(input.shape, definitions) : input.type)),
      canonical({ ...metadata, wrappers: undefined }, definitions, 2),
    ])
  );
}

export const transitionBehaviour = remembered(
  (transition: Transition, definitions: Definitions): string =>
    JSON.stringify(transition.conditions) + endingBehaviour(transition, definitions),
);

/** Everything about a transition but its guards. */
export const endingBehaviour = remembered(
  ({ output, effects, expectedInput }: Transition, definitions: Definitions): string => {
    const reads = expectedInput && shapeKey(expectedInput, definitions);
    return JSON.stringify([outputKey(output, definitions), reads]) + effects.map(effectKey).sort().join();
  },
);

export function outputKey(output: Output, definitions: Definitions): unknown {
  return canonical(output, definitions, 0);
}

function effectKey(effect: Effect): string {
  const links = { summary: undefined, possibleSummaries: undefined, argsSummary: undefined };
  return JSON.stringify({ ...effect, ...links, location: undefined, groupId: undefined, file: undefined });
}

/** Sorts keys, spells shapes one way, and drops the keys that hold places from the top `depth` levels. */
function canonical(value: unknown, definitions: Definitions, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => canonical(item, definitions, depth));
  if (isCompoundShape(value)) return shapeKey(value, definitions);
  return Object.entries(value)
    .filter(([key, item]) => item !== undefined && !(depth > 0 && PLACE_KEYS.has(key)))
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, item]) => [key, canonical(item, definitions, depth - 1)]);
}

function isCompoundShape(value: object): value is TypeShape {
  const has = (type: string, key: string): boolean => "type" in value && value.type === type && key in value;
  return has("record", "properties") || has("union", "variants") || has("array", "items") || has("ref", "name");
}

/** Equal for equivalent shapes. */
export function shapeKey(shape: TypeShape, definitions?: Definitions): string {
  return digest(definitions ? inlineDefinitions(shape, definitions) : shape);
}

// Inlined definitions share their parts, so spelling a shape out in full could take exponential room.
function digest(shape: TypeShape): string {
  const text = digests.get(shape) ?? spell(shape);
  const short = text.length > 200 ? createHash("sha1").update(text).digest("hex") : text;
  digests.set(shape, short);
  return short;
}

function spell(shape: TypeShape): string {
  switch (shape.type) {
    case "record": {
      const fields = Object.entries(shape.properties).map(([name, field]) => `${JSON.stringify(name)}${digest(field)}`);
      return `{${fields.sort()}${shape.spreads?.length ? "..." : ""}}`;
    }
    case "union": {
      const variants = [...new Set(variantsOf(shape).map(digest))].sort();
      return variants.join("|");
    }
    case "array":
      return `[${digest(shape.items)}]`;
    case "dictionary":
      return `<${digest(shape.values)}>`;
    case "literal":
      return JSON.stringify(shape.value);
    case "ref":
      return shape.def === undefined ? `ref ${shape.name}` : "ref";
    default:
      return shape.type;
  }
}
