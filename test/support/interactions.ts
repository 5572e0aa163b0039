import { type BehavioralSummary, boundaryLabel, type Interaction } from "@suss/behavioral-ir";

/** Each distinct interaction in one line. In an access, `=` marks a selector, `?` a possible field and `>` a relation. */
export function interactionLines(summaries: readonly BehavioralSummary[]): string[] {
  const effects = summaries.flatMap(({ transitions }) => transitions.flatMap((transition) => transition.effects));
  const lines = effects.flatMap((effect) =>
    effect.type === "interaction" ? describe(effect.interaction, boundaryLabel(effect.binding)).join(" ") : [],
  );
  return [...new Set(lines)];
}

function describe(interaction: Interaction, label: string): string[] {
  if (interaction.class === "config-read") return [`${interaction.name}${interaction.defaulted ? "?" : ""}`];
  if (interaction.class !== "storage-access") return [interaction.class, label];
  const { kind, fields, selector = [], possibleFields = [], relationPath = [] } = interaction;
  return [
    kind,
    [label, ...relationPath].join(">"),
    ...fields,
    ...selector.map((name) => `=${name}`),
    ...possibleFields.map((name) => `?${name}`),
  ];
}
