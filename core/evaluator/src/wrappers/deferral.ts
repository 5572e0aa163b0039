// A wrapper's template runs to its end without the handler. Where it calls the stand-in, two paths go on: one with a
// token for the handler's response, and one with a token for its error, which notes each `catch` that it meets.

import type { Frame } from "../frame.js";
import { raise } from "../interpret/errors.js";
import { branch } from "../interpret/flow.js";
import { promise } from "../interpret/promises.js";
import { type Bdd, FALSE, fresh } from "../logic/bdd.js";
import { Guard, type Path } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { named, native } from "../values/make.js";
import { noteUnreadCode } from "../values/own-failures.js";
import type { Args, Fn, Unknown, Val } from "../values/types.js";

export type Recover = (error: Val, thrown?: Exit) => Val | undefined;

/** One call to the handler that is left for each route to make. */
export class Deferral {
  /** The paths on which the tokens set out. */
  failing!: Path;
  succeeding!: Path;
  /** The runs on which the wrapper gave the response back as it was. */
  returned: Bdd = FALSE;
  /** Nothing before it ran code that was not read. */
  isSelfContained = false;
  readonly catches: { readonly frame: Frame; readonly recover: Recover }[] = [];

  constructor(
    readonly frame: Frame,
    readonly call: Args,
    readonly response: Unknown,
    readonly error: Unknown,
    /** How many effects the unit had before it. */
    readonly effects: number,
  ) {}
}

export function standInFor(run: Run, handler: Fn, deferrals: Deferral[]): Val {
  const defer = (call: Args): Val => {
    const token = (name: string): Unknown => Object.assign(named(run, name), { present: true });
    const effects = run.unit?.effects.length ?? 0;
    const deferral = new Deferral(run.frame.with(), call, token("the handler's response"), token("error"), effects);
    deferrals.push(deferral);
    deferral.isSelfContained = run.semantics.ownFailures !== undefined && !run.unit?.ranUnreadCode;
    noteUnreadCode(run);
    const fail = (): Val => {
      deferral.failing = run.path;
      return raise(run, deferral.error);
    };
    const succeed = (): Val => {
      deferral.succeeding = run.path;
      return deferral.response;
    };
    return branch(run, new Guard(fresh(), () => []), fail, succeed);
  };
  return native(run, "handler", (call) => (handler.node.async ? promise(run, () => defer(call)) : defer(call)));
}

/** Notes a `catch` for the tokens among the errors, which then go on. Gives the other errors. */
export function passTokens(run: Run, errors: readonly Exit[], recover: Recover): Exit[] {
  const deferrals = run.unit?.deferrals ?? [];
  return errors.filter((exit) => {
    const deferral = deferrals.find(({ error }) => error === exit.value);
    if (!deferral) return true;
    deferral.catches.push({ frame: run.frame.with(), recover });
    run.exits.push(exit);
    return false;
  });
}
