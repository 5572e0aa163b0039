import { Flags, type Interfaces } from "@oclif/core";
import { UserError } from "@suss/documents";
import type { ReportOptions } from "@suss/workspace";
import { outputFlag, readFlags } from "../flags.js";
import { THRESHOLDS } from "../report/exit-code.js";
import { FORMATS } from "../reporters/index.js";

const countOrShare = Flags.custom<ReportOptions["failOnUnpaired"]>({
  async parse(input) {
    const [limit, isPercent] = [Number.parseFloat(input), input.endsWith("%")];
    if (/^\d+((\.\d+)?%)?$/.test(input) && (!isPercent || limit <= 100)) return { limit, isPercent };
    throw new UserError(`expected a count such as 25 or a share such as 50%, but got ${input}`);
  },
});

export const checkFlags = {
  dir: Flags.string({ helpValue: "<dir>", summary: "Check this folder of summaries instead of reading the project." }),
  at: Flags.string({ helpValue: "<target>", summary: "Report on one file, file:line, boundary or summary id." }),
  intent: Flags.string({
    helpValue: "<dir>",
    exclusive: ["at", "since", "base"],
    summary: "Also check the code against the intent documents in this folder.",
  }),
  all: Flags.boolean({ summary: "Write out every finding and every list." }),
  json: Flags.boolean({ summary: "Write the report as JSON." }),
  format: Flags.option({ options: ["text", "json", ...FORMATS] as const })({ summary: "The report's format." }),
  output: outputFlag,
  watch: Flags.boolean({
    exclusive: ["dir", "write-baseline"],
    summary: "Keep running, and check again after each edit.",
  }),

  since: Flags.string({
    helpGroup: "CHANGE",
    helpValue: "<dir>",
    exclusive: ["at"],
    summary: "Report what changed since this folder of summaries.",
  }),
  "changed-files": Flags.string({
    helpGroup: "CHANGE",
    helpValue: "<file>",
    dependsOn: ["since"],
    summary: "Keep the findings that the paths listed in this file touch.",
  }),
  base: Flags.string({
    helpGroup: "CHANGE",
    helpValue: "<ref>",
    exclusive: ["since", "changed-files", "at", "watch"],
    summary: "Report what this branch introduced since it left a git ref.",
  }),

  "fail-on": Flags.option({ options: THRESHOLDS, default: "error" as const })({
    helpGroup: "FAILING",
    summary: "The severity that fails the run.",
  }),
  "allow-empty": Flags.boolean({ helpGroup: "FAILING", summary: "Succeed even when nothing was compared." }),
  "fail-on-unpaired": countOrShare({
    helpGroup: "FAILING",
    helpValue: "<count|percent>",
    summary: "Fail when more boundaries went unpaired than this, such as 25 or 50%.",
  }),
  "fail-on-unreadable": Flags.boolean({ helpGroup: "FAILING", summary: "Fail when a file in --dir is not summaries." }),
  "fail-on-breaking": Flags.boolean({ helpGroup: "FAILING", summary: "Fail when a change can break a client." }),
  "fail-on-empty": Flags.boolean({ hidden: true }),

  sussignore: Flags.string({
    helpGroup: "RULE",
    helpValue: "<file>",
    summary: "Use this file, not the nearest .sussignore.",
  }),
  "no-suppressions": Flags.boolean({ helpGroup: "RULE", summary: "Ignore every rule." }),
  "write-baseline": Flags.boolean({
    helpGroup: "RULE",
    exclusive: ["no-suppressions", "at", "since", "base"],
    summary: "Add a rule for each of today's errors and warnings.",
  }),
  ...readFlags,
};

export type CheckFlags = Interfaces.InferredFlags<typeof checkFlags>;

/** Refuses the combinations that a flag's own definition cannot describe. */
export function validateUsage(flags: CheckFlags, files: readonly string[]): void {
  if (flags["fail-on-empty"]) {
    throw new UserError(
      "--fail-on-empty is gone: a run that compares nothing now fails. Pass --allow-empty to let it pass.",
    );
  }
  if (flags["fail-on-breaking"] && flags.since === undefined && flags.base === undefined) {
    throw new UserError("--fail-on-breaking needs something to compare with. Pass --base or --since.");
  }
  if (flags.json && (flags.format ?? "json") !== "json") throw new UserError("Give --json or --format, not both.");
  if (files.length === 0) return;
  const clash = (["dir", "at", "since", "base", "watch", "intent"] as const).find((name) => flags[name] !== undefined);
  if (clash) throw new UserError(`--${clash} does not run with summary files as arguments. Give one or the other.`);
  if (files.length === 1) {
    throw new UserError(
      "Give two summary files, the provider's and the consumer's, or a project's folder. For a folder of summaries use --dir.",
    );
  }
}
