import { Command, Flags } from "@oclif/core";

export default class AcmeLibCommand extends Command {
  static summary = "Count the project's summaries by kind.";
  static flags = { cwd: Flags.string({ summary: "Run as if started in this folder." }) };

  async run() {
    const { flags } = await this.parse(AcmeLibCommand);
    // The running suss opens the workspace, so this package needs no copy of its own.
    const { successes } = await this.config.runHook("suss:workspace", { root: flags.cwd });
    /** @type {import("@suss/workspace").Workspace} */
    const workspace = successes[0].result;
    try {
      const counts = new Map();
      for (const { kind } of await workspace.extract()) counts.set(kind, (counts.get(kind) ?? 0) + 1);
      for (const [kind, count] of counts) this.log(`${count} ${kind}`);
    } finally {
      await workspace.close();
    }
  }
}
