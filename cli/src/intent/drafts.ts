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

const MOST_REPEATS = 3;

export function skippedLines(heading: string, { skipped }: Written): string[] {
  if (skipped.length === 0) return [];
  const lines = [...new Set(skipped.map(({ reason }) => reason))].flatMap((reason) => {
    const subjects = skipped.filter((each) => each.reason === reason).map(({ subject }) => subject);
    return subjects.length > MOST_REPEATS
      ? `${subjects.join(", ")}: for each, ${reason}`
      : subjects.map((subject) => `${subject}: ${reason}`);
  });
  return [heading, ...lines.map((line) => printable(`  - ${line}`))];
}
