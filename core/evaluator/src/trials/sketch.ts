// What matters of a value when a function is tried on its own: which code and which library it leads to.
import { wrappedBy } from "../interpret/classes.js";
import { classOf } from "../interpret/declared-types.js";
import type { AccessPath } from "../library/access-path.js";
import type { Run } from "../run.js";
import { isEmptyCollection } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { knownOf } from "../values/known.js";
import { emptyPartsOf } from "../values/later-writes.js";
import { cell, isNothing, object, unknown } from "../values/make.js";
import type { Args, Class, Fn, Obj, Unknown, Val } from "../values/types.js";

/** It holds nothing of the unit that it was taken in. Equal keys mean equal sketches. */
interface Sketch {
  readonly key: string;
  /** A value of set-up, which stands for itself. */
  readonly shared?: Val;
  readonly cls?: Class;
  readonly access?: AccessPath;
  readonly fields?: readonly (readonly [string, Sketch])[];
}

export interface SketchedCall {
  readonly fn: Fn;
  readonly key: string;
  /** It is given a status, a response or an error, which a trial does not see. */
  readonly isDecisive: boolean;
  /** It is given a text, which may be a name, a path or a statement. */
  readonly isSpecific: boolean;
  /** Callees that its trial follows whatever their length. */
  readonly follows?: ReadonlySet<Fn["node"]>;
  readonly receiver: Sketch | undefined;
  readonly args: readonly Sketch[];
  readonly keywords: readonly (readonly [string, Sketch])[];
}

const ANYTHING: Sketch = { key: "" };
const DEPTH = 2;

/** Undefined when the call is given a callback. */
export function sketchCall(run: Run, fn: Fn, call: Args): SketchedCall | undefined {
  const given = call.keywords ? [...call.args, ...call.keywords.values()] : call.args;
  if (call.block || call.constructs || call.open || given.some((each) => holds(each, isCallback))) return undefined;
  const isDecisive = given.some((each) => holds(each, (part) => decidesOutcome(run, part)));
  const receiver = call.receiver && fn.node.ownSelf ? sketch(run, call.receiver, DEPTH) : undefined;
  const args = call.args.map((arg) => sketch(run, arg, 1));
  const keywords = [...(call.keywords ?? [])].map(([name, arg]) => [name, sketch(run, arg, 1)] as const);
  const key = `${receiver?.key}(${args.map((each) => each.key)};${keywords.map(([name, each]) => name + each.key)})`;
  return { fn, key, isDecisive, isSpecific: given.some((each) => holds(each, isText)), receiver, args, keywords };
}

/** A call with new values that fit the sketches. */
export function callOf(run: Run, { receiver, args, keywords }: SketchedCall): Args {
  return {
    name: "",
    receiver: receiver && standIn(run, receiver),
    args: args.map((each) => standIn(run, each)),
    keywords: keywords.length > 0 ? new Map(keywords.map(([name, each]) => [name, standIn(run, each)])) : undefined,
  };
}

export function mayBeStatus(value: Val): boolean {
  return value.kind === "literal" && typeof value.value === "number" && value.value >= 100 && value.value < 600;
}

/** Whether the value fits, or one of the fields of a record that the unit made. */
function holds(value: Val, fits: (part: Val) => boolean, depth = 1): boolean {
  if (value.kind === "choice") return value.options.some((option) => holds(option.value, fits, depth));
  if (fits(value)) return true;
  if (value.kind !== "object" || depth === 0 || value.cls || !value.origin.isUnit) return false;
  for (const field of value.fields.values()) if (holds(field.value, fits, depth - 1)) return true;
  return false;
}

function isText(value: Val): boolean {
  return value.kind === "text" || (value.kind === "literal" && typeof value.value === "string");
}

function isCallback(value: Val): boolean {
  return (value.kind === "function" || value.kind === "native") && value.origin.isUnit;
}

function decidesOutcome(run: Run, value: Val): boolean {
  return (value.kind === "unknown" && value.reply !== undefined) || mayBeStatus(value) || isCaught(run, value);
}

export function isGivenCaughtError(run: Run, { args }: Args): boolean {
  return args.some((arg) => holds(arg, (part) => isCaught(run, part)));
}

function isCaught({ frame, unit }: Run, value: Val): boolean {
  return (
    (value.kind === "unknown" && value.anonymous === true) || value === frame.caught || value === unit?.handling?.value
  );
}

function sketch(run: Run, value: Val, depth: number): Sketch {
  if (value.kind === "choice") {
    const [first = ANYTHING, ...others] = alternatives(value).flatMap((each) =>
      isNothing(each) ? [] : sketch(run, each, depth),
    );
    return others.every(({ key }) => key === first.key) ? first : ANYTHING;
  }
  if (value.kind === "module" || ("origin" in value && !value.origin.isUnit && !isMereData(run, value)))
    return { key: `#${knownOf(value).id}`, shared: value };
  if (value.kind === "unknown") return sketchUnknown(run, value);
  return value.kind === "object" && !value.central ? sketchObject(run, value, depth) : ANYTHING;
}

function isMereData(run: Run, value: Val): boolean {
  return (
    value.kind === "list" ||
    // A trial sees a store as set-up left it, and requests have filled it since.
    isEmptyCollection(value) ||
    emptyPartsOf(value).length > 0 ||
    (value.kind === "unknown" && !tellingAccess(run, value) && !value.type && !value.fields && !wrappedBy(value))
  );
}

function sketchUnknown(run: Run, value: Unknown): Sketch {
  const cls = lasting(classOf(value));
  const access = tellingAccess(run, value);
  return cls || access ? { key: `${cls && knownOf(cls).id}?${access?.text}`, cls, access } : ANYTHING;
}

/** Where a value came from matters only if a pack may have something to say about it. */
function tellingAccess({ library }: Run, { access, watch }: Unknown): AccessPath | undefined {
  return access && !watch && library.mayDescribe(access) ? access : undefined;
}

function sketchObject(run: Run, value: Obj, depth: number): Sketch {
  const cls = lasting(value.cls);
  const fields: [string, Sketch][] = [];
  for (const [name, field] of depth > 0 ? value.fields : []) {
    const own = field.getter ? ANYTHING : sketch(run, field.value, depth - 1);
    if (own !== ANYTHING) fields.push([name, own]);
  }
  if (!cls && fields.length === 0) return ANYTHING;
  return { key: `${cls && knownOf(cls).id}{${fields.map(([name, { key }]) => name + key)}}`, cls, fields };
}

function lasting(cls: Class | undefined): Class | undefined {
  return cls?.origin.isUnit ? undefined : cls;
}

function standIn(run: Run, { shared, cls, access, fields }: Sketch): Val {
  if (shared) return shared;
  if (!fields) return Object.assign(unknown(run), { access, type: cls && (() => cls) });
  const made = object(run, cls);
  made.open = true;
  for (const [name, field] of fields) made.fields.set(name, cell(run, standIn(run, field)));
  return made;
}
