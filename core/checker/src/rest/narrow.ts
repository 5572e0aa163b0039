// A route answers many kinds of request. Each comparison is about one kind, and leaves out the outcomes of the others.
import { type Predicate, readMetadata, type Transition } from "@suss/behavioral-ir";
import { refusesOtherSites } from "./doubts.js";
import type { Endpoint } from "./endpoint.js";
import { refusalsOutOfReach } from "./reach.js";
import { answersOf, isFailure, transitionsOf } from "./responses.js";
import { settle } from "./settle.js";

/** What stands for the tests that an abridged outcome leaves out. */
const EARLIER = "an earlier check ends it";

/** A route without the outcomes that its own tests keep for other methods or formats than the call's. */
export function forCall(provider: Endpoint, call: Endpoint): Endpoint {
  const { method, path } = call;
  const narrowed = provider.method === "*" && method !== "*" ? narrow(provider, "method", method) : provider;
  const route = path?.endsWith(".json") ? forJson(narrowed) : narrowed;
  // A call that throws on failure handles every refusal.
  if (route.role !== "route" || call.http.failureDelivery === "exception") return route;
  const refusals = transitionsOf(answersOf(route).responses.filter(isFailure));
  const unplaced = narrowed === provider ? [] : refusals.filter((each) => mayHideMethod(each, method));
  const outOfReach = [...refusalsOutOfReach(route, call, refusals), ...unplaced, ...refusals.filter(refusesOtherSites)];
  return outOfReach.length > 0 ? { ...route, outOfReach } : route;
}

/** A route without the outcomes that it keeps for requests of a page, or of any other format than JSON. */
export function forJson(provider: Endpoint): Endpoint {
  const route = narrow(provider, "format", "json");
  // A page is no answer to JSON, also where one branch offers no other format, or its condition is too large to decide.
  const isPage = ({ output, conditions }: Transition): boolean =>
    output.type === "response" &&
    output.body?.type === "text" &&
    ((output.statusCode?.type === "literal" && output.statusCode.value === 200 && conditions.length > 0) ||
      JSON.stringify(conditions).includes('"complexExpression"'));
  return route === provider ? route : keeping(route, (transition) => !isPage(transition));
}

/** The handler tells methods apart, and the test that says whose outcome this is may be among those left out. */
function mayHideMethod(transition: Transition, method: string): boolean {
  const { conditions } = transition;
  const [first] = conditions;
  const isAbridged =
    first?.type === "negation" && first.operand.type === "opaque" && first.operand.sourceText === EARLIER;
  if (!isAbridged || readMetadata(transition, "wrappers").from) return false;
  return !conditions.some((condition) => settle(condition, (test) => decide(test, "method", method)));
}

function narrow(provider: Endpoint, field: string, value: string): Endpoint {
  if (provider.role !== "route") return provider;
  return keeping(provider, ({ conditions }) =>
    conditions.every((condition) => settle(condition, (test) => decide(test, field, value)) !== false),
  );
}

function keeping(provider: Endpoint, keeps: (transition: Transition) => boolean): Endpoint {
  const { summary } = provider;
  const transitions = summary.transitions.filter(keeps);
  return transitions.length === summary.transitions.length
    ? provider
    : { ...provider, summary: { ...summary, transitions } };
}

function decide(predicate: Predicate, field: string, value: string): boolean | undefined {
  if (predicate.type !== "comparison") return undefined;
  const { left, op, right } = predicate;
  const isField = left.type === "input" && left.path.join() === field;
  if (!isField || right.type !== "literal" || (op !== "eq" && op !== "neq")) return undefined;
  return (right.value === value) === (op === "eq");
}
