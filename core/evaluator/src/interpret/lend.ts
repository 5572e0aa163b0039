import type { Run } from "../run.js";
import { markOpen, write } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { named } from "../values/make.js";
import type { Args, Fn, Obj } from "../values/types.js";
import { markEscaped, ONLY_READS } from "./unknown-calls.js";

/** A function that is not followed may have read all that it was given, added to it, and set its receiver's fields. */
export function lend(run: Run, fn: Fn, { name: callee, receiver, args, keywords, constructs }: Args): void {
  for (const arg of keywords ? [...args, ...keywords.values()] : args) {
    markEscaped(run, arg);
    if ((arg.kind === "list" || arg.kind === "object") && isOwn(run, arg) && !ONLY_READS.test(callee))
      markOpen(run, arg);
  }
  if (receiver?.kind !== "object" || !receiver.cls || receiver.central) return;
  if (isOwn(run, receiver) && (constructs || fn.owner)) markOpen(run, receiver);
  for (const [name, field] of receiver.fields) {
    const { value } = field;
    // Its first assignment is the one that gave it this value.
    const isSetAgain = run.project.scans.writes.countIn(fn.frame.module.file, name, true) > 1;
    if (value.kind === "list" && isOwn(run, value)) markOpen(run, value);
    else if (isSetAgain && alternatives(value).every(({ kind }) => kind === "literal") && isOwn(run, field))
      write(run, field, named(run, name));
  }
}

function isOwn(run: Run, { origin }: Pick<Obj, "origin">): boolean {
  return origin === run.origin || origin.isUnit;
}
