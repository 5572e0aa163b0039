import { Flags } from "@oclif/core";
import { inferIntent } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { readFlags } from "../../flags.js";
import { destinationFlags, skippedLines, UNTIL_CURATED } from "../../intent/drafts.js";
import { counted, paragraphs } from "../../output/text.js";

export default class InferIntent extends SussCommand {
  static override summary = "Draft an intent document for each boundary, from what the code does today.";
  static override examples = ["suss infer intent", "suss infer intent --from summaries --out intent"];
  static override flags = {
    from: Flags.string({
      helpValue: "<file|dir>",
      summary: "Draft from these summaries instead of reading the project.",
    }),
    ...destinationFlags,
    ...readFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(InferIntent);
    const { summaries } = await this.summariesFrom(flags.from, flags);
    const name = (flags.into ?? flags.out ?? "intent").replace(/(?<=.)\/+$/, "");
    const written = inferIntent(summaries, { folder: this.resolve(name), name, mustBeEmpty: flags.into !== undefined });
    const { files, replaced, skipped } = written;

    if (replaced.length > 0) this.note([`Warning: overwrote ${counted(replaced.length, "earlier draft")} in ${name}.`]);
    const outcome =
      files.length > 0
        ? `Drafted ${counted(files.length, "boundary intent doc")} in ${name}, each with purpose and audience left blank. Fill them in, rename the outcome ids to what your team calls them, then set source to "inferred, curated". ${UNTIL_CURATED}`
        : `Nothing was drafted${skipped.length === 0 ? ": no summary serves a boundary" : ""}.`;
    this.emit(paragraphs([outcome], skippedLines(`No document for ${counted(skipped.length, "boundary")}:`, written)));
    if (files.length === 0) process.exitCode = 1;
  }
}
