import { statSync } from "node:fs";
import { Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { ChangeListRejected, checkChanges, readPrompts } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { changeListAt, listArg } from "../../intent/change-list.js";
import { printable } from "../../output/text.js";

export default class IntentCheck extends SussCommand {
  static override summary = "Compare a change list with what changed between two runs.";
  static override examples = ["suss intent check changes.yaml --before old --after new"];
  static override args = listArg;
  static override flags = {
    before: Flags.string({ required: true, helpValue: "<dir|file>", summary: "The summaries from before the change." }),
    after: Flags.string({ required: true, helpValue: "<dir|file>", summary: "The summaries from after it." }),
    prompts: Flags.string({ helpValue: "<file>", summary: "The messages that the list's quotes must come from." }),
    json: Flags.boolean({ summary: "Write the verdicts as JSON." }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(IntentCheck);
    const list = changeListAt(this.resolve(args.list), args.list);
    if (list instanceof ChangeListRejected) {
      this.note(list.message.split("\n"));
      const rejected = { file: list.file, problems: list.problems };
      if (flags.json) this.emitJson({ version: 1, error: list.message, rejected });
      process.exitCode = 1;
      return;
    }

    const kinds = [flags.before, flags.after].map((side) =>
      statSync(this.resolve(side), { throwIfNoEntry: false })?.isDirectory(),
    );
    if (kinds.includes(true) && kinds.includes(false))
      throw new UserError("--before and --after must be two folders or two files.");
    const [before, after] = [await this.summariesFrom(flags.before), await this.summariesFrom(flags.after)];
    const prompts = flags.prompts === undefined ? undefined : readPrompts(this.resolve(flags.prompts), flags.prompts);
    const report = checkChanges(list, { before: before.summaries, after: after.summaries }, prompts);

    if (flags.json) this.emitJson(report);
    else this.emit(report.text.split("\n").map(printable));
    if (report.notAsked.length > 0 || report.entries.some(({ verdict }) => verdict === "notDone")) process.exitCode = 1;
  }
}
