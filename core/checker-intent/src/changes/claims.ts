import type { EffectLine } from "@suss/intent-ir";
import { allAccessesOf, satisfies } from "../code/accesses.js";
import { plainLabel } from "../code/index.js";
import { type Entry, isListed } from "./entries.js";
import type { Line } from "./lines.js";
import { type Evidence, labelOf } from "./verdicts.js";

const VERB_OF_RELATION: Record<string, string> = { sends: "writes", receives: "reads" };

/** The lines that an entry accounts for. */
export function claimedBy(entry: Entry, lines: readonly Line[], evidence: Evidence): Line[] {
  const { boundary, effect, outcomes } = entry;
  if (effect && boundary === undefined) return effectLines(effect, lines, evidence);
  const label = labelOf(entry, evidence.runs);
  if (label === undefined) return [];
  return lines.filter(({ block, output, effect: isEffect }) => {
    if (plainLabel(block.boundary) !== plainLabel(label)) return false;
    if (isEffect || block.does === "calls") return true;
    return !effect && (outcomes.length === 0 || outcomes.some((outcome) => output && isListed(output, outcome)));
  });
}

function effectLines(wanted: EffectLine, lines: readonly Line[], { before, after }: Evidence): Line[] {
  const accesses = [...before.units, ...after.units].flatMap(allAccessesOf);
  const anywhere = { ...wanted, fields: undefined, by: undefined };
  const matching = new Map(
    accesses.filter((access) => satisfies(access, anywhere)).map((access) => [access.label, access]),
  );
  const atTarget = lines.filter(({ effect }) => {
    const verb = effect && (VERB_OF_RELATION[effect.relation] ?? effect.relation);
    return effect && matching.has(effect.boundary) && (verb === "calls" || Object.hasOwn(wanted, verb ?? ""));
  });
  const namesAField = ({ effect }: Line): boolean => {
    const access = effect && matching.get(effect.boundary);
    if (!access || !wanted.fields?.length) return true;
    const stated = { ...access, fields: effect.detail?.split(", ") ?? [] };
    return wanted.fields.some((field) => satisfies(stated, { ...anywhere, fields: [field] }));
  };
  const direct = atTarget.filter(namesAField);
  // A column added to an existing access shows as one line that comes and one that goes.
  return atTarget.filter((line) =>
    direct.some((other) => other === line || (other.block === line.block && other.change !== line.change)),
  );
}
