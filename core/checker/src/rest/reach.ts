// Which of a route's refusals one call cannot meet, going by what the call is known to send.
import { isOptionalShape, type Predicate, type Transition, type TypeShape, type ValueRef } from "@suss/behavioral-ir";
import { fieldOf, isNothing, variantsOf } from "./bodies.js";
import type { Endpoint } from "./endpoint.js";
import { settle } from "./settle.js";

/** What a request holds in one place: a value, nothing, or something that is not known any further. */
type Held = { readonly value: string | number | boolean } | "nothing" | "something";

/** No browser or proxy adds these by itself. */
const OWN_HEADER = /^(authorization|x-(?!forwarded|real-|request-id).+)$/;
const VALID = "the request is valid";
const FITS_SCHEMA = /^the (value|data) fits its schema$/;
const COMPLETE = "the query is complete";
/** The framework puts any fields of a body under this name. */
const WRAPPED = /^the request has \w+ parameters$/;
const PARAMETER = /^(?::(\w+)|\{(\w+)\}|<(?:\w+:)?(\w+)>)$/;

export function refusalsOutOfReach(provider: Endpoint, call: Endpoint, refusals: readonly Transition[]): Transition[] {
  const verdicts = refusals.map(({ conditions }) =>
    conditions.map((condition) =>
      settle(condition, (test) =>
        test.type === "opaque"
          ? validity(test.sourceText, provider, call)
          : decide(test, (value) => heldIn(value, provider, call)),
      ),
    ),
  );
  // A call that is always refused was more likely read in part, as when something else adds its credentials.
  if (verdicts.some((each) => each.at(-1) && !each.includes(false))) return [];
  return refusals.filter((_, at) => verdicts[at]?.includes(false));
}

/**
 * A request with no body and a fixed query is valid every time or never, and what is never valid is another finding.
 * An id in its path came from the server and so has the right type, which cannot be said of one of a few words.
 */
function validity(
  test: string,
  provider: Endpoint,
  { method, path, http: { sends, urlPartUnread } }: Endpoint,
): true | undefined {
  const { query, body } = sends ?? {};
  const { accepts } = provider.http;
  if (test === COMPLETE) return hasEveryField(query, accepts?.query) || undefined;
  if (WRAPPED.test(test)) return hasFields(body) || undefined;
  const hasNoBody = method === "GET" || (!accepts?.body && body !== undefined && isNothing(body));
  const isFixed =
    query?.type === "record"
      ? !query.spreads?.length && Object.values(query.properties).every(({ type }) => type === "literal")
      : query && isNothing(query);
  // A schema that code applies may be any part's, so it is passed only when the query is all that there is to check.
  if (FITS_SCHEMA.test(test)) return (hasNoBody && isFixed && accepts?.query && !path?.includes("{")) || undefined;
  const hasValidPath = !urlPartUnread && !(path?.includes("{") && takesWordInPath(provider));
  return (test === VALID && hasNoBody && hasValidPath && (isFixed || !accepts?.query)) || undefined;
}

function hasFields(shape: TypeShape | undefined): boolean {
  return shape?.type === "record" && Object.keys(shape.properties).length > 0;
}

function takesWordInPath({ summary }: Endpoint): boolean {
  return summary.inputs.some(
    (input) =>
      input.type === "parameter" &&
      input.role === "pathParams" &&
      variantsOf(input.shape ?? { type: "unknown" }).some(({ type }) => type === "literal"),
  );
}

function hasEveryField(sent: TypeShape | undefined, accepted: TypeShape | undefined): boolean {
  if (sent?.type !== "record" || accepted?.type !== "record") return false;
  const isSent = (name: string): boolean =>
    Object.hasOwn(sent.properties, name) && !isOptionalShape(fieldOf(sent, [name]));
  return Object.entries(accepted.properties).every(([name, shape]) => isOptionalShape(shape) || isSent(name));
}

function decide(test: Predicate, held: (value: ValueRef) => Held | undefined): boolean | undefined {
  if (test.type === "truthinessCheck" || test.type === "nullCheck") {
    const found = held(test.subject);
    // Whether an empty text or a zero counts depends on the language.
    if (!found || (typeof found === "object" && !found.value)) return undefined;
    return ((found === "nothing") === (test.type === "nullCheck")) !== test.negated;
  }
  if (test.type !== "comparison" || test.right.type !== "literal" || (test.op !== "eq" && test.op !== "neq"))
    return undefined;
  const found = held(test.left);
  if (!found || found === "something") return undefined;
  const { value } = test.right;
  return (found === "nothing" ? value === null : String(found.value) === String(value)) === (test.op === "eq");
}

function heldIn(value: ValueRef, provider: Endpoint, call: Endpoint): Held | undefined {
  if (value.type !== "input" || value.path.length !== 2) return undefined;
  const [part, name] = value.path as [string, string];
  const { sends = {} } = call.http;
  // Fields that are put under a name make that name present, whatever they hold.
  if ((part === "body" || part === "parameters") && sends.body && hasFields(fieldOf(sends.body, [name])))
    return "something";
  if (part === "params" || part === "parameters") return segmentFor(name, provider, call);
  if (part === "query") return fieldIn(sends.query, name);
  if (part === "headers" && OWN_HEADER.test(name.toLowerCase())) return fieldIn(sends.headers, name.toLowerCase());
  // A client should expect its body to be refused, so its values rule nothing out.
  return part === "body" && fieldIn(sends.body, name) === "nothing" ? "nothing" : undefined;
}

function fieldIn(sent: TypeShape | undefined, name: string): Held | undefined {
  if (!sent) return undefined;
  const [shape, another] = variantsOf(isNothing(sent) ? sent : fieldOf(sent, [name]));
  if (!shape || another) return undefined;
  return shape.type === "literal" ? { value: shape.value } : shape.type === "undefined" ? "nothing" : undefined;
}

/** Either path may lack a prefix of the other, so they are lined up from the end. */
function segmentFor(name: string, provider: Endpoint, call: Endpoint): Held | undefined {
  const [served, called] = [provider, call].map(({ path }) => (path ?? "").split("/").filter(Boolean).reverse());
  const at = served?.findIndex((segment) => PARAMETER.exec(segment)?.includes(name)) ?? -1;
  if (at < 0) return undefined;
  const isLinedUp = served?.slice(0, at).every((segment) => PARAMETER.test(segment) || /^[\w-]+$/.test(segment));
  const value = called?.[at] ?? "";
  return isLinedUp && /^[\w-]+$/.test(value) ? { value } : "something";
}
