import { ancestorsOf } from "../interpret/ancestry.js";
import { classOf } from "../interpret/declared-types.js";
import { instanceOf, libraryClassesOf } from "../interpret/instance-of.js";
import type { Run } from "../run.js";
import { replyOf } from "../units/responses.js";
import { compare } from "../values/compare.js";
import { literal } from "../values/make.js";
import type { Test, Val } from "../values/types.js";
import type { Placed } from "./flatten.js";

/** Whether a handler for a class or a status takes an error. */
export function catches(run: Run, caught: Val, error: Val): Test {
  if (caught.kind !== "literal") return instanceOf(run, error, caught);
  const status = replyOf(run, error)?.status ?? 500;
  return compare(
    run,
    "eq",
    typeof status === "number" ? literal(status) : (status as Val),
    literal(Number(caught.value)),
  );
}

/** Handlers for a status, then those for the error's classes from the nearest to the farthest, then the rest. */
export function closestFirst(run: Run, catchers: readonly Placed[], error: Val): Placed[] {
  const cls = classOf(error);
  const lineage = [...(cls ? ancestorsOf(cls) : []), ...libraryClassesOf(run, error)];
  const distanceOf = (caught: Val): number => {
    // The handler of 500 gets an error with no status only when no other handler does.
    if (caught.kind === "literal") return replyOf(run, error) ? -1 : lineage.length + 1;
    const position = lineage.indexOf(caught.kind === "unknown" ? (caught.access?.text ?? caught) : caught);
    return position < 0 ? lineage.length : position;
  };
  const distance = ({ step }: Placed): number =>
    Math.min(lineage.length + 1, ...(step.catches ?? []).map((caught) => distanceOf(caught as Val)));
  return catchers.toSorted((a, b) => distance(a) - distance(b));
}
