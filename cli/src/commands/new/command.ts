import { dirFlag, nameArg, ScaffoldCommand } from "../../scaffold/command.js";

export default class NewCommand extends ScaffoldCommand {
  static override summary = "Start a plugin that adds a command to suss.";
  static override args = { name: nameArg };
  static override flags = { dir: dirFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(NewCommand);
    this.create(flags.dir ?? `suss-plugin-${args.name}`, {
      name: args.name,
      templates: ["command"],
      links: ["@suss/cli", "@suss/workspace"],
    });
  }
}
