// What takes a response's body from the function that asked for it to the code that reads it: a function that returns
// it, or a piece of state that holds it. A function may also take a request's body the other way.
import { bodyBehind } from "../clients/spreads.js";
import { groupBy } from "../group-by.js";
import { ancestorsOf } from "../interpret/ancestry.js";
import { alternatives } from "../values/choice.js";
import type { Class, Unknown, Val } from "../values/types.js";
import { type Intake, settledIntakes } from "./intakes.js";

/** The step of a path that stands for a list's items. */
export const ITEMS = "[]";
const DEEPEST_SLOT = 2;

export interface BodyPart {
  /** Names the request, and the function that owns it. */
  readonly call: string;
  readonly path: readonly string[];
  /** For code that takes a body out of its envelope if it has one: the path when it has none. */
  readonly barePath?: readonly string[];
}

/** A part of a body, and where it is in the value that carries it. */
export interface Slot extends BodyPart {
  readonly at: readonly string[];
}

/** The parts of bodies that a watched value stands for. */
export type SlotsAt = (root: Unknown) => readonly Slot[];

export interface Load {
  readonly slots: readonly Slot[];
  /** The fields that the project's own code may have put there. */
  readonly added: readonly string[];
}

export interface Carrier extends Load {
  /** Where the function is written, or the state is made. */
  readonly site: string;
  /** What callers call the function. State and callbacks have none. */
  readonly names: readonly string[];
  readonly isAsync?: boolean;
  readonly intakes: readonly Intake[];
}

/** The value that this one was read from, through any number of members, and the way down from there. */
export function descentOf(value: Unknown): { readonly root: Unknown; readonly path: string[] } {
  const path: string[] = [];
  let root = value;
  for (; root.parent?.kind === "unknown" && root.parent.watch === root.watch; root = root.parent)
    path.unshift(root.key === undefined || /^\d+$/.test(root.key) ? ITEMS : root.key);
  return { root, path };
}

export function below({ call, path, barePath }: BodyPart, steps: readonly string[]): BodyPart {
  return { call, path: [...path, ...steps], ...(barePath && { barePath: [...barePath, ...steps] }) };
}

/** The parts of bodies that any of these values holds. `partAt` knows the roots. */
export function loadOf(values: readonly Val[], partAt: (root: Unknown) => BodyPart | undefined): Load {
  const slots: Slot[] = [];
  const added = new Set<string>();
  const addSlot = (value: Unknown, at: readonly string[]): boolean => {
    const { root, path } = descentOf(value);
    const part = value.watch && partAt(root);
    if (part) slots.push({ at, ...below(part, path) });
    return part !== undefined;
  };
  const visit = (value: Val, at: readonly string[]): void => {
    if (value.kind === "choice") for (const each of alternatives(value)) visit(each, at);
    else if (value.kind === "promise") visit(value.value, at);
    else if (value.kind === "unknown") addSlot(value, at);
    else if (value.kind === "list") for (const item of value.items) noteKeys(item.value, added);
    else if (value.kind === "object") {
      // In a result such as `{ ok, value }`, an error of the project's may stand where a success has the body.
      if (value.cls && at.length > 0) noteMembers(value.cls, added);
      const spread = bodyBehind(value);
      const isBody = spread !== undefined && addSlot(spread, at);
      for (const [name, field] of value.fields) {
        if (field.getter || field.lazy) continue;
        const before = slots.length;
        if (!isBody && at.length < DEEPEST_SLOT) visit(field.value, [...at, name]);
        if (slots.length === before) added.add(name);
      }
    }
  };
  for (const value of values) visit(value, []);
  return { slots, added: [...added] };
}

function noteMembers(cls: Class, keys: Set<string>): void {
  for (const each of ancestorsOf(cls)) if (each.kind === "class") for (const key of each.members.keys()) keys.add(key);
}

function noteKeys(value: Val, keys: Set<string>): void {
  for (const each of alternatives(value))
    if (each.kind === "object") for (const key of each.fields.keys()) keys.add(key);
}

/** One for each site. Where a place may hold either of two things, what is read there may be meant for the other. */
export function merged(carriers: readonly Carrier[]): Carrier[] {
  return groupBy(carriers, ({ site }) => site).flatMap((same) => {
    const slots = settledSlots(same.flatMap((each) => each.slots));
    const added = [...new Set(same.flatMap((each) => each.added))];
    const names = [...new Set(same.flatMap((each) => each.names))];
    const intakes = settledIntakes(same.flatMap((each) => each.intakes));
    return slots.length + intakes.length > 0 ? { ...(same[0] as Carrier), names, slots, added, intakes } : [];
  });
}

export function settledSlots(all: readonly Slot[]): Slot[] {
  const distinct = [...new Map(all.map((slot) => [JSON.stringify([slot.at, slot.call, slot.path]), slot])).values()];
  const slots = groupBy(distinct, ({ at }) => JSON.stringify(at)).flatMap((same) => enveloped(same) ?? same);
  return slots.filter((slot) => !slots.some((other) => other !== slot && startsWith(slot.at, other.at)));
}

/** The two that `body.data ?? body` gives, as one. */
function enveloped(slots: readonly Slot[]): Slot | undefined {
  const [bare, inner, another] = slots.toSorted((a, b) => a.path.length - b.path.length);
  if (!bare || !inner || another || bare.call !== inner.call || bare.barePath || inner.barePath) return undefined;
  return startsWith(inner.path, bare.path) ? { ...inner, barePath: bare.path } : undefined;
}

function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((step, at) => step === path[at]);
}
