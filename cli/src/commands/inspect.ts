import { Args, Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { checkSummaries } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags } from "../flags.js";
import { unitLines } from "../inspect/units.js";
import { paintFor, plain } from "../output/text.js";
import { pairingLines } from "../report/pairing.js";

export default class Inspect extends SussCommand {
  static override summary = "Show what suss read: each unit with its branches, effects and gaps.";
  static override args = {
    file: Args.string({ description: "A summary file. Without one, the project is read.", ignoreStdin: true }),
  };
  static override flags = {
    dir: Flags.string({
      helpValue: "<dir>",
      summary: "List the paired and unpaired boundaries of a folder of summaries.",
    }),
    types: Flags.boolean({ summary: "Write out named types, and the type of each field." }),
    output: outputFlag,
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Inspect);
    if (flags.dir !== undefined) {
      if (args.file !== undefined) throw new UserError("Give a file or --dir, not both.");
      const { hosts, services } = (await this.openWorkspace(flags)).config;
      const report = checkSummaries(this.summaryFolder(flags.dir), { hosts, services });
      return this.emit(pairingLines(report, true), flags.output);
    }
    const { summaries, run } = await this.summariesFrom(args.file, flags);
    const [obstacle] = run;
    if (summaries.length === 0 && obstacle) throw new UserError(`${obstacle.description}\n${obstacle.remedy}`);
    const paint = flags.output === undefined ? paintFor(process.stdout) : plain;
    this.emit(unitLines(summaries, { paint, expandsTypes: flags.types }), flags.output);
  }
}
