import {
  type BehavioralSummary,
  boundaryKey,
  boundaryLabel,
  CONSUMER_KINDS,
  describeOutput,
  type Effect,
  type Gap,
  inlineDefinitions,
  readMetadata,
  type Transition,
  type TypeShape,
} from "@suss/behavioral-ir";
import { describeShape } from "@suss/checker";
import { counted, indent, type Paint, paragraphs, printable } from "../output/text.js";
import { branchLines } from "./branches.js";

interface Style {
  paint: Paint;
  /** Writes out named types, and the type of each field. */
  expandsTypes: boolean;
}

/** Every unit as a tree, by source file and in source order. */
export function unitLines(summaries: readonly BehavioralSummary[], style: Style): string[] {
  const byFile = new Map<string, BehavioralSummary[]>();
  for (const summary of summaries) {
    const units = byFile.get(summary.location.file) ?? [];
    byFile.set(summary.location.file, units);
    units.push(summary);
  }
  const files = [...byFile].sort(([a], [b]) => (a < b ? -1 : 1));
  return paragraphs(...files.map(([file, units]) => fileLines(file, units, style)), [
    `${counted(summaries.length, "summary")}.`,
  ]);
}

function fileLines(file: string, units: BehavioralSummary[], style: Style): string[] {
  const ordered = units.toSorted((a, b) => a.location.range.start - b.location.range.start);
  const blocks = ordered.flatMap((unit, index) => {
    const isLast = index === ordered.length - 1;
    const body = bodyLines(unit, style).map((line) => `${isLast ? " " : "│"}      ${printable(line)}`);
    return [`${isLast ? "└─" : "├─"} ${heading(unit, style.paint)}`, ...body, ...(isLast ? [] : ["│"])];
  });
  return [style.paint("bold", printable(file)), ...blocks];
}

function heading({ identity, kind, location }: BehavioralSummary, paint: Paint): string {
  const binding = identity.boundaryBinding;
  const isNamed = binding && (binding.semantics.name !== "function-call" || boundaryKey(binding));
  const boundary = isNamed ? boundaryLabel(binding).replace(/^fn:/, "") : undefined;
  const isConsumer = CONSUMER_KINDS.some((known) => known === kind);
  const title = boundary && isConsumer ? `${identity.name} → ${boundary}` : (boundary ?? identity.name);
  const detail = `(${binding ? `${binding.recognition} ` : ""}${kind} | line ${location.range.start})`;
  return `${paint("cyan", printable(title))}  ${paint("dim", printable(detail))}`;
}

function bodyLines(summary: BehavioralSummary, { expandsTypes }: Style): string[] {
  const shapeText = (shape: TypeShape): string =>
    expandsTypes ? describeFully(inlineDefinitions(shape, summary.definitions)) : describeShape(shape);
  const describe = (transition: Transition): string[] => {
    const range = readMetadata(transition, "http").statusRange?.spec;
    const wrapper = readMetadata(transition, "wrappers").from?.name;
    const output = describeOutput(transition.output, shapeText).replace(/^\?/, range ?? "?");
    const effects = new Set(transition.effects.map((effect) => `+ ${describeEffect(effect)}`));
    return [`-> ${output}${wrapper ? `  (from ${wrapper})` : ""}`, ...indent([...effects])];
  };
  const unfollowed = summary.gaps.filter(({ type }) => type === "unfollowedCall");
  return [
    ...branchLines(summary.transitions, describe),
    ...summary.gaps.filter(({ type }) => type !== "unfollowedCall").map(describeGap),
    ...(unfollowed.length > 0 ? ["Could not follow:", ...indent(unfollowed.map((gap) => gap.description))] : []),
  ];
}

function describeGap({ type, description }: Gap): string {
  return `!! ${type === "unhandledCase" ? "undeclared: " : ""}${description}`;
}

function describeEffect(effect: Effect): string {
  switch (effect.type) {
    case "invocation":
      return `${effect.callee}${effect.summary ? " →" : ""}`;
    case "mutation":
      return `${effect.operation} ${effect.target}`;
    case "emission":
      return `emit ${effect.event}`;
    case "stateChange":
      return `set ${effect.variable}`;
    case "interaction": {
      const { interaction, binding } = effect;
      if (interaction.class === "config-read") return `reads config ${interaction.name ?? "?"}`;
      if (interaction.class !== "storage-access") return `${interaction.class} ${boundaryLabel(binding)}`;
      return `${interaction.kind}s ${boundaryLabel(binding)} [${interaction.fields.join(", ")}]`;
    }
  }
}

function describeFully(shape: TypeShape): string {
  switch (shape.type) {
    case "record": {
      const fields = Object.entries(shape.properties).map(([name, field]) => `${name}: ${describeFully(field)}`);
      const parts = [...fields, ...(shape.spreads?.length ? ["..."] : [])];
      return parts.length > 0 ? `{ ${parts.join(", ")} }` : "{}";
    }
    case "dictionary":
      return `{ [key]: ${describeFully(shape.values)} }`;
    case "array":
      return shape.items.type === "union" ? `(${describeFully(shape.items)})[]` : `${describeFully(shape.items)}[]`;
    case "union":
      return shape.variants.map(describeFully).join(" | ");
    default:
      return describeShape(shape);
  }
}
