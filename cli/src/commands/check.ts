import { Flags } from "@oclif/core";
import { checkSummaries } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags } from "../flags.js";
import { exitCodeOf, THRESHOLDS } from "../report/exit-code.js";

export default class Check extends SussCommand {
  static override summary = "Put both sides of each boundary together, and report where they disagree.";
  static override flags = {
    dir: Flags.string({
      helpValue: "<dir>",
      summary: "Check this folder of summaries instead of reading the project.",
    }),
    json: Flags.boolean({ summary: "Write the report as JSON." }),
    output: outputFlag,
    "fail-on": Flags.option({ options: THRESHOLDS, default: "error" as const })({
      summary: "The severity that fails the run.",
    }),
    "allow-empty": Flags.boolean({ summary: "Succeed even when nothing was compared." }),
    ...readFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Check);
    const workspace = await this.openWorkspace(flags);
    const set = flags.dir ? this.summaryFolder(flags.dir) : workspace.gather(await this.read(workspace));
    const { hosts, services } = workspace.config;
    const report = checkSummaries(set, { hosts, services, allowEmpty: flags["allow-empty"] });
    if (flags.json) this.emitJson(report, flags.output);
    else
      this.emit(
        [...report.findings, ...report.run].map(({ kind, description }) => `${kind}: ${description}`),
        flags.output,
      );
    process.exitCode = exitCodeOf(report, flags["fail-on"]);
  }
}
