import path from "node:path";
import { Flags } from "@oclif/core";
import { didYouMean, UserError } from "@suss/documents";
import { formatDocument, openApiDocuments } from "@suss/workspace";
import { SussCommand } from "../../command.js";
import { outputFlag, readFlags, summariesFlag } from "../../flags.js";
import { counted } from "../../output/text.js";

export default class ExportOpenApi extends SussCommand {
  static override summary = "Write an OpenAPI 3.1 document for each service, from its code.";
  static override description =
    "The service with the most routes goes to the output. With -o, each other one goes beside it, with its name before the extension. A file that ends in .yaml or .yml is YAML; all else is JSON.";
  static override flags = {
    dir: summariesFlag,
    service: Flags.string({ helpValue: "<name>", summary: "Write only this service." }),
    output: outputFlag,
    ...readFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(ExportOpenApi);
    const { summaries, run } = await this.summariesFrom(flags.dir, flags);
    const { config } = await this.openWorkspace(flags);
    this.note(run.map(({ description }) => description));
    const all = openApiDocuments(summaries, config);
    if (all.length === 0)
      throw new UserError("No route was found. Run suss extract --explain to see what each pack matched.");
    const names = all.map(({ service }) => service);
    const chosen = all.filter(({ service }) => (flags.service ?? service) === service);
    if (chosen.length === 0) {
      const advice = didYouMean(flags.service ?? "", names) || ` There are: ${names.join(", ")}.`;
      throw new UserError(`No service is called "${flags.service}".${advice}`);
    }

    const { output } = flags;
    const format = /\.ya?ml$/i.test(output ?? "") ? "yaml" : "json";
    for (const [index, { service, operations, document }] of chosen.entries()) {
      if (index > 0 && output === undefined) {
        this.note([`Left out ${service} (${counted(operations, "operation")}). Pass --service or -o to write it.`]);
        continue;
      }
      const file = output !== undefined && index > 0 ? beside(output, service) : output;
      this.emit(await formatDocument(document, format), file);
      if (file !== undefined) this.note([`Wrote ${counted(operations, "operation")} of ${service} to ${file}`]);
    }
  }
}

function beside(file: string, service: string): string {
  const { dir, name, ext } = path.parse(file);
  return path.join(dir, `${name}.${service.replace(/^@/, "").replace(/[^\w-]+/g, "-")}${ext}`);
}
