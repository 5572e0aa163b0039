import path from "node:path";
import { Args, Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { type ContractRead, formatDuration, isWithin, relativeTo } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags } from "../flags.js";
import { counted } from "../output/text.js";

export default class Contract extends SussCommand {
  static override summary = "Turn a specification, schema or deployment manifest into summaries.";
  static override args = {
    source: Args.string({ required: true, description: "A file, a folder or a URL.", ignoreStdin: true }),
  };
  static override flags = {
    from: Flags.string({ required: true, helpValue: "<reader>", summary: "The format of the source." }),
    output: outputFlag,
    "allow-empty": Flags.boolean({ summary: "Succeed even when the source declares no boundary." }),
    "code-scope": Flags.string({
      multiple: true,
      multipleNonGreedy: true,
      helpValue: "<instance>=<dir>",
      summary: "Say which folder holds the code that a deployed unit runs.",
    }),
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Contract);
    const isUrl = /^https?:\/\//i.test(args.source);
    // A file elsewhere is labelled from its own folder, so that its summaries do not spell out this machine's paths.
    const isElsewhere = !isUrl && isWithin("..", relativeTo(this.cwd, args.source));
    const root = isElsewhere ? path.dirname(this.resolve(args.source)) : this.cwd;
    const file = isUrl ? args.source : relativeTo(root, this.resolve(args.source));
    const codeScope = flags["code-scope"] && Object.fromEntries(flags["code-scope"].map(parseScope));
    const read: ContractRead = {
      kind: "contract",
      from: flags.from,
      file,
      ...(codeScope && { options: { codeScope } }),
    };

    const [result] = await this.read(
      await this.openWorkspace({ ...flags, "no-cache": flags["no-cache"] || isElsewhere }, root),
      [read],
    );
    if (!result || result.failure !== undefined) {
      process.exitCode = 1;
      return;
    }
    if (result.count === 0 && !flags["allow-empty"]) {
      throw new UserError("declares no boundary. Pass --allow-empty to accept that.", { file });
    }
    this.emit(result.text, flags.output);
    if (!flags.output) return;
    this.note([
      `Wrote ${counted(result.count, "summary")} to ${flags.output} in ${formatDuration(performance.now())}.`,
    ]);
  }
}

function parseScope(scope: string): [instance: string, dir: string] {
  const [, instance, dir] = /^([^=]+)=(.+)$/.exec(scope) ?? [];
  if (instance && dir) return [instance, dir];
  throw new UserError(`--code-scope takes INSTANCE=DIR, but got ${scope}`);
}
