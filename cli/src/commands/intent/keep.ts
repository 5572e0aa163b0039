import { Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { ChangeListRejected, keepChanges } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { readFlags } from "../../flags.js";
import { changeListAt, listArg } from "../../intent/change-list.js";
import { skippedLines } from "../../intent/drafts.js";
import { counted, paragraphs, section } from "../../output/text.js";

export default class IntentKeep extends SussCommand {
  static override summary = "Turn a change list into intent documents, so that later checks hold the code to it.";
  static override examples = ['suss intent keep changes.yaml --audience "the web app"'];
  static override args = listArg;
  static override flags = {
    dir: Flags.string({ helpValue: "<dir|file>", summary: "Use these summaries instead of reading the project." }),
    audience: Flags.string({ required: true, helpValue: "<text>", summary: "Who observes these boundaries." }),
    into: Flags.string({ default: "intent", helpValue: "<dir>", summary: "The folder of intent documents." }),
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(IntentKeep);
    if (flags.audience.trim() === "") throw new UserError("--audience must not be blank.");
    const list = changeListAt(this.resolve(args.list), args.list);
    if (list instanceof ChangeListRejected) throw new UserError(list.message);

    const { summaries } = await this.summariesFrom(flags.dir, flags);
    const written = keepChanges(list, summaries, flags.audience, {
      folder: this.resolve(flags.into),
      name: flags.into,
    });
    const { files, skipped } = written;
    const why = skipped.length === 0 ? " The list adds or changes no boundary." : "";
    const outcome =
      files.length > 0
        ? section(`Wrote ${counted(files.length, "intent doc")}:`, files)
        : [`Nothing was written.${why}`];
    this.emit(paragraphs(outcome, skippedLines("Skipped:", written)));
    if (files.length === 0) process.exitCode = 1;
  }
}
