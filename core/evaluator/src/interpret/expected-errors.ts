// A handler that names one of the project's errors was written for a reason. If the code that it guards made a call that was
// not read, and was not seen to throw that error, the call is taken to throw it.
import type { Handler } from "@suss/syntax";
import { classesTestedIn } from "../library/outlines.js";
import { chance, extend, type Path } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { named } from "../values/make.js";
import { NEVER } from "../values/tests.js";
import { evaluate } from "./evaluate.js";
import { instanceOf } from "./instance-of.js";

/** Each error takes a part of the path on which some call fails. `otherwise` is the rest of that path. */
export function expectedErrors(
  run: Run,
  handlers: readonly Handler[],
  thrown: readonly Exit[],
  failed: Path,
): { errors: Exit[]; otherwise: Path } {
  const { unit, frame, path } = run;
  const errors: Exit[] = [];
  let otherwise = failed;
  // A wrapper around every handler names the errors of them all.
  if (!unit?.current || !frame.inFocus || (unit.segment.wrapper && unit.segment.isHandler))
    return { errors, otherwise };
  run.path = failed;
  const written = handlers.flatMap(({ classes, body }) => [
    ...classes,
    ...(unit.segment.wrapper ? [] : classesTestedIn(body)),
  ]);
  for (const cls of new Set(written.map((node) => evaluate(run, node)))) {
    if (cls.kind !== "class" || !cls.site || thrown.some(({ value }) => instanceOf(run, value, cls) !== NEVER))
      continue;
    const guess = chance(() => `a call that was not read throws ${cls.name}`);
    const value = Object.assign(named(run, cls.name), { type: () => cls, present: true });
    errors.push({
      type: "throw",
      value,
      path: extend(otherwise, guess, true),
      site: run.focusSite,
      segment: unit.segment,
    });
    otherwise = extend(otherwise, guess, false);
  }
  run.path = path;
  return { errors, otherwise };
}
