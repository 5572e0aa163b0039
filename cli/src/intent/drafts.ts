import { Flags } from "@oclif/core";
import type { Written } from "@suss/workspace";
import { printable } from "../output/text.js";

export const destinationFlags = {
  out: Flags.string({
    char: "o",
    helpValue: "<dir>",
    summary: "Write into this folder. Drafts that nobody has started on are replaced.",
  }),
  into: Flags.string({
    helpValue: "<dir>",
    exclusive: ["out"],
    summary: "Write into this folder, unless it already holds such documents.",
  }),
};

export const UNTIL_CURATED = "Until then `suss check --intent` says which files are still waiting.";

export function skippedLines(heading: string, { skipped }: Written): string[] {
  if (skipped.length === 0) return [];
  return [heading, ...skipped.map(({ subject, reason }) => printable(`  - ${subject}: ${reason}`))];
}
