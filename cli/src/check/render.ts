import { isTerminal, paintFor, plain } from "../output/text.js";
import { excerpts } from "../report/excerpt.js";
import { renderAs } from "../reporters/index.js";
import type { CheckFlags } from "./flags.js";
import type { Verdict } from "./judge.js";

/** The report in the format that was asked for. `root` is where the summaries' paths start. */
export function render(verdict: Verdict, flags: CheckFlags, root: string, version: string): string | string[] {
  const format = flags.json ? "json" : (flags.format ?? "text");
  if (format === "json") return `${JSON.stringify(verdict.json, null, 2)}\n`;
  if (format !== "text") return renderAs(format, verdict.report, { version, root });
  if (flags.output !== undefined || !isTerminal(process.stdout)) return verdict.text({ paint: plain });
  const paint = paintFor(process.stdout);
  return verdict.text({ paint, excerpt: excerpts(root, verdict.summaries, paint) });
}
