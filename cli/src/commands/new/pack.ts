import { Flags } from "@oclif/core";
import { LANGUAGES } from "@suss/workspace";
import { dirFlag, nameArg, ScaffoldCommand } from "../../scaffold/command.js";

export default class NewPack extends ScaffoldCommand {
  static override summary = "Start a pack, which teaches suss one library.";
  static override args = { name: nameArg };
  static override flags = {
    kind: Flags.string({
      options: ["provider", "client", "effect"],
      default: "provider",
      summary: "Whether the library serves routes, sends requests, or reaches a store or queue.",
    }),
    lang: Flags.string({ options: LANGUAGES, default: LANGUAGES[0], summary: "The library's language." }),
    dir: dirFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(NewPack);
    this.create(flags.dir ?? `suss-pack-${args.name}`, {
      name: args.name,
      templates: ["pack/common", `pack/${flags.kind}-${flags.lang}`],
      links: ["@suss/extractor", "@suss/testing"],
      language: flags.lang,
    });
  }
}
