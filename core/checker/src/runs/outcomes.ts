import {
  type BehavioralSummary,
  inlineDefinitions,
  readMetadata,
  type Transition,
  type TypeShape,
} from "@suss/behavioral-ir";
import { describeShape, describeTransition } from "../describe.js";
import { outputKey, shapeKey } from "./behaviour.js";
import { type Change, compareTransitions, type Versions } from "./units.js";

export interface OutcomeChange {
  change: Change;
  outcome: string;
  was?: string;
  /** A body whose fields changed, as `{ a, +b: string, -c, ~d: string -> number }`. */
  fields?: string;
  /** The wrapper that the outcome starts in. */
  from?: { file: string; name: string };
  transitionId: string;
  /** The ending is as it was, and only the way to it differs. */
  guardsOnly?: true;
}

const MAX_NESTING = 3;

/** The changes to a unit's endings and their conditions. A change of effects alone is not one. */
export function outcomeChanges(unit: Versions<BehavioralSummary>): OutcomeChange[] {
  return compareTransitions(unit).flatMap(({ change, now, before, after }): OutcomeChange[] => {
    const wrapper = readMetadata(now, "wrappers").from;
    const from = wrapper && { from: { file: wrapper.file, name: wrapper.name } };
    const line = { change, outcome: describeTransition(now), ...from, transitionId: now.id };
    if (!before || !after) return [line];
    const was = describeTransition(before);
    const [old, current] = [
      outputKey(before.output, unit.before?.definitions),
      outputKey(after.output, unit.after?.definitions),
    ];
    if (JSON.stringify(old) === JSON.stringify(current)) {
      return was === line.outcome ? [] : [{ ...line, was, guardsOnly: true }];
    }
    const [left, right] = [shapeSent(before, unit.before), shapeSent(after, unit.after)];
    const fields = left && right && fieldChanges(left, right, MAX_NESTING);
    return [{ ...line, was, ...(fields && { fields }) }];
  });
}

function shapeSent({ output }: Transition, unit?: BehavioralSummary): TypeShape | undefined {
  const shape = output.type === "response" ? output.body : output.type === "return" ? output.value : null;
  return shape ? inlineDefinitions(shape, unit?.definitions) : undefined;
}

function fieldChanges(before: TypeShape, after: TypeShape, depth: number): string | undefined {
  if (depth === 0 || shapeKey(before) === shapeKey(after)) return undefined;
  if (before.type === "array" && after.type === "array") {
    const items = fieldChanges(before.items, after.items, depth);
    return items && `${items}[]`;
  }
  if (before.type !== "record" || after.type !== "record") return undefined;
  const [earlier, later] = [new Map(Object.entries(before.properties)), new Map(Object.entries(after.properties))];
  const fields = [...new Set([...later.keys(), ...earlier.keys()])].map((name) => {
    const [was, now] = [earlier.get(name), later.get(name)];
    if (!now) return `-${name}`;
    if (!was) return now.type === "unknown" ? `+${name}` : `+${name}: ${describeShape(now)}`;
    if (shapeKey(was) === shapeKey(now)) return name;
    return `~${name}: ${fieldChanges(was, now, depth - 1) ?? `${describeShape(was)} -> ${describeShape(now)}`}`;
  });
  return `{ ${fields.join(", ")} }`;
}
