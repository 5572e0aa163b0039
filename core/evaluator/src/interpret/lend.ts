import type { Writes } from "@suss/syntax";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { markOpen, write } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { isNothing, named } from "../values/make.js";
import { allowAbsence } from "../values/marks.js";
import type { Args, Fn, Obj } from "../values/types.js";
import { markEscaped, ONLY_READS } from "./unknown-calls.js";

const writesOf = new WeakMap<Fn["node"], Writes>();

/** A function that is not followed may have read all that it was given, added to it, and set its receiver's fields. */
export function lend(run: Run, fn: Fn, { name: callee, receiver, args, keywords, constructs }: Args): void {
  for (const arg of keywords ? [...args, ...keywords.values()] : args) {
    markEscaped(run, arg);
    if ((arg.kind !== "list" && arg.kind !== "object") || !isOwn(run, arg) || ONLY_READS.test(callee)) continue;
    markOpen(run, arg);
    if (arg.kind === "object") raiseFlags(run, arg);
  }
  // One that takes any number of values may pick the first that is there. Far from the request, any may test a field.
  if (run.unit?.tracing || fn.node.parameters.at(-1)?.kind === "rest")
    for (const arg of args.flatMap(alternatives)) allowAbsence(run, arg);
  if (run.unit && fn.frame.fn && fn.origin.isUnit) changeCaptured(run, fn);
  if (receiver?.kind !== "object" || !receiver.cls || receiver.central) return;
  if (isOwn(run, receiver) && (constructs || fn.owner)) markOpen(run, receiver);
  for (const [name, field] of receiver.fields) {
    const { value } = field;
    // Its first assignment is the one that gave it this value.
    const isSetAgain = run.project.scans.writes.countIn(fn.frame.module.file, name, true) > 1;
    if (value.kind === "list" && isOwn(run, value)) markOpen(run, value);
    else if (value.kind === "object" && isOwn(run, value)) raiseFlags(run, value);
    else if (isSetAgain && alternatives(value).every(({ kind }) => kind === "literal") && isOwn(run, field))
      write(run, field, named(run, name));
  }
}

/** A result that a caller prepares starts with `success: false`, which the project's code is there to change. */
function raiseFlags(run: Run, holder: Obj): void {
  if (!run.unit || holder.central) return;
  for (const [name, field] of holder.fields) {
    const isUnset = isNothing(field.value) || (field.value.kind === "literal" && field.value.value === false);
    if (isUnset && run.project.scans.writes.countFields(name, run.origin) > 0) write(run, field, named(run, name));
  }
}

/** A closure fills the collections around it, and assigns to the variables, that its text says it does. */
function changeCaptured(run: Run, fn: Fn): void {
  const source = sourceOf(fn);
  const writes = writesOf.get(fn.node) ?? run.project.adapter.scanWrites(source);
  writesOf.set(fn.node, writes);
  for (let scope = fn.scope; scope.parent; scope = scope.parent) {
    for (const [name, cell] of scope.all()) {
      const { value } = cell;
      const isFilled = writes.contents.includes(name) || writes.own.includes(`${name}.*`);
      if (isFilled && (value.kind === "list" || value.kind === "object") && isOwn(run, value)) markOpen(run, value);
      if (writes.own.includes(name) && value.kind === "literal" && isOwn(run, cell))
        write(run, cell, Object.assign(named(run, name), { initial: value }));
    }
  }
}

function isOwn(run: Run, { origin }: Pick<Obj, "origin">): boolean {
  return origin === run.origin || origin.isUnit;
}
