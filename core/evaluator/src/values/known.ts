import type { Bdd } from "../logic/bdd.js";
import type { Unknown, Val } from "./types.js";

/** What has been asked about one value, kept so that asking twice gives the same answer. */
export class Known {
  private static count = 0;
  readonly id = Known.count++;
  derived: Map<string, Unknown> | undefined;
  facts: Map<unknown, Bdd> | undefined;
  truth: Bdd | undefined;
  /** The runs on which it is true, or false, and equal to none of the constants asked about so far. */
  otherTrue: Bdd | undefined;
  otherFalse: Bdd | undefined;

  constructor(readonly about: Val) {}
}

const others = new WeakMap<Val, Known>();

export function knownOf(value: Val): Known {
  if (value.kind === "unknown") {
    // A copy of an unknown is another value.
    if (value.known?.about !== value) value.known = new Known(value);
    return value.known;
  }
  if (!others.has(value)) others.set(value, new Known(value));
  return others.get(value) as Known;
}
