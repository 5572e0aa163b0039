import { Args } from "@oclif/core";
import { tuneEngine } from "@suss/workspace/engine";
import { SussCommand } from "../command.js";
import { readFlags } from "../flags.js";

export default class Mcp extends SussCommand {
  static override summary = "Serve the project to a coding agent, as an MCP server on stdin and stdout.";
  static override args = {
    root: Args.string({ default: ".", description: "The project's folder.", ignoreStdin: true }),
  };
  static override flags = { "cache-dir": readFlags["cache-dir"] };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Mcp);
    const { serveMcp } = await import("@suss/mcp");
    const cacheDir = flags["cache-dir"] && this.resolve(flags["cache-dir"]);
    tuneEngine();
    await serveMcp({ root: this.resolve(args.root), cacheDir });
  }
}
