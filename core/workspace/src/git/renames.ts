import type { BehavioralSummary } from "@suss/behavioral-ir";

const NAMING_KEYS = new Set(["file", "id", "summary", "from", "entry", "application"]);

/** Moves summaries to the new names of their files, so that renaming a file changes no unit and no finding. */
export function followRenames(
  summaries: BehavioralSummary[],
  renames: ReadonlyMap<string, string>,
): BehavioralSummary[] {
  if (renames.size === 0) return summaries;
  // A path stands alone, or between the colons of an id or of a contract's label.
  const renamed = (key: string, value: unknown): unknown =>
    typeof value === "string" && NAMING_KEYS.has(key)
      ? (renames.get(value) ?? value.replace(/[^:#]+/g, (part) => renames.get(part) ?? part))
      : value;
  return JSON.parse(JSON.stringify(summaries, renamed));
}
