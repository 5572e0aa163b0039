import {
  type BehavioralSummary,
  type BoundaryBinding,
  boundaryKey,
  boundaryLabel,
  type Effect,
  matchesSpelling,
  type Transition,
} from "@suss/behavioral-ir";
import { type EffectLine, listOf, targetOf, type Verb } from "@suss/intent-ir";

type InteractionEffect = Extract<Effect, { type: "interaction" }>;

/** An interaction in the words that documents use. */
export interface Access {
  /** The first is the one to write. A call to a service is both a read and a write. */
  verbs: readonly [Verb, ...Verb[]];
  label: string;
  /** Empty when it does not say which. */
  fields: readonly string[];
  selector: readonly string[];
  effect: InteractionEffect;
}

/** The accesses whose boundary is known. One through a relation is at a container that only a schema can name. */
export function accessesOf({ effects }: Pick<Transition, "effects">): Access[] {
  return effects.flatMap((effect) => {
    if (effect.type !== "interaction" || !isNamed(effect.binding)) return [];
    const described = describe(effect);
    return described ? [{ fields: [], selector: [], ...described, label: boundaryLabel(effect.binding), effect }] : [];
  });
}

export function allAccessesOf(unit: BehavioralSummary): Access[] {
  return unit.transitions.flatMap(accessesOf);
}

/** Whether the unit uses a store or channel that `accessesOf` has to leave out. */
export function hasUnnamedAccess(unit: BehavioralSummary): boolean {
  return unit.transitions.some(({ effects }) =>
    effects.some((effect) => effect.type === "interaction" && !isNamed(effect.binding)),
  );
}

/** Whether a document is expected to list it: configuration, logging and the unit's own message are not. */
export function isWorthListing({ effect }: Access): boolean {
  return ["storage-access", "message-send", "unit-invoke", "service-call"].includes(effect.interaction.class);
}

/** Whether the access has the line's verb and boundary, and covers its columns. */
export function satisfies(access: Access, line: EffectLine): boolean {
  const target = targetOf(line);
  if (!target || !access.verbs.includes(target.verb) || !isAt(access, target.boundary)) return false;
  return covers(access.fields, listOf(line.fields)) && covers(access.selector, listOf(line.by));
}

export function isAt({ effect: { binding } }: Access, spelling: string): boolean {
  const { semantics } = binding;
  // An access that does not know its engine meets a document that names any.
  if (semantics.name === "storage" && semantics.storageSystem === null) {
    return matchesSpelling(spelling.replace(/^[^:]*:/, ""), binding);
  }
  return matchesSpelling(spelling, binding);
}

function covers(stated: readonly string[], wanted: readonly string[]): boolean {
  // An ORM's `cancelledAt` is the table's `cancelled_at`.
  const plain = (name: string): string => name.replaceAll("_", "").toLowerCase();
  return stated.length === 0 || stated.includes("*") || wanted.every((name) => stated.map(plain).includes(plain(name)));
}

function isNamed(binding: BoundaryBinding): boolean {
  const { semantics } = binding;
  if (semantics.name === "storage") return semantics.container !== null;
  return semantics.name === "runtime-config" || semantics.name === "io" || boundaryKey(binding) !== null;
}

function describe({ interaction }: InteractionEffect): (Pick<Access, "verbs"> & Partial<Access>) | undefined {
  switch (interaction.class) {
    case "storage-access": {
      const { kind, fields, selector = [], relationPath } = interaction;
      return relationPath?.length ? undefined : { verbs: [kind === "read" ? "reads" : "writes"], fields, selector };
    }
    case "service-call":
      return { verbs: /^(GET|HEAD)$/i.test(interaction.method) ? ["reads", "writes"] : ["writes", "reads"] };
    case "message-send":
    case "stream-write":
      return { verbs: ["writes"] };
    case "message-receive":
      return { verbs: ["reads"] };
    case "unit-invoke":
      return { verbs: ["invokes"] };
    case "config-read":
      return { verbs: ["reads"], fields: interaction.name === null ? [] : [interaction.name] };
    default:
      return undefined;
  }
}
