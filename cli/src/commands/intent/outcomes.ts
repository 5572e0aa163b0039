import { Flags } from "@oclif/core";
import { listOutcomes, type OutcomeRow } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { indent, paragraphs, printable } from "../../output/text.js";

export default class IntentOutcomes extends SussCommand {
  static override summary = "List the outcomes that a scenario can link to.";
  static override flags = {
    from: Flags.string({ default: "intent", helpValue: "<dir>", summary: "The folder of intent documents." }),
    json: Flags.boolean({ summary: "Write the curated outcomes as JSON." }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(IntentOutcomes);
    const { outcomes, drafts, problems } = listOutcomes(this.resolve(flags.from), flags.from);
    this.note(problems.map((problem) => `Skipped ${problem}`));
    if (outcomes.length === 0) {
      this.note([`No curated boundary document is in ${flags.from}. \`suss infer intent\` drafts some.`]);
      process.exitCode = 1;
    }
    if (flags.json) return this.emitJson(outcomes);

    const waiting =
      drafts.length > 0 ? ["Inferred drafts, whose ids may still change:", ...indent(byFile(drafts))] : [];
    if (outcomes.length + drafts.length > 0) this.emit(paragraphs(byFile(outcomes), waiting).map(printable));
  }
}

function byFile(rows: readonly OutcomeRow[]): string[] {
  return [...new Set(rows.map(({ file }) => file))].flatMap((file) => {
    const own = rows.filter((row) => row.file === file);
    const width = Math.max(...own.map(({ link }) => link.length));
    return [
      file,
      ...own.map(({ link, boundary, description }) => `  ${link.padEnd(width)}  ${boundary}  ${description}`),
    ];
  });
}
