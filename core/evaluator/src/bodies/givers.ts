// Notes, while bodies are traced, what the code gives to the functions that send their argument.
import type { Frame } from "../frame.js";
import { ownField, unknownMember } from "../interpret/members.js";
import { lineAt } from "../project/places.js";
import type { Run } from "../run.js";
import type { Args, Val } from "../values/types.js";
import { argumentPart, type Intake, sourceOfBody, writtenBody } from "./intakes.js";
import type { Use } from "./uses.js";

export class Givers {
  /** What each call gives. */
  readonly uses: Use[] = [];
  /** The arguments that are only handed on, so that the traced function's own callers write the body. */
  readonly intakes: Intake[] = [];
  private running: { readonly args: readonly Val[]; readonly at: string | undefined } | undefined;

  constructor(
    private readonly run: Run,
    private readonly added: ReadonlySet<string>,
  ) {}

  /** Runs the traced function, or the one at a field of its result, on arguments that are not known. */
  probe(args: readonly Val[], at: string | undefined, call: () => Val): Val {
    this.running = { args, at };
    const result = call();
    this.running = undefined;
    return result;
  }

  note({ call, position, path, added }: Intake, { args }: Args): void {
    const { run, running } = this;
    const argument = args[position];
    const part = path.reduce((holder, name) => holder && fieldOf(run, holder, name), argument);
    const source = part && sourceOfBody(run, part);
    const handedOn = running && source && argumentPart(source, running.args);
    const allAdded = [...added, ...(handedOn?.added ?? []), ...this.added];
    if (handedOn) this.intakes.push({ ...handedOn, call, added: allAdded, at: running.at });
    // No code of the project's made this call.
    if (!run.frame.fn) return;
    const body = writtenBody(run, source, allAdded);
    const { module, at } = writerOf(run.frame, [argument, source]);
    this.uses.push([call, { body, file: module.file, line: lineAt(module, at?.start ?? 0) }]);
  }
}

function fieldOf(run: Run, holder: Val, name: string): Val | undefined {
  return holder.kind === "unknown" ? unknownMember(run, holder, name) : ownField(run, holder, name);
}

/** The innermost function that was not itself given one of these values, alone or in a record. */
function writerOf(frame: Frame, values: readonly (Val | undefined)[]): Frame {
  const holds = (arg: Val): boolean =>
    values.includes(arg) ||
    (arg.kind === "object" && [...arg.fields.values()].some(({ value }) => values.includes(value)));
  return frame.caller?.fn && frame.call?.args.some(holds) ? writerOf(frame.caller, values) : frame;
}
