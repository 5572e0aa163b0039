import type { ValueRef } from "@suss/behavioral-ir";
import type { Primitive } from "@suss/syntax";
import { LIMITS } from "../limits.js";
import { ROOT } from "../logic/path.js";
import type { Origin } from "../project/origin.js";
import { quote } from "../project/places.js";
import type { Run } from "../run.js";
import type { Args, Cell, Class, List, Literal, Mod, Native, Obj, Unknown, Val } from "./types.js";

export const YES: Literal = { kind: "literal", value: true };
export const NO: Literal = { kind: "literal", value: false };
export const UNDEFINED: Literal = { kind: "literal", value: undefined };
/** What a field holds on the paths where it was never set. */
export const ABSENT: Literal = { kind: "literal", value: undefined };

export function literal(value: Primitive): Literal {
  if (typeof value === "boolean") return value ? YES : NO;
  return { kind: "literal", value };
}

export function isNothing(value: Val | undefined): boolean {
  return !value || (value.kind === "literal" && (value.value === null || value.value === undefined));
}

export function stringOf(value: Val | undefined): string | undefined {
  return value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;
}

export function numberOf(value: Val | undefined): number | undefined {
  return value?.kind === "literal" && typeof value.value === "number" ? value.value : undefined;
}

export function cell(run: Run, value: Val, module?: Mod, getter?: boolean): Cell {
  return { value, path: run.path, origin: run.origin, module, getter, lazy: undefined };
}

export function unknown(run: Run, ref?: () => ValueRef): Unknown {
  if (ref) return blankUnknown(run.origin, ref);
  const { module, at } = run.frame;
  return unknown(run, () => ({ type: "unresolved", sourceText: at ? quote(module, at) : "unknown" }));
}

/** The common fields are always there, so that unknowns share one layout in memory. */
export function blankUnknown(origin: Origin, ref: () => ValueRef): Unknown {
  const _ = undefined;
  return {
    kind: "unknown",
    path: ROOT,
    origin,
    ref,
    access: _,
    type: _,
    parent: _,
    key: _,
    madeBy: _,
    present: _,
    anonymous: _,
    missing: _,
    watch: _,
    called: _,
    escaped: _,
    known: _,
  };
}

export function named(run: Run, sourceText: string): Unknown {
  return unknown(run, () => ({ type: "unresolved", sourceText }));
}

export function list(run: Run, values: readonly Val[], open = false): List {
  const items = values.slice(0, LIMITS.listLength).map((value) => ({ value }));
  return { kind: "list", items, open: open || items.length < values.length, path: run.path, origin: run.origin };
}

export function object(run: Run, cls?: Class): Obj {
  return { kind: "object", fields: new Map(), open: false, cls, path: run.path, origin: run.origin };
}

export function record(run: Run, fields: Iterable<readonly [string, Val]>, open = false): Obj {
  const made = object(run);
  for (const [name, value] of fields) made.fields.set(name, cell(run, value));
  made.open = open;
  return made;
}

export function native(run: Run, name: string, body: (call: Args) => Val | undefined): Native {
  return { kind: "native", name, run: body, path: ROOT, origin: run.origin };
}

export function makeClass(run: Run, name: string, bases: readonly Val[], site?: Class["site"]): Class {
  const mixins = { before: [], behind: [], class: [] };
  const { path, origin } = run;
  return { kind: "class", name, bases, members: new Map(), mixins, initialisers: [], declared: [], site, path, origin };
}

export function text(run: Run, pieces: readonly (string | Val)[]): Val {
  const parts: (string | Val)[] = [];
  let length = 0;
  const add = (given: string | Val): void => {
    const piece =
      (typeof given !== "string" && given.kind === "object" && run.semantics.objectToText?.(given)) || given;
    if (typeof piece !== "string") {
      if (piece.kind === "literal") add(run.semantics.toText(piece.value));
      else if (piece.kind === "text") piece.parts.forEach(add);
      else parts.push(piece);
      return;
    }
    length += piece.length;
    if (typeof parts.at(-1) === "string") parts[parts.length - 1] += piece;
    else if (piece) parts.push(piece);
  };
  pieces.forEach(add);
  if (length > LIMITS.textLength || parts.length > LIMITS.textParts) return { kind: "text", parts: [unknown(run)] };
  const [only = ""] = parts;
  return parts.length <= 1 && typeof only === "string" ? literal(only) : { kind: "text", parts };
}

/** A copy of a call. Calls are made by the million, and spreading them is many times slower than this. */
export function callWith(
  call: Omit<Args, "name">,
  name: string,
  receiver: Val | undefined,
  args = call.args,
  callee?: Val,
): Args {
  return {
    name,
    receiver,
    args,
    callee,
    keywords: call.keywords,
    block: call.block,
    open: call.open,
    constructs: call.constructs,
  };
}
