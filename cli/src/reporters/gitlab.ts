import { printable } from "../output/text.js";
import { type Context, itemsOf, type Report, sentenceOf } from "./items.js";

const SEVERITIES = { error: "major", warning: "minor", info: "info" };

/** A Code Quality report. */
export function gitlab(report: Report, context: Context): string {
  const issues = itemsOf(report, context).map((item) => ({
    description: printable(sentenceOf(item)),
    check_name: item.kind,
    fingerprint: item.fingerprint,
    severity: SEVERITIES[item.severity],
    location: { path: item.place.file, lines: { begin: item.place.line } },
  }));
  return `${JSON.stringify(issues, null, 2)}\n`;
}
