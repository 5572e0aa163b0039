import type { SummarySet, Suppressions } from "@suss/workspace";
import { counted, printable } from "../output/text.js";

/** Names the rules that can be deleted or renewed. A rule may be for a part that went unread, so then it says so. */
export function staleRuleLines(
  { unused, expired }: { unused: readonly number[]; expired: readonly number[] },
  { file, lines }: Suppressions,
  { isIncomplete }: SummarySet,
): string[] {
  const sentence = (positions: readonly number[], one: string, many: string): string[] => {
    if (positions.length === 0) return [];
    const places = `${positions.length === 1 ? "line" : "lines"} ${positions.map((at) => lines[at]).join(", ")}`;
    return [
      printable(`${counted(positions.length, "rule")} in ${file} ${positions.length === 1 ? one : many}: ${places}.`),
    ];
  };
  const scope = isIncomplete ? " that was read" : "";
  return [
    ...sentence(expired, "has expired", "have expired"),
    ...sentence(unused, `matches nothing${scope}`, `match nothing${scope}`),
  ];
}
