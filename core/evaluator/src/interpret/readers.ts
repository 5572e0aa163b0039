// Where a call with no arguments is a read, code calls `current_user` as freely as it would name a variable. Asking
// again gives the first answer, while the fields that it came from are unchanged. That saves the steps, and keeps a
// user who was found from going missing in the next filter.

import { type Bdd, implies } from "../logic/bdd.js";
import { askingController } from "../routes/class-questions.js";
import type { Run } from "../run.js";
import { alternatives, narrow } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Args, Cell, Fn, Val } from "../values/types.js";
import { callFunction } from "./calls.js";
import { asOneInstance } from "./side-results.js";

interface Field {
  readonly holder: { fields?: Map<string, Cell> };
  readonly name: string;
}

interface Answer {
  readonly receiver: Val;
  readonly value: Val;
  /** The paths on which the call returned. */
  readonly returned: Bdd;
  readonly fields: readonly (Field & { readonly value: Val | undefined })[];
}

/** The answers of one unit. */
export class Readers {
  /** The fields that the running readers have read or written. Undefined stands for any other state. */
  readonly touched: (Field | undefined)[] = [];
  running = 0;

  constructor(readonly answers = new Map<Fn["node"], readonly Answer[]>()) {}

  copy(): Readers {
    return new Readers(new Map(this.answers));
  }

  touch(holder?: Field["holder"], name = ""): void {
    if (this.running > 0) this.touched.push(holder && { holder, name });
  }
}

export function readOnce(run: Run, fn: Fn, call: Args): Val {
  const readers = run.unit?.readers;
  const { receiver } = call;
  const isBare = call.args.length === 0 && !call.keywords && !call.block && !call.constructs;
  if (!readers || !receiver || !isBare || !fn.node.ownSelf) return callFunction(run, fn, call);

  const answers = readers.answers.get(fn.node) ?? [];
  const known = answers.findLast((answer) => answer.receiver === receiver && stillHolds(run, answer));
  if (known) {
    for (const { holder, name } of known.fields) readers.touch(holder, name);
    return narrow(run, known.value);
  }

  const mark = readers.touched.length;
  const { unit } = run;
  const follow = (): Val => callFunction(run, fn, call);
  const isShared = unit?.questions && receiver === unit.controller;
  const given = whileRunning(readers, isShared ? () => askingController(run, unit, call, follow) : follow);
  const found = [...new Set(alternatives(given))].filter((each) => !isNothing(each));
  const value = (found.length > 1 && asOneInstance(run, found, call)) || given;
  const touched = readers.running > 0 ? readers.touched.slice(mark) : readers.touched.splice(0);
  const isMutable = alternatives(value).some(({ kind }) => kind === "list" || kind === "object");
  // A later step that took a remembered answer would not ask what this one asked about its route.
  if (isMutable || (isShared && value.kind === "literal") || !touched.every((field) => field !== undefined))
    return value;
  const fields = distinct(touched).map(({ holder, name }) => ({
    holder,
    name,
    value: holder.fields?.get(name)?.value,
  }));
  readers.answers.set(fn.node, [...answers, { receiver, value, returned: run.path.bdd, fields }]);
  return value;
}

function stillHolds(run: Run, { fields, returned }: Answer): boolean {
  const isUnchanged = fields.every(({ holder, name, value }) => holder.fields?.get(name)?.value === value);
  return isUnchanged && implies(run.path.bdd, returned);
}

function whileRunning(readers: Readers, body: () => Val): Val {
  readers.running++;
  try {
    return body();
  } finally {
    readers.running--;
  }
}

function distinct(fields: readonly Field[]): Field[] {
  const seen = new Map<Field["holder"], Set<string>>();
  return fields.filter(({ holder, name }) => {
    const names = seen.get(holder) ?? new Set();
    const isNew = !names.has(name);
    seen.set(holder, names.add(name));
    return isNew;
  });
}
