import { Args, Flags, type Interfaces } from "@oclif/core";
import { diffSummaries } from "@suss/checker";
import { UserError } from "@suss/documents";
import { checkSummaries, diffLines } from "@suss/workspace";
import { readChangedFiles } from "../changed-files.js";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags } from "../flags.js";
import { flowLines, flowOf, parseRequest } from "../inspect/flow.js";
import { unitLines } from "../inspect/units.js";
import { paintFor, plain } from "../output/text.js";
import { pairingLines } from "../report/pairing.js";

const chain = Flags.custom<number | "full">({
  async parse(input) {
    if (input === "full") return input;
    if (/^\d+$/.test(input)) return Number(input);
    throw new UserError(`expected a number or "full", but got ${input}`);
  },
});

type InspectFlags = Interfaces.InferredFlags<typeof Inspect.flags>;

export default class Inspect extends SussCommand {
  static override summary = "Show what suss read: each unit with its branches, effects and gaps.";
  static override args = {
    file: Args.string({ description: "A summary file. Without one, the project is read.", ignoreStdin: true }),
    after: Args.string({ description: "With --diff, the later file or folder.", ignoreStdin: true }),
  };
  static override flags = {
    dir: Flags.string({
      helpValue: "<dir>",
      summary: "List the paired and unpaired boundaries of a folder of summaries.",
    }),
    types: Flags.boolean({ summary: "Write out named types, and the type of each field." }),
    diff: Flags.boolean({ exclusive: ["dir", "types"], summary: "Compare two summary files, or two folders of them." }),
    flow: Flags.string({
      exclusive: ["diff", "types"],
      helpValue: "<request>",
      summary: 'Follow a request such as "GET /orders/7" through the declared routing to its handler.',
    }),
    entry: Flags.string({ dependsOn: ["flow"], helpValue: "<node>", summary: "Enter the routing here." }),
    scope: Flags.string({ dependsOn: ["flow"], helpValue: "<file>", summary: "Use the routing of this document." }),
    json: Flags.boolean({ summary: "With --diff or --flow, write JSON." }),
    "changed-files": Flags.string({
      dependsOn: ["diff"],
      helpValue: "<file>",
      summary: "Put the files that this one lists last.",
    }),
    budget: Flags.integer({ dependsOn: ["diff"], min: 1, helpValue: "<chars>", summary: "Write at most this much." }),
    chain: chain({
      dependsOn: ["diff"],
      helpValue: "<n|full>",
      summary: "How many calls to show on the way to an effect.",
    }),
    output: outputFlag,
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Inspect);
    if (flags.diff) return this.#diff(args.file, args.after, flags);
    if (args.after !== undefined) throw new UserError("Give one file, or pass --diff to compare two.");
    if (args.file !== undefined && flags.dir !== undefined) throw new UserError("Give a file or --dir, not both.");
    if (flags.flow !== undefined) return this.#flow(flags.flow, args.file ?? flags.dir, flags);
    if (flags.json) throw new UserError("--json needs --diff or --flow. For summaries as JSON, run suss extract.");
    if (flags.dir !== undefined) {
      const { hosts, services } = (await this.openWorkspace(flags)).config;
      const report = checkSummaries(this.summaryFolder(flags.dir), { hosts, services });
      return this.emit(pairingLines(report, true), flags.output);
    }
    const summaries = this.requireSummaries(await this.summariesFrom(args.file, flags));
    const paint = flags.output === undefined ? paintFor(process.stdout) : plain;
    this.emit(unitLines(summaries, { paint, expandsTypes: flags.types }), flags.output);
  }

  async #flow(typed: string, source: string | undefined, flags: InspectFlags): Promise<void> {
    const request = parseRequest(typed);
    const { summaries, run } = await this.summariesFrom(source, flags);
    this.note(run.map(({ description }) => `Warning: ${description}`));
    if (summaries.length === 0) throw new UserError("There are no summaries to follow the request through.");
    const flow = flowOf(summaries, request, flags);
    if (flags.json) return this.emitJson({ request, ...flow }, flags.output);
    this.emit(flowLines(request, flow), flags.output);
  }

  async #diff(before: string | undefined, after: string | undefined, flags: InspectFlags): Promise<void> {
    if (before === undefined || after === undefined) {
      throw new UserError("--diff takes two summary files or two folders: the earlier, then the later.");
    }
    const [earlier, later] = [await this.summariesFrom(before), await this.summariesFrom(after)];
    this.note([...earlier.run, ...later.run].map(({ description }) => `Warning: ${description}`));
    const diff = diffSummaries(earlier.summaries, later.summaries);
    if (flags.json) return this.emitJson(diff, flags.output);
    const changedFiles = readChangedFiles(this.cwd, flags["changed-files"]);
    this.emit(diffLines(diff, { changedFiles, budget: flags.budget, chain: flags.chain }), flags.output);
  }
}
