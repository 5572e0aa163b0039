import { Args, Flags } from "@oclif/core";
import { SussCommand } from "../command.js";
import { indent } from "../output/text.js";
import { type Scaffold, scaffold } from "./scaffold.js";

export const nameArg = Args.string({
  required: true,
  description: "Lower-case letters, digits and dashes.",
  ignoreStdin: true,
});
export const dirFlag = Flags.string({ helpValue: "<dir>", summary: "The folder to write. It must be new or empty." });

export abstract class ScaffoldCommand extends SussCommand {
  protected create(dir: string, what: Scaffold): void {
    const files = scaffold(this.resolve(dir), dir, what);
    this.emit([
      `Wrote ${dir}:`,
      ...indent(files),
      "",
      "Run npm install and npm test there. Its README says what to do next.",
    ]);
  }
}
