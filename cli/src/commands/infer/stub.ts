import { existsSync } from "node:fs";
import path from "node:path";
import { Args, Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { draftStub, relativeTo } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { printable } from "../../output/text.js";

export default class InferStub extends SussCommand {
  static override summary = "Draft a stub for a dependency, from the project's uses of it.";
  static override args = {
    package: Args.string({ required: true, ignoreStdin: true, description: "The dependency, as the code imports it." }),
  };
  static override flags = {
    dir: Flags.string({ helpValue: "<dir>", summary: "Look for uses only below this folder." }),
    project: Flags.string({
      char: "p",
      exclusive: ["dir"],
      helpValue: "<file>",
      summary: "Look only below this file's folder.",
    }),
    output: Flags.string({
      char: "o",
      helpValue: "<file|->",
      summary: "Write here instead of suss/stubs. - is stdout.",
    }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(InferStub);
    const folder = this.resolve(flags.dir ?? path.dirname(flags.project ?? "."));
    const draft = await draftStub((await this.openWorkspace({}, folder)).root, args.package);
    if (!draft) throw new UserError(`The project calls nothing of ${args.package}, and extends none of its classes.`);
    if (flags.output === "-") return this.emit(draft.text);
    const file = relativeTo(this.cwd, this.resolve(flags.output ?? draft.path));
    if (existsSync(this.resolve(file))) throw new UserError("already exists. Pass -o - to see a new draft.", { file });
    this.emit(draft.text, file);
    this.emit([`Wrote ${printable(file)}. Fill in its blanks.`]);
  }
}
