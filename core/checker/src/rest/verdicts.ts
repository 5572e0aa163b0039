// Ways in which a consumer tells a failure by its body, without a look at the status.
import type { TypeShape } from "@suss/behavioral-ir";
import {
  type FieldRead,
  fieldName,
  fieldOf,
  ITEMS,
  isNothing,
  lacks,
  literalAt,
  mayLack,
  variantsOf,
} from "./bodies.js";
import type { Consumer, Way } from "./consumer.js";
import { runTest, type Test } from "./guards.js";
import type { Response } from "./responses.js";
import { FLAGS } from "./returned-bodies.js";

const COMPLAINT = /^(errors?|message|detail)$/;

/** An `error`, or a `success` that is false, marks a failure, even if some successes have it too. */
export function findsField(test: Test, { min, body }: Response): boolean {
  if (test.part.of !== "body") return false;
  const field = fieldName(test.part.path);
  const holds = runTest(test, min, body);
  return /^errors?$/.test(field) ? holds === true : FLAGS.includes(field) && holds === false;
}

/**
 * The body's verdict is read, and decides no branch that the summary shows. It goes into the result, as in
 * `return { saved: data.success }`, or is tested in a helper that sends the request.
 */
export function usesVerdict({ tested }: Consumer, ways: readonly Way[], { body }: Response): boolean {
  const isItsError = (field: string): boolean =>
    /^errors?$/.test(field) && body.type === "record" && Object.hasOwn(body.properties, field);
  const fields = ways.flatMap(({ reads }) => reads.map(({ path }) => fieldName(path)));
  return fields.some((field) => !tested.has(field) && (FLAGS.includes(field) || isItsError(field)));
}

/** Whether a failure is without a field, or is not the list, that some success has. */
export function isMissedIn(field: string, { body }: Response, successes: readonly Response[]): boolean {
  if (field === ITEMS) return body.type !== "array";
  const isEmpty = mayLack(body, [field]) || literalAt(body, [field]) === false;
  return isEmpty && !successes.every((each) => lacks(each.body, [field]));
}

/** A route that says yes or no in a field of its successes is asked that field, and a failure then reads as a no. */
export function asksVerdict({ reads }: Way, failure: Response, successes: readonly Response[]): boolean {
  const unguarded = reads.filter(({ path, hasFallback }) => path.length === 1 && !hasFallback);
  return reads.some(({ path, hasFallback }) => {
    if (!hasFallback || path.length > 1 || !successes.some((each) => literalAt(each.body, path) === true)) return false;
    const isNo = (each: Response): boolean =>
      literalAt(each.body, path) === false && unguarded.every((read) => lacks(each.body, read.path));
    return successes.some(isNo) && (literalAt(failure.body, path) === false || lacks(failure.body, path));
  });
}

/** Whether a read that allows for the field's absence is of a field that may be the failure's alone. */
export function marks({ path, hasFallback }: FieldRead, failure: Response, successes: readonly Response[]): boolean {
  if (!hasFallback || path.length > 1 || lacks(failure.body, path)) return false;
  const isFailures = failure.body.type === "record" && Object.hasOwn(failure.body.properties, path[0] ?? "");
  // As in `{ user: null }`, which is there to be tested.
  if (isFailures && fieldOf(failure.body, path).type === "null") return true;
  const isUnsure = (body: TypeShape): boolean =>
    variantsOf(fieldOf(body, path)).every((shape) => shape.type === "unknown" || isNothing(shape));
  // A route may send some of its failures with a 200.
  const complains = (body: TypeShape): boolean => COMPLAINT.test(fieldName(path)) && Boolean(literalAt(body, path));
  return successes.every(({ body }) => lacks(body, path) || (isFailures && (isUnsure(body) || complains(body))));
}

/** Whether a read looks for what a failure says about itself. */
export function isComplaint({ path, hasFallback }: FieldRead, { body }: Response): boolean {
  return hasFallback && COMPLAINT.test(fieldName(path)) && body.type === "record" && !lacks(body, path);
}
