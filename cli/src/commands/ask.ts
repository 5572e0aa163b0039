import { Args, Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import { answerLines, ask, QUESTION_FORMS, type SummarySet } from "@suss/workspace";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags, summariesFlag } from "../flags.js";
import { indent, paragraphs } from "../output/text.js";

const ITEMS_SHOWN = 10;

export default class Ask extends SussCommand {
  static override summary = "Answer a question about the code, such as what writes a table or what a route reaches.";
  static override examples = ['suss ask "what writes orders"', 'suss ask "why does POST /orders reach saveOrder"'];
  static override args = {
    question: Args.string({ description: "In quotes. Without one, the forms are listed.", ignoreStdin: true }),
    file: Args.string({ description: "A summary file. Without one, the project is read.", ignoreStdin: true }),
  };
  static override flags = {
    dir: summariesFlag,
    project: Flags.string({ default: ".", helpValue: "<dir>", summary: "Where the project's source is." }),
    all: Flags.boolean({ summary: `List every item, not the first ${ITEMS_SHOWN}.` }),
    json: Flags.boolean({ summary: "Write the answer as JSON." }),
    output: outputFlag,
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Ask);
    if (args.question === undefined) {
      return flags.json
        ? this.emitJson({ forms: QUESTION_FORMS.map(({ wording }) => wording) }, flags.output)
        : this.emit(formLines(), flags.output);
    }
    if (args.file !== undefined && flags.dir !== undefined) throw new UserError("Give a file or --dir, not both.");
    const workspace = await this.openWorkspace(flags, this.resolve(flags.project));
    const given = args.file ?? flags.dir;
    const load = async (): Promise<SummarySet> =>
      given === undefined ? workspace.gather(await this.read(workspace)) : this.summariesFrom(given);
    const { hosts, services } = workspace.config;
    const answer = await ask(args.question, load, { project: workspace.root, hosts, services });

    if (!("found" in answer && answer.found)) process.exitCode = 1;
    if (flags.json) this.emitJson(answer, flags.output);
    else if ("found" in answer) this.emit(answerLines(answer, flags.all ? undefined : ITEMS_SHOWN), flags.output);
    else this.note(paragraphs(["suss does not know this form of question."], formLines()));
  }
}

function formLines(): string[] {
  const width = Math.max(...QUESTION_FORMS.map(({ wording }) => wording.length)) + 2;
  return paragraphs(
    ["Ask one of these, in quotes:"],
    indent(
      QUESTION_FORMS.map(
        ({ wording, short, answer }) => `${wording.padEnd(width)}${answer}${short ? `  (${short})` : ""}`,
      ),
    ),
    [
      "B is a boundary: POST /orders, postgresql:orders, orders.status, DATABASE_URL.",
      "U is a function, file, file:line, folder, module or route. T is either.",
    ],
  );
}
