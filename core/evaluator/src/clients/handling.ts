// Ways of handling a status that leave no mark on a function's outputs and effects: an early exit from a callback,
// a throw into an empty catch, an assignment, or a value that depends on the status and is handed to other code.
import { and, type Bdd, meets, not, TRUE } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Run } from "../run.js";
import type { Val } from "../values/types.js";
import type { Watched } from "./response.js";

/** What a function did after it sent a request. */
export interface Reactions {
  /** Where it wrote `return` or `throw`. */
  readonly exits: Path[];
  /** For each value that it handed over, when each of its alternatives holds. */
  readonly handedOver: Bdd[][];
  /** When it assigned to something. */
  readonly assignments: Set<Bdd>;
}

const COMMON_SUCCESSES = [200, 201, 204];

export function noteHandedOver(run: Run, value: Val): void {
  const reactions = run.unit?.reactions;
  if (!reactions) return;
  if (value.kind === "test")
    reactions.handedOver.push([value.bdd, not(value.bdd)].map((bdd) => and(run.path.bdd, bdd)));
  if (value.kind !== "choice") return;
  let rest = run.path.bdd;
  const cases = value.options.map(({ path }) => {
    const own = and(rest, path.bdd);
    rest = and(rest, not(path.bdd));
    return own;
  });
  reactions.handedOver.push(cases);
}

/** Whether a path ends in a `return` or `throw` that was written for failures. */
export function exitsOnPurpose({ exits }: Reactions, watched: Watched, path: Path): boolean {
  const successes = COMMON_SUCCESSES.map((status) => withStatus(watched, status));
  return exits.some(({ bdd }) => meets(bdd, path.bdd) && successes.some((success) => !meets(bdd, success)));
}

/** Whether the status decides something that the function's conditions do not show. */
export function passesStatusOn({ handedOver, assignments }: Reactions, watched: Watched): boolean {
  if (watched.comparisons.size === 0) return watched.isStatusRead;
  const [success, failure] = [withStatus(watched, 200), withStatus(watched, 599)];
  const onlyFor = (bdd: Bdd, one: Bdd, other: Bdd): boolean => meets(bdd, one) && !meets(bdd, other);
  const doings = [...assignments, ...watched.textReads.map(({ bdd }) => bdd)];
  if (doings.some((bdd) => onlyFor(bdd, failure, success))) return true;
  return handedOver.some(
    (cases) =>
      cases.some((bdd) => onlyFor(bdd, success, failure)) && cases.some((bdd) => onlyFor(bdd, failure, success)),
  );
}

function withStatus({ comparisons }: Watched, status: number): Bdd {
  return [...comparisons.values()].reduce(
    (all, { test, holds }) => and(all, holds(status) ? test.bdd : not(test.bdd)),
    TRUE,
  );
}
