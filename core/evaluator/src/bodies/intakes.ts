// A function such as `addNote(note)` sends what it is given. The fields of that request are written by its callers.
import type { TypeShape } from "@suss/behavioral-ir";
import { unserialised } from "../clients/sends.js";
import { bodyBehind } from "../clients/spreads.js";
import { groupBy } from "../group-by.js";
import type { Run } from "../run.js";
import { isEmptyCollection } from "../values/cells.js";
import { alternatives, narrow } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import { SOME_MORE } from "../values/rows.js";
import { shapeOf } from "../values/shape.js";
import type { Val } from "../values/types.js";

/** An argument, or a field of one. */
export interface ArgumentPart {
  readonly position: number;
  readonly path: readonly string[];
  /** The fields that are put beside its own. */
  readonly added: readonly string[];
}

/** The part of a function's arguments that becomes the body of a request. */
export interface Intake extends ArgumentPart {
  readonly call: string;
  /** The field of the carrier's result that holds the function. Absent when it is the carrier itself. */
  readonly at?: string;
}

const UNKNOWN: TypeShape = { type: "unknown" };

/** The one value that a body is made from, whatever stands in when there is none. */
export function sourceOfBody(run: Run, body: Val): Val | undefined {
  const sources = alternatives(narrow(run, body)).flatMap((each) => alternatives(unserialised(run, each)));
  const [source, another] = new Set(sources.filter((each) => !isNothing(each) && !isEmptyCollection(each)));
  const whole = source && (bodyBehind(source) ?? source);
  // Code that was not read may have added to it.
  const mayHaveGrown = (source?.kind === "object" && source.lent) || (whole?.kind === "unknown" && whole.escaped);
  return another || mayHaveGrown ? undefined : source;
}

/** Where among these arguments a value comes from, as it is or spread into a record. */
export function argumentPart(value: Val, args: readonly Val[]): ArgumentPart | undefined {
  const added = value.kind === "object" ? [...value.fields.keys()] : [];
  const path: string[] = [];
  for (let part: Val | undefined = bodyBehind(value) ?? value; part?.kind === "unknown"; part = part.parent) {
    if (args.includes(part)) return { position: args.indexOf(part), path, added };
    if (part.key === undefined) return undefined;
    path.unshift(part.key);
  }
  return undefined;
}

/** What a caller writes out of a body. The record is open when it may hold more than is seen. */
export function writtenBody(run: Run, value: Val | undefined, added: readonly string[]): TypeShape {
  const isWritten = value?.kind === "object" && !value.cls && value.origin.isUnit;
  const shape = isWritten ? shapeOf(run, value) : UNKNOWN;
  const names = shape.type === "record" ? Object.keys(shape.properties) : [];
  const unknowns = (all: readonly string[]): Record<string, TypeShape> =>
    Object.fromEntries(all.map((name) => [name, UNKNOWN]));
  const whole = withoutPlaceholders(shape);
  return whole.type === "record"
    ? { ...whole, properties: { ...whole.properties, ...unknowns(added) } }
    : { type: "record", properties: unknowns([...names, ...added]), spreads: SOME_MORE };
}

/** The fields that a body has by its type, when the code does not write them out. */
export function declaredFieldsOf(run: Run, source: Val): string[] | undefined {
  const typed = bodyBehind(source) ?? source;
  const shape = typed.kind === "unknown" ? shapeOf(run, typed) : UNKNOWN;
  const variants = (shape.type === "union" ? shape.variants : [shape]).filter(({ type }) => type !== "undefined");
  const lists = variants.map((each) => (each.type === "record" && !each.spreads ? Object.keys(each.properties) : []));
  if (lists.length === 0 || lists.some(({ length }) => length === 0)) return undefined;
  return [...new Set([...lists.flat(), ...(source.kind === "object" ? source.fields.keys() : [])])];
}

/** A form fills in an empty value before it is sent, in a way that is not seen here. */
function withoutPlaceholders(shape: TypeShape): TypeShape {
  if (shape.type === "literal") return shape.value ? shape : UNKNOWN;
  if (shape.type === "array") return { type: "array", items: withoutPlaceholders(shape.items) };
  if (shape.type !== "record" || shape.spreads?.length || Object.keys(shape.properties).length === 0) return UNKNOWN;
  const fields = Object.entries(shape.properties).map(([name, field]) => [name, withoutPlaceholders(field)]);
  return { type: "record", properties: Object.fromEntries(fields) };
}

/** A function that hands its argument to either of two requests may choose by what the argument holds. */
export function settledIntakes(all: readonly Intake[]): Intake[] {
  const distinct = [...new Map(all.map((intake) => [JSON.stringify(intake), intake])).values()];
  return groupBy(distinct, ({ at }) => at ?? "").flatMap((same) => (same.length === 1 ? same : []));
}
