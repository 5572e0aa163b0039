import type { Swap } from "../journal.js";
import type { Bdd } from "../logic/bdd.js";
import type { Origin } from "../project/origin.js";
import type { SmallMap } from "./small-map.js";
import type { Unknown, Val } from "./types.js";

/** What has been asked about one value, kept so that asking twice gives the same answer. */
export class Known {
  private static count = 0;
  readonly id = Known.count++;
  derived: SmallMap<string, Unknown> | undefined;
  facts: SmallMap<unknown, Bdd> | undefined;
  truth: Bdd | undefined;
  /** The runs on which it is true, or false, and equal to none of the constants asked about so far. */
  otherTrue: Bdd | undefined;
  otherFalse: Bdd | undefined;
  /** The unit or step whose journal can put these facts back. */
  changedBy: Origin | undefined;

  /** Gives what exchanges the facts with those of now. */
  saved(): Swap {
    let other = learntOf(this);
    return () => {
      const current = learntOf(this);
      ({ truth: this.truth, otherTrue: this.otherTrue, otherFalse: this.otherFalse } = other);
      ({ facts: this.facts, changedBy: this.changedBy } = other);
      other = current;
    };
  }
}

export function knownOf(value: Val): Known {
  value.known ??= new Known();
  return value.known;
}

function learntOf({ truth, otherTrue, otherFalse, facts, changedBy }: Known): Omit<Known, "id" | "derived" | "saved"> {
  return { truth, otherTrue, otherFalse, facts, changedBy };
}
