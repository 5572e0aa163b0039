import { dirFlag, nameArg, ScaffoldCommand } from "../../scaffold/command.js";

export default class NewContract extends ScaffoldCommand {
  static override summary = "Start a contract reader, which teaches suss one file format.";
  static override args = { name: nameArg };
  static override flags = { dir: dirFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(NewContract);
    this.create(flags.dir ?? `suss-contract-${args.name}`, {
      name: args.name,
      templates: ["contract"],
      links: ["@suss/extractor", "@suss/testing"],
    });
  }
}
