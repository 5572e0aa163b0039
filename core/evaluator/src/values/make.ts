import type { ValueRef } from "@suss/behavioral-ir";
import type { FunctionNode, Primitive, Span } from "@suss/syntax";
import { LIMITS } from "../limits.js";
import { ROOT } from "../logic/path.js";
import type { Origin } from "../project/origin.js";
import { quote } from "../project/places.js";
import type { Run } from "../run.js";
import { settled } from "./routed.js";
import type { Args, Bound, Cell, Class, Fn, List, Literal, Mod, Native, Obj, Unknown, Val } from "./types.js";

export const YES: Literal = { kind: "literal", value: true, known: undefined };
export const NO: Literal = { kind: "literal", value: false, known: undefined };
export const UNDEFINED: Literal = { kind: "literal", value: undefined, known: undefined };
/** What a field holds on the paths where it was never set. */
export const ABSENT: Literal = { kind: "literal", value: undefined, known: undefined };

export function literal(value: Primitive): Literal {
  if (typeof value === "boolean") return value ? YES : NO;
  return { kind: "literal", value, known: undefined };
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
  return {
    value,
    path: run.path,
    origin: run.origin,
    module,
    getter,
    lazy: undefined,
    assignedAt: undefined,
    isParameter: false,
  };
}

export function unknown(run: Run, ref?: () => ValueRef): Unknown {
  return blankUnknown(run.origin, ref ?? quoted(run.frame.module, run.frame.at));
}

function quoted(module: Mod, at: Span | undefined): () => ValueRef {
  return () => ({ type: "unresolved", sourceText: at ? quote(module, at) : "unknown" });
}

/** Every field is always there, so that unknowns share one layout in memory. */
export function blankUnknown(origin: Origin, ref: () => ValueRef): Unknown {
  const _ = undefined;
  // biome-ignore format: a list of names
  return {
    kind: "unknown", path: ROOT, origin, ref, fields: _, known: _, tags: _, access: _, type: _, parent: _, key: _, madeBy: _, routed: _,
    isDerived: _, present: _, anonymous: _, missing: _, central: _, initial: _, variable: _, required: _, escaped: _, numeric: _,
    called: _, fallback: _, truth: _, tested: _, sizeOf: _, reply: _, watch: _, compared: _, isEnforced: _,
  };
}

/** Another value with the same properties. A spread would give it a layout of its own. */
export function copyOf(value: Unknown): Unknown {
  return Object.assign(blankUnknown(value.origin, value.ref), value, { known: undefined, tags: undefined });
}

export function closure({ frame, path, origin }: Run, node: FunctionNode): Fn {
  const _ = undefined;
  // biome-ignore format: a list of names
  return {
    kind: "function", path, origin, node, scope: frame.scope, frame,
    fields: _, bound: _, owner: _, member: _, receives: _, wraps: _, handedOver: _, known: _,
  };
}

export function rebound(fn: Fn, bound: Bound | undefined, handedOver = fn.handedOver): Fn {
  const { path, origin, node, scope, frame, fields, owner, member, receives, wraps } = fn;
  return {
    kind: "function",
    path,
    origin,
    node,
    scope,
    frame,
    fields,
    bound,
    owner,
    member,
    receives,
    wraps,
    handedOver,
    known: undefined,
  };
}

export function named(run: Run, sourceText: string): Unknown {
  return unknown(run, () => ({ type: "unresolved", sourceText }));
}

export function list(run: Run, values: readonly Val[], open = false): List {
  const isCut = values.length > LIMITS.listLength;
  const items = (isCut ? values.slice(0, LIMITS.listLength) : values).map((value) => ({ value }));
  return {
    kind: "list",
    path: run.path,
    origin: run.origin,
    fields: undefined,
    items,
    open: open || isCut,
    known: undefined,
  };
}

export function object({ path, origin }: Run, cls?: Class): Obj {
  const _ = undefined;
  return {
    kind: "object",
    path,
    origin,
    fields: new Map(),
    open: false,
    cls,
    name: _,
    lent: _,
    base: _,
    central: _,
    known: _,
    tags: _,
  };
}

export function record(run: Run, fields: Iterable<readonly [string, Val]>, open = false): Obj {
  const made = object(run);
  for (const [name, value] of fields) made.fields.set(name, cell(run, value));
  made.open = open;
  return made;
}

export function native(run: Run, name: string, body: (call: Args) => Val | undefined): Native {
  return { kind: "native", path: ROOT, origin: run.origin, name, run: body, bound: undefined, central: undefined };
}

export function makeClass(run: Run, name: string, bases: readonly Val[], site?: Class["site"]): Class {
  const mixins = { before: [], behind: [], class: [] };
  const { path, origin } = run;
  return {
    kind: "class",
    name,
    bases,
    members: new Map(),
    mixins,
    initialisers: [],
    declared: [],
    site,
    firstBody: site,
    path,
    origin,
    fields: undefined,
    known: undefined,
    tags: undefined,
  };
}

/** A request's path stays as it is, or a hole in a longer text. Otherwise no route could share a step that logs it. */
export function text(run: Run, pieces: readonly (string | Val)[]): Val {
  const [first] = pieces;
  if (pieces.length === 1 && typeof first === "object" && first.kind === "unknown" && first.routed?.holes) return first;
  const parts: (string | Val)[] = [];
  let length = 0;
  const add = (given: string | Val): void => {
    const hasFields =
      typeof given !== "string" && (given.kind === "object" || (given.kind === "unknown" && given.fields));
    const piece = (hasFields && run.semantics.objectToText?.(given)) || given;
    if (typeof piece !== "string") {
      if (piece.kind === "literal") add(run.semantics.toText(piece.value));
      else if (piece.kind === "unknown" && piece.routed && run.unit && !piece.routed.holes) add(settled(run, piece));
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
  return parts.length <= 1 && typeof only === "string" ? literal(only) : { kind: "text", parts, known: undefined };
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

export function constructing({ name, args, callee, keywords, block, open }: Args, receiver: Val): Args {
  return { name, receiver, args, callee, keywords, block, open, constructs: true };
}
