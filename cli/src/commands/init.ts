import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline/promises";
import { Args, Flags } from "@oclif/core";
import { readText, writeAtomically } from "@suss/documents";
import { type InitPlan, planInit, type Workspace } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { readFlags } from "../flags.js";
import { configText, EMPTY_RULES, WORKFLOW, WORKFLOW_FILE, withReads } from "../init/files.js";
import { planLines } from "../init/plan-text.js";
import { problemLines } from "../output/diagnostics.js";
import { isTerminal } from "../output/text.js";

const CONFIG_FILE = "suss.json";

export default class Init extends SussCommand {
  static override summary = "Show what suss would read in a project, and write that down as suss.json.";
  static override args = { dir: Args.string({ description: "The project's folder.", ignoreStdin: true }) };
  static override flags = {
    plain: Flags.boolean({ exclusive: ["write"], summary: "Only print, and ask nothing." }),
    write: Flags.boolean({ summary: "Write suss.json without asking." }),
    overwrite: Flags.boolean({ dependsOn: ["write"], summary: "Replace the reads of an existing suss.json." }),
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Init);
    const workspace = await this.openWorkspace(flags, this.resolve(args.dir ?? "."));
    const plan = await planInit(workspace);
    this.note(problemLines(workspace.problems));
    this.emit(planLines(plan));
    if (plan.picked.length === 0 || flags.plain) return;
    if (flags.write) return this.#writeConfig(workspace, plan, flags.overwrite);
    if (process.stdin.isTTY && isTerminal(process.stdout) && !process.env.CI) await this.#converse(workspace, plan);
  }

  #writeConfig({ root, config, configFile }: Workspace, { picked }: InitPlan, overwrites: boolean): void {
    if (configFile && !overwrites) {
      this.emit(["", `Kept the existing ${configFile}. Pass --overwrite to replace its reads.`]);
      return;
    }
    const reads = picked.map(({ read }) => read);
    const earlier = configFile === CONFIG_FILE ? readText(path.join(root, configFile), configFile) : undefined;
    this.#create(root, CONFIG_FILE, earlier === undefined ? configText(config, reads) : withReads(earlier, reads));
  }

  async #converse(workspace: Workspace, plan: InitPlan): Promise<void> {
    const { root } = workspace;
    const isMissing = (...files: string[]): boolean => !files.some((file) => existsSync(path.join(root, file)));
    if (!workspace.configFile && (await confirm(`Write ${CONFIG_FILE}?`))) this.#writeConfig(workspace, plan, false);
    if (await confirm("Run a first check?")) await this.config.runCommand("check", ["--cwd", root]);
    process.exitCode = 0;
    const hasNoRules = isMissing(...["", ".yml", ".yaml", ".json"].map((extension) => `.sussignore${extension}`));
    if (hasNoRules && (await confirm("Write a .sussignore.yml for accepted findings?"))) {
      this.#create(root, ".sussignore.yml", EMPTY_RULES);
    }
    if (isMissing(WORKFLOW_FILE) && !isMissing(".git") && (await confirm("Write a workflow for pull requests?"))) {
      this.#create(root, WORKFLOW_FILE, WORKFLOW);
    }
  }

  #create(root: string, file: string, text: string): void {
    writeAtomically(path.join(root, file), text, file);
    this.emit(["", `Wrote ${file}.`]);
  }
}

/** Ctrl-C and Ctrl-D cancel the rest of `init`, which is not a failure. */
async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const cancel = (): never => process.exit(0);
  const answer = await terminal.once("close", cancel).question(`\n${question} [Y/n] `);
  terminal.off("close", cancel).close();
  return /^(y|yes|)$/i.test(answer.trim());
}
