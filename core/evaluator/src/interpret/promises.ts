// Async code runs at once. A promise keeps the errors that it met, and awaiting it raises them on their own paths.

import { DEAD, onAny, type Path } from "../logic/path.js";
import { EMPTY } from "../logic/union.js";
import type { Exit, Run } from "../run.js";
import { alternatives, choice, narrow } from "../values/choice.js";
import { native, unknown } from "../values/make.js";
import type { Option, Prom, Val } from "../values/types.js";
import { raise } from "./errors.js";
import { type Arm, branch, branchOnOption, leave, split, takeExits } from "./flow.js";

export function promise(run: Run, body: Arm): Val {
  const start = run.path;
  if (start === DEAD) return run.nothing;
  const mark = run.exits.length;
  const { unit } = run;
  const [from, sentBefore, outer] = [unit?.outcomes.length ?? 0, unit?.sent ?? EMPTY, unit?.awaitedAnswers];
  const value = awaited(run, body() ?? run.nothing);
  const errors = takeExits(run, mark, ({ type }) => type === "throw");
  const paths = { start, fulfilled: run.path };
  run.path = start;
  const made = settled(run, value, errors, errors.length > 0 ? paths : undefined);
  const inner = unit?.awaitedAnswers === outer ? undefined : unit?.awaitedAnswers;
  const to = unit?.outcomes.length ?? 0;
  if (inner?.to === from) made.answers = { ...inner, to };
  else if (to > from) made.answers = { from, to, sentBefore };
  return made;
}

export function deferred(run: Run, body: (resolve: Val, reject: Val) => void): Val {
  const start = run.path;
  const results: Option[] = [];
  const errors: Exit[] = [];
  const done: Path[] = [];
  const settleWith = (outcome: (value: Val) => Val): Val =>
    native(run, "settle", ({ args: [value = run.nothing] }) =>
      branch(run, onAny(run.path, [...done]), undefined, () => {
        const { path } = run;
        const mark = run.exits.length;
        const result = outcome(value);
        if (!run.isDead) results.push({ path: run.path, value: result });
        errors.push(...takeExits(run, mark, ({ type }) => type === "throw"));
        done.push(path);
        run.path = path;
        return undefined;
      }),
    );
  const mark = run.exits.length;
  body(
    settleWith((value) => awaited(run, value)),
    settleWith((error) => raise(run, error)),
  );
  errors.push(...takeExits(run, mark, ({ type }) => type === "throw"));
  run.path = start;
  return settled(run, results.length > 0 ? choice(run, results) : unknown(run), errors);
}

export function awaited(run: Run, value: Val): Val {
  if (value.kind === "choice") {
    const isPending = alternatives(value).some(({ kind }) => kind === "promise");
    return isPending ? split(run, value, (each) => awaited(run, each)) : value;
  }
  if (value.kind !== "promise") return value;
  value.consumed = true;
  if (value.answers && run.unit) run.unit.awaitedAnswers = value.answers;
  const { paths } = value;
  const isAtOnce = paths?.start === run.path;
  for (const error of value.errors) {
    const site = error.segment === run.unit?.segment ? error.site : undefined;
    const thrown = { ...error, site: site ?? run.focusSite };
    if (isAtOnce) run.exits.push(thrown);
    else branchOnOption(run, error.path, () => leave(run, thrown));
  }
  if (paths && (isAtOnce || paths.fulfilled === DEAD)) run.path = paths.fulfilled;
  return narrow(run, value.value);
}

function settled(run: Run, value: Val, errors: readonly Exit[], paths?: Prom["paths"]): Prom {
  const made: Prom = { kind: "promise", value, errors, paths, consumed: false, answers: undefined };
  if (errors.length > 0) run.unit?.promises.push(made);
  return made;
}
