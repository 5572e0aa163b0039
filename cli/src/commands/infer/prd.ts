import { Flags } from "@oclif/core";
import { inferPrds } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { destinationFlags, skippedLines, UNTIL_CURATED } from "../../intent/drafts.js";
import { counted, paragraphs } from "../../output/text.js";

export default class InferPrd extends SussCommand {
  static override summary = "Draft a PRD for each curated intent document that no scenario links to.";
  static override examples = ["suss infer prd --from intent"];
  static override flags = {
    from: Flags.string({ default: "intent", helpValue: "<dir>", summary: "The folder of intent documents." }),
    ...destinationFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(InferPrd);
    const name = (flags.into ?? flags.out ?? flags.from).replace(/(?<=.)\/+$/, "");
    const written = inferPrds(
      { folder: this.resolve(flags.from), name: flags.from },
      { folder: this.resolve(name), name, mustBeEmpty: flags.into !== undefined },
    );
    const { files, replaced, skipped } = written;

    if (replaced.length > 0) this.note([`Warning: overwrote ${counted(replaced.length, "earlier draft")} in ${name}.`]);
    const outcome =
      files.length > 0
        ? `Drafted ${counted(files.length, "PRD")} in ${name}, each with a scenario per outcome and the words left blank. Write the situation and what should happen, then set source to "inferred, curated". ${UNTIL_CURATED}`
        : `Nothing was drafted${skipped.length === 0 ? `: ${flags.from} has no boundary document` : ""}.`;
    this.emit(paragraphs([outcome], skippedLines(`No PRD for ${counted(skipped.length, "document")}:`, written)));
    if (files.length === 0) process.exitCode = 1;
  }
}
