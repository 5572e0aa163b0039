import { Flags } from "@oclif/core";
import { listPlugins, type PluginStatus } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { readFlags } from "../flags.js";
import { paragraphs, printable, section } from "../output/text.js";

export default class Packs extends SussCommand {
  static override summary = "List the installed packs and readers, and why each is on or off here.";
  static override flags = {
    json: Flags.boolean({ summary: "Write the list as JSON." }),
    "cache-dir": readFlags["cache-dir"],
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Packs);
    const workspace = await this.openWorkspace(flags);
    const packs = listPlugins(workspace);
    const { rejected } = workspace.plugins;
    if (flags.json) return this.emitJson({ packs, rejected });

    const width = Math.max(...packs.map(({ name }) => name.length));
    const row = ({ name, language, origin, version, reason, ...plugin }: PluginStatus): string => {
      const source = origin === "built-in" ? "" : ` [${origin}: ${plugin.package} ${version}]`;
      return `${name.padEnd(width)}  ${(language ?? plugin.kind).padEnd(10)}  ${reason}${source}`;
    };
    const lines = paragraphs(
      section("On:", packs.filter(({ on }) => on).map(row)),
      section("Off:", packs.filter(({ on }) => !on).map(row)),
      section(
        "Cannot be used:",
        rejected.map((plugin) => `${plugin.package}: ${plugin.reason}`),
      ),
      ["Those with no [source] are built in."],
    );
    this.emit(lines.map(printable));
  }
}
