import { Flags } from "@oclif/core";
import { UserError } from "@suss/documents";

export const outputFlag = Flags.string({
  char: "o",
  summary: "Write to this file instead of stdout.",
  helpValue: "<file>",
});

export const summariesFlag = Flags.string({
  helpValue: "<dir>",
  summary: "Use this folder of summaries instead of reading the project.",
});

const minutes = Flags.custom<number>({
  async parse(input) {
    if (/^(\d+\.?\d*|\.\d+)$/.test(input)) return Number(input);
    throw new UserError(`expected a number of minutes, but got ${input}`);
  },
});

const helpGroup = "READING";

/** For every command that may read the project. */
export const readFlags = {
  "cache-dir": Flags.string({ helpGroup, helpValue: "<dir>", summary: "Keep the cache here, not in .suss." }),
  "no-cache": Flags.boolean({ helpGroup, summary: "Neither read nor write the cache." }),
  jobs: Flags.integer({ helpGroup, helpValue: "<n>", min: 1, summary: "How many reads run at once (up to 4)." }),
  "read-timeout": minutes({
    helpGroup,
    helpValue: "<minutes>",
    summary: "Stop a read after this long (20; 0 is never).",
  }),
  "read-memory": Flags.integer({ helpGroup, helpValue: "<MB>", min: 1, summary: "The heap that one read may use." }),
  timing: Flags.boolean({ helpGroup, summary: "Show where the time went." }),
};

export interface ReadFlags {
  "cache-dir"?: string | undefined;
  "no-cache"?: boolean;
  jobs?: number | undefined;
  "read-timeout"?: number | undefined;
  "read-memory"?: number | undefined;
  timing?: boolean;
}
