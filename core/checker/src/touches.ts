import type { Effect } from "@suss/behavioral-ir";
import { type BehavioralSummary, type BoundaryBinding, boundaryLabel, CONSUMER_KINDS } from "@suss/behavioral-ir";
import { remembered } from "./remembering.js";

/** What an effect does at a boundary. */
export interface Touch {
  relation: "reads" | "writes" | "calls" | "sends" | "receives" | "invokes";
  boundary: string;
  binding: BoundaryBinding;
  /** The columns or the variable that it names. */
  names: string[];
  via?: string;
}

const RELATIONS: Record<string, Touch["relation"]> = {
  "service-call": "calls",
  "message-send": "sends",
  "message-receive": "receives",
  "unit-invoke": "invokes",
  "config-read": "reads",
};

export function touchesOf(effects: readonly Effect[]): Touch[] {
  return effects.flatMap((effect) => {
    if (effect.type !== "interaction") return [];
    const { binding, interaction, callee } = effect;
    const touch = { boundary: boundaryLabel(binding), binding, ...(callee && { via: callee }) };
    if (interaction.class === "storage-access") {
      const relation = interaction.kind === "read" ? "reads" : "writes";
      return [{ ...touch, relation, names: interaction.fields.filter((name) => name !== "*").sort() }];
    }
    const relation = RELATIONS[interaction.class];
    const names = interaction.class === "config-read" && interaction.name ? [interaction.name] : [];
    return relation ? [{ ...touch, relation, names }] : [];
  });
}

export function isConsumer({ kind }: Pick<BehavioralSummary, "kind">): boolean {
  return CONSUMER_KINDS.some((known) => known === kind);
}

/** The label of the unit's own boundary. A function that is only called from within the project has none. */
export const ownBoundary = remembered(
  ({ identity: { boundaryBinding: binding } }: BehavioralSummary): string | undefined => {
    const label = binding ? boundaryLabel(binding) : undefined;
    return label === `${binding?.semantics.name}:${binding?.recognition}` ? undefined : label;
  },
);

/** Equal for two spellings of one route, whatever they call their holes. */
export function withoutHoleNames(key: string): string {
  return /\S \//.test(key) ? key.replace(/\{[^{}?*+]*/g, "{") : key;
}
