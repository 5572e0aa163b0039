// Turns the members that traced code asked for into the fields that it relies on.
import type { ReliedField } from "@suss/behavioral-ir";
import { groupBy } from "../group-by.js";
import { wasTypeTested } from "../interpret/instance-of.js";
import { and, type Bdd, implies, not } from "../logic/bdd.js";
import { lineAt } from "../project/places.js";
import { Words } from "../project/words.js";
import { wasTested } from "../values/facts.js";
import type { Unknown, Val } from "../values/types.js";
import { type BodyPart, below, descentOf, ITEMS, type SlotsAt } from "./carriers.js";
import type { Read } from "./tracing.js";
import type { Use } from "./uses.js";

export type Gate = NonNullable<ReliedField["when"]>[number];
type PartRead = Read & BodyPart;

export function usesOf(reads: readonly Read[], slotsAt: SlotsAt, added: ReadonlySet<string>): Use[] {
  const all = reads.flatMap((read): PartRead[] => {
    const part = read.member.key === undefined ? undefined : partOf(read.member, slotsAt);
    return part && !isSlot(read.member, slotsAt) ? [{ ...read, ...part }] : [];
  });
  // A default for a field is no verdict on the response.
  const verdicts = all.flatMap(({ member, call, path, barePath: [name, deeper] = path }) =>
    name && !deeper && wasTested(member) && !member.fallback ? [[call, name] as const] : [],
  );
  const tested = new Map(verdicts.map((use) => [String(use), use]));
  return [...tested.values(), ...fieldsReliedOn(all, added)];
}

/** Leaves out each field that the code tests anywhere, has a default for, or sets itself. */
function fieldsReliedOn(all: readonly PartRead[], added: ReadonlySet<string>): Use[] {
  const asked = [...new Map(all.filter(({ member }) => wasTested(member)).map((read) => [read.member, read])).values()];
  // After `const user = body.user ?? body`, one expression reads a field of two values, of which one is meant.
  const ambiguous = new Set(
    groupBy(all, ({ site, member }) => `${site.module.file} ${site.start} ${site.end} ${member.key}`)
      .filter((alike) => new Set(alike.map(nameOf)).size > 1)
      .flat(),
  );
  return groupBy(all, nameOf).flatMap((same) => {
    const { call, path, barePath } = same[0] as PartRead;
    if (same.some(({ member }) => isOptional(member)) || !namesField(path) || path.some((name) => added.has(name)))
      return [];
    const [plainest] = same
      .filter((read) => !ambiguous.has(read) && !dependsOnShape(read))
      .map((read) => ({ read, when: asked.flatMap((other) => (other.call === call && gateOf(read.on, other)) || []) }))
      .sort((a, b) => a.when.length - b.when.length);
    if (!plainest) return [];
    const { read, when } = plainest;
    const field = { field: [...path], ...(barePath && { bareField: [...barePath] }) };
    return [[call, { ...field, file: read.site.module.file, line: lineOf(read), ...(when[0] && { when }) }]];
  });
}

function partOf(value: Unknown, slotsAt: SlotsAt): BodyPart | undefined {
  const { root, path } = descentOf(value);
  const slot = slotsAt(root).find(({ at }) => at.every((step, depth) => step === path[depth]));
  return slot && below(slot, path.slice(slot.at.length));
}

/** The code that put a field there has read it from the body already, and may have had a default for it. */
function isSlot(value: Unknown, slotsAt: SlotsAt): boolean {
  const { root, path } = descentOf(value);
  return value.tested !== true && !wasTested(value) && slotsAt(root).some(({ at }) => String(at) === String(path));
}

function nameOf({ call, path }: BodyPart): string {
  return JSON.stringify([call, path]);
}

function namesField(path: readonly string[]): boolean {
  return ![undefined, ITEMS, "length"].includes(path.at(-1));
}

export function isOptional(member: Unknown): boolean {
  return wasTested(member) || member.tested === true || member.fallback !== undefined || member.called === true;
}

/** Code that asks whether a holder is a list, or has some key, is written for several shapes of it. */
function dependsOnShape({ member, on }: Read): boolean {
  for (let below: Val = member; below.kind === "unknown" && below.parent; below = below.parent) {
    if (wasTypeTested(below.parent, "array") && !/^\d*$/.test(below.key ?? "")) return true;
    if (factsOf(below.parent, "has:").some(([, fact]) => implies(on, fact) || implies(on, not(fact)))) return true;
  }
  return false;
}

/** What must be so of another field on these paths. */
export function gateOf(on: Bdd, { member, path }: Pick<PartRead, "member" | "path">): Gate | undefined {
  const { truth, facts } = member.known ?? {};
  const isList = facts?.get("type:array");
  if (isList && truth && implies(on, not(and(isList, truth)))) return { field: [...path], is: false };
  const is =
    factsOf(member, "=").find(([, fact]) => implies(on, fact))?.[0] ??
    [true, false].find((holds) => truth && implies(on, holds ? truth : not(truth)));
  if (is !== undefined && is !== true) return { field: [...path], is };
  const [other] = factsOf(member, "=").find(([, fact]) => implies(on, not(fact))) ?? [];
  if (other) return { field: [...path], is: other, negated: true };
  return is && { field: [...path], is };
}

function factsOf({ known }: Val, prefix: string): [string, Bdd][] {
  return [...(known?.facts?.all() ?? [])].flatMap(([key, fact]) =>
    typeof key === "string" && key.startsWith(prefix) ? [[key.slice(prefix.length), fact]] : [],
  );
}

/** The site is the expression that ends in the name, or the last one before the pattern that has it. */
function lineOf({ site: { module, start, end }, member }: Read): number {
  const places = new Words(module.lowered?.text ?? "").placesOf(member.key ?? "").filter((at) => at >= start);
  return lineAt(module, places.findLast((at) => at < end) ?? places[0] ?? start);
}
