import { isCounted } from "@suss/checker";
import type { CheckedIntent, IntentFinding, IntentResult } from "@suss/intent-ir";
import { counted, indent, type Paint, printable } from "../output/text.js";
import { COLOURS, type TextOptions } from "./findings.js";

const SHOWN_OF_LESSER = 10;

/** What was checked against the intent documents, what was found, and what could not be settled. */
export function intentLines(
  { findings, checked, unchecked }: IntentResult,
  { listsAll, paint }: TextOptions,
): string[] {
  const open = findings.filter(isCounted);
  const accepted = findings.filter((finding) => !isCounted(finding));
  const capped = <Item>(items: readonly Item[], what: string, lines: (item: Item) => string[]): string[] => {
    const shown = listsAll ? items : items.slice(0, SHOWN_OF_LESSER);
    const rest = items.length - shown.length;
    return [...shown.flatMap(lines), ...(rest > 0 ? [`and ${rest} more ${what}. Run with --all to list them.`] : [])];
  };
  const linesOf = (finding: IntentFinding): string[] => findingLines(finding, paint);
  return [
    "Intent:",
    ...indent([
      ...countLines(checked, unchecked.length),
      ...open.filter(({ severity }) => severity !== "info").flatMap(linesOf),
      ...capped(
        open.filter(({ severity }) => severity === "info"),
        "at info",
        linesOf,
      ),
      ...capped(unchecked, "not checked", ({ intent, detail }) => [printable(`[not checked] ${intent}: ${detail}`)]),
      ...(listsAll ? accepted.flatMap(linesOf) : []),
      ...(accepted.length > 0 && !listsAll ? [`${counted(accepted.length, "finding")} accepted by a rule`] : []),
    ]),
  ];
}

function countLines(checked: readonly CheckedIntent[], unchecked: number): string[] {
  if (checked.length + unchecked === 0) return ["The folder has no *.intent.yaml or *.prd.yaml document."];
  const prds = checked.filter((entry) => entry.kind === "prd");
  const boundaries = checked.length - prds.length;
  const sum = (key: "scenarios" | "resolved" | "covered" | "unlinked"): number =>
    prds.reduce((total, prd) => total + prd[key], 0);
  const scenarios = [
    counted(sum("scenarios"), "scenario"),
    `${sum("resolved")} resolved`,
    ...(sum("covered") > 0 ? [`${sum("covered")} covered by tests`] : []),
    ...(sum("unlinked") > 0 ? [`${sum("unlinked")} unlinked`] : []),
  ];
  return [
    ...(boundaries > 0 ? [`${counted(boundaries, "boundary intent")} checked against code`] : []),
    ...(prds.length > 0 ? [`${counted(prds.length, "PRD")} checked: ${scenarios.join(", ")}`] : []),
  ];
}

function findingLines(
  { kind, severity, boundary, message, location, suppressed }: IntentFinding,
  paint: Paint,
): string[] {
  const place = location ? ` at ${location.file}:${location.line}` : "";
  const rule = suppressed ? `, accepted: ${suppressed.reason}` : "";
  return [
    `${paint(COLOURS[severity], `[${severity}]`)} ${printable(`${boundary}: ${message}`)}`,
    paint("dim", printable(`  ${kind}${place}${rule}`)),
  ];
}
