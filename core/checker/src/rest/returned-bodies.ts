// A function that returns the whole body leaves the verdict to its callers, which its summary does not show.
// That is a way of handling a failure only where the body is made to be asked whether it is one.
import type { TypeShape } from "@suss/behavioral-ir";
import { fieldOf, isNothing, lacks, literalAt, variantsOf } from "./bodies.js";
import type { Way } from "./consumer.js";
import type { Response } from "./responses.js";

const VERDICT = /^(success|ok|status|\w*[cC]ode|errno)$/;
/** The fields by which a body says whether the request succeeded. */
export const FLAGS = ["success", "ok"];
const MARK = /^(errors?|success|ok)$/;

/** `ways` are those that the failure takes. */
export function isLeftToCallers(
  ways: readonly Way[],
  failure: Response,
  successes: readonly Response[],
  responses: readonly Response[],
): boolean {
  if (failure.body.type !== "record" || !ways.some(returnsBody)) return false;
  // Such as the `{ error }` that the function itself gives for a lost connection, or a success's `error: null`.
  const own = ways.flatMap(({ transition: { output } }) => (output.type === "return" && output.value) || []);
  const alike = [...own, ...successes.map(({ body }) => body)].flatMap(variantsOf);
  if (own.flatMap(variantsOf).some((fallback) => passesFor(failure.body, fallback))) return true;
  // Callers that must ask `success` for the route's own failures also notice one that lacks it, such as a guard's.
  const isVerdict = (flag: string): boolean =>
    successes.every((each) => literalAt(each.body, [flag]) === true) &&
    responses.some((each) => literalAt(each.body, [flag]) === false);
  if (FLAGS.some((flag) => isVerdict(flag) && literalAt(failure.body, [flag]) !== true)) return true;
  return Object.entries(failure.body.properties).some(
    ([name, field]) =>
      (MARK.test(name) && alike.some((shape) => shape.type === "record" && Object.hasOwn(shape.properties, name))) ||
      (VERDICT.test(name) && successes.every(({ body }) => differs(field, fieldOf(body, [name])))),
  );
}

/** Whether a caller that tests this field of a returned body can tell the failure from a success. */
export function showsFailure(field: string, { body }: Response, successes: readonly Response[]): boolean {
  if (FLAGS.includes(field)) return true;
  const isAlike = (success: Response): boolean =>
    lacks(body, [field])
      ? lacks(success.body, [field])
      : body.type === "record" &&
        success.body.type === "record" &&
        !lacks(success.body, [field]) &&
        !differs(fieldOf(body, [field]), fieldOf(success.body, [field]));
  return MARK.test(field) ? !lacks(body, [field]) : !successes.some(isAlike);
}

/** A fallback such as `{ note: null }` or `{ success: false }` is told by its empty fields, which this body does not fill. */
function passesFor(body: TypeShape, fallback: TypeShape): boolean {
  const isEmpty = (shape: TypeShape): boolean =>
    isNothing(shape) || (shape.type === "literal" && shape.value === false);
  const fields = fallback.type === "record" && !fallback.spreads ? Object.entries(fallback.properties) : [];
  return fields.length > 0 && fields.every(([name, shape]) => isEmpty(shape) && isEmpty(fieldOf(body, [name])));
}

function returnsBody({ transition: { output, expectedInput } }: Way): boolean {
  const body = expectedInput?.type === "record" ? expectedInput.properties.body : undefined;
  const isHandedOn = body?.type === "unknown" || (body?.type === "record" && body.spreads !== undefined);
  return output.type === "return" && isHandedOn;
}

function differs(own: TypeShape, other: TypeShape): boolean {
  return (
    own.type === "literal" && variantsOf(other).every((each) => each.type === "literal" && each.value !== own.value)
  );
}
