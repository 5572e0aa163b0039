import type { Impact } from "@suss/checker";
import { counted, printable } from "../output/text.js";

const MAX_AFFECTED = 3;

/** The section of a text report that says whom the changes reach. `all` also lists the safe ones. */
export function impactLines(changes: readonly Impact[], all = false): string[] {
  if (changes.length === 0) return [];
  const count = (impact: Impact["impact"]): string =>
    `${changes.filter((each) => each.impact === impact).length} ${impact}`;
  const entries = changes
    .filter(({ impact }) => all || impact !== "safe")
    .flatMap(({ impact, boundary, description, affected }) => {
      const shown = all ? affected : affected.slice(0, MAX_AFFECTED);
      const whom = shown.map(({ summary, location }) => `${summary} (${location.file}:${location.range.start})`);
      if (shown.length < affected.length) whom.push(`and ${counted(affected.length - shown.length, "more consumer")}`);
      if (impact === "risky" && affected.length === 0) whom.push("no consumer is known");
      return [`  ${impact.padEnd(8)}  ${boundary}: ${description}`, ...whom.map((line) => `${" ".repeat(12)}${line}`)];
    });
  return [`Impact: ${count("breaking")}, ${count("risky")}, ${count("safe")}.`, ...entries.map(printable)];
}
