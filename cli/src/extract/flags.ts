import { Flags, type Interfaces } from "@oclif/core";
import { UserError } from "@suss/documents";
import { LANGUAGES, type Shard } from "@suss/workspace";
import { outputFlag, readFlags } from "../flags.js";

const shard = Flags.custom<Shard>({
  async parse(input) {
    const [index = 0, count = 0] = /^\d+\/\d+$/.test(input) ? input.split("/").map(Number) : [];
    if (index >= 1 && index <= count && count <= 10_000) return { index, count };
    throw new UserError(`expected I/N with I from 1 to N, such as 2/4, but got ${input}`);
  },
});

export const extractFlags = {
  framework: Flags.string({
    char: "f",
    multiple: true,
    multipleNonGreedy: true,
    helpValue: "<pack>",
    summary: "Read with this pack. NAME=FILE gives it a config file.",
  }),
  lang: Flags.string({ options: LANGUAGES, summary: "Read only this language." }),
  dir: Flags.string({ helpValue: "<dir>", summary: "Read only the files below this folder." }),
  project: Flags.string({ char: "p", helpValue: "<file>", summary: "Read only what this tsconfig includes." }),
  files: Flags.string({ multiple: true, helpValue: "<file>", summary: "Read only these files." }),
  output: outputFlag,
  "out-dir": Flags.string({
    helpValue: "<dir>",
    exclusive: ["output", "framework", "lang", "project", "files", "gaps"],
    summary: "Write one file for each read of the project into this folder.",
  }),
  shard: shard({ helpValue: "<I/N>", dependsOn: ["out-dir"], summary: "Run only this share of the reads." }),
  gaps: Flags.option({ options: ["permissive", "strict", "silent"] as const })({
    summary: "Record gaps (the default), record them and fail, or leave them out.",
  }),
  intent: Flags.string({ helpValue: "<dir>", summary: "Also read the tests that the PRDs in this folder list." }),
  explain: Flags.boolean({ summary: "Show what each pack matched." }),
  "allow-empty": Flags.boolean({ summary: "Succeed even when there are no summaries." }),
  "fail-on-pack-error": Flags.boolean({ summary: "Fail when a pack throws or lacks an option." }),
  ...readFlags,
};

export type ExtractFlags = Interfaces.InferredFlags<typeof extractFlags>;
