import type { Effect, Transition, TypeShape } from "@suss/behavioral-ir";
import { type FieldRead, fieldName, fieldsRead, lacks, mayLack } from "./bodies.js";
import type { Endpoint } from "./endpoint.js";
import { decide, type Guard, guardOf, runTest, type Test, testsIn } from "./guards.js";
import { exactly, isSuccess, type Response } from "./responses.js";
import { isLeftToCallers, showsFailure } from "./returned-bodies.js";
import { asksVerdict, findsField, isComplaint, isMissedIn, marks, usesVerdict } from "./verdicts.js";

/** One way through a consumer. An effect that runs only for some responses is a way of its own. */
export interface Way {
  transition: Transition;
  guard: Guard;
  tests: Test[];
  effects: Effect[];
  reads: FieldRead[];
  /** It is one such effect. */
  isGated?: boolean;
}

export interface Consumer {
  call: Endpoint;
  ways: Way[];
  /** The statuses that a test names one by one. */
  named: Set<number>;
  /** The body fields that some test looks at, and their parents. */
  tested: Set<string>;
  /** The status goes somewhere that its use cannot be followed. */
  passesStatusOn: boolean;
}

const ANY_FAILURE: Response = { ...exactly(599), body: { type: "unknown" }, certain: false };
const ANY_SUCCESS: Response = { ...exactly(200), body: { type: "unknown" }, certain: false };

export function consumerOf(call: Endpoint): Consumer {
  const { transitions } = call.summary;
  const ways = transitions.flatMap((transition) => waysThrough(transition, call.http));
  const tests = ways.flatMap((way) => way.tests);
  const fields = tests.flatMap(({ part }) => (part.of === "body" ? [part.path] : []));
  return {
    call,
    ways,
    named: new Set(tests.flatMap(statusNamed)),
    tested: new Set(fields.flatMap((path) => path.map((_, end) => fieldName(path.slice(0, end + 1))))),
    passesStatusOn:
      call.http.statusPassedOn === true || tests.some(({ part, asks }) => part.of !== "body" && asks === "other"),
  };
}

function waysThrough(transition: Transition, http: Endpoint["http"]): Way[] {
  const guard = { all: transition.conditions.map((condition) => guardOf(condition, http)) };
  const bodies = [...new Set(["body", ...(http.bodyAccessors ?? [])])];
  const reads = bodies.flatMap((name) => fieldsRead(readsOf(transition, name) ?? { type: "unknown" }));
  const main: Way = { transition, guard, tests: testsIn(guard), effects: [], reads };
  const ways = [main];
  for (const effect of transition.effects) {
    const gates = ("preconditions" in effect && effect.preconditions?.map((gate) => guardOf(gate, http))) || [];
    const gated = { all: [guard, ...gates] };
    if (gates.flatMap(testsIn).length === 0) main.effects.push(effect);
    else ways.push({ transition, guard: gated, tests: testsIn(gated), effects: [effect], reads: [], isGated: true });
  }
  return ways;
}

function readsOf({ expectedInput }: Transition, part: string): TypeShape | undefined {
  return expectedInput?.type === "record" ? expectedInput.properties[part] : undefined;
}

export function statusNamed(test: Test): number[] {
  if (test.part.of !== "status" || test.asks !== "compare" || (test.op !== "eq" && test.op !== "neq")) return [];
  const status = Number(test.value);
  // A code of the application's own, such as "000203", may be compared with the same variable.
  return status >= 100 && status <= 599 && String(status) === String(test.value) ? [status] : [];
}

export function admits({ guard, tests }: Way, { min, max, body }: Response): boolean {
  if (tests.length === 0) return true;
  for (let status = min; status <= Math.min(max, 599); status++) if (decide(guard, status, body) !== false) return true;
  return false;
}

/** Whether the consumer does something about a failure that it would not do for a success. */
export function handlesFailure(consumer: Consumer, failure: Response, responses: readonly Response[]): boolean {
  if (consumer.call.http.failureDelivery === "exception" || consumer.passesStatusOn) return true;
  if ([...consumer.named].some((status) => status >= failure.min && status <= failure.max)) return true;
  const successes = responses.some(isSuccess) ? responses.filter(isSuccess) : [ANY_SUCCESS];
  const taken = consumer.ways.filter((way) => admits(way, failure));
  const breaks = (): boolean => taken.every((way) => way.isGated || breaksOn(way, failure));
  if (consumer.call.http.catchesBadJson && (isNotJson(failure) || breaks())) return true;
  if (testsStatusForAValue(consumer.ways) || usesVerdict(consumer, taken, failure)) return true;
  if (taken.some((way) => asksVerdict(way, failure, successes))) return true;
  if (consumer.call.http.noticesMissing?.some((field) => isMissedIn(field, failure, successes))) return true;
  if (isLeftToCallers(taken, failure, successes, responses)) return true;
  if (consumer.call.http.testedByCallers?.some((field) => showsFailure(field, failure, successes))) return true;
  if (taken.every((way) => way.transition.output.type === "throw")) return true;
  return taken.some((way) => {
    if (way.reads.some((read) => marks(read, failure, successes))) return true;
    const shared = successes.filter((success) => admits(way, success));
    if (shared.length === 0 && way.reads.some((read) => isComplaint(read, failure))) return true;
    const throws = way.transition.output.type === "throw";
    // Where the response may also be another call's, a test of its status seems to let every status through.
    if (throws && (shared.length < successes.length || way.tests.some(({ part }) => part.of !== "body"))) return true;
    const others = consumer.ways.filter((other) => other !== way && successes.some((each) => admits(other, each)));
    // In `if (ok && body) … else warn()`, a success with a wrong body is treated as a failure, and not the reverse.
    const isFallback = ({ isGated, tests }: Way): boolean =>
      isGated === true && tests.some(({ part }) => part.of === "body");
    const reacts =
      throws ||
      (shared.length === 0 && hasOwnRead(way, others)) ||
      hasOwnEffect(
        way,
        others.filter((other) => !isFallback(other)),
      );
    if (!reacts && way.transition.output.type === "void") return false;
    if (reacts && way.tests.some((test) => findsField(test, failure))) return true;
    return shared.every((success) => way.tests.some((test) => mayTellApart(test, failure, success, reacts)));
  });
}

function isNotJson({ body, transition }: Response): boolean {
  if (transition?.output.type === "response" && !transition.output.body) return true;
  return body.type === "text" || (body.type === "literal" && typeof body.value === "string");
}

/** Whether it reads below a field that the response lacks, or goes through its items, which throws. */
function breaksOn({ reads }: Way, { body }: Response): boolean {
  const isMissing = ({ path, hasFallback }: FieldRead): boolean => !hasFallback && mayLack(body, path);
  const hasReadBelow = ({ path }: FieldRead): boolean =>
    reads.some((other) => other.path.length > path.length && path.every((name, at) => name === other.path[at]));
  return reads.some((read) => isMissing(read) && (read.isList || hasReadBelow(read)));
}

/** When a test of the status changes no effect and no output, its result went into a value. */
function testsStatusForAValue(ways: readonly Way[]): boolean {
  const testsStatus = ways.some(({ tests }) => tests.some(({ part }) => part.of !== "body"));
  const doings = (): string[] =>
    ways.map(({ transition, effects }) => `${transition.output.type} ${effects.map(effectKey).sort()}`);
  return (
    testsStatus &&
    ways.every(({ tests }) => !tests.some((test) => statusNamed(test).length)) &&
    new Set(doings()).size === 1
  );
}

/** Whether the consumer ends without having done anything that is particular to this response. */
export function dropsSilently({ ways }: Consumer, response: Response): boolean {
  const others = ways.filter((way) => !admits(way, response));
  const forFailures = ways.filter((way) => admits(way, ANY_FAILURE));
  const isIdle = (way: Way): boolean =>
    way.transition.output.type === "void" &&
    !hasOwnEffect(way, others) &&
    !hasOwnRead(way, others) &&
    // The way of a named status may fall into this one, and then shares all that it reads.
    (forFailures.length === 0 || !hasOwnRead(way, forFailures));
  return ways.every((way) => others.includes(way) || isIdle(way));
}

/** As in `!res.ok && res.status !== 202`, a status may be named and then go the way of the others. */
export function treatsAlike(ways: readonly Way[], a: Response, b: Response): boolean {
  const doings = (response: Response): string =>
    JSON.stringify(
      ways
        .filter((way) => admits(way, response))
        .map(({ transition: { location, output }, effects, reads }) => [
          location,
          output,
          effects.map(effectKey),
          reads,
        ]),
    );
  return doings(a) === doings(b);
}

/** An effect that always runs on this way is its own, if on the others it runs only for some reason, such as another call's failure. */
function hasOwnEffect({ effects }: Way, others: readonly Way[]): boolean {
  const isConditional = (effect: Effect): boolean => "preconditions" in effect && Boolean(effect.preconditions?.length);
  const elsewhere = others.flatMap((other) => other.effects);
  const shared = new Set(elsewhere.map(effectKey));
  const certain = new Set(elsewhere.filter((effect) => !isConditional(effect)).map(effectKey));
  return effects.some((effect) => !(isConditional(effect) ? shared : certain).has(effectKey(effect)));
}

/** Two calls of one function are one effect, so what goes into them may be all that tells two ways apart. */
function hasOwnRead({ reads }: Way, others: readonly Way[]): boolean {
  const shared = new Set(others.flatMap((other) => other.reads.map(({ path }) => fieldName(path))));
  return reads.some(({ path }) => !shared.has(fieldName(path)));
}

const effectKeys = new WeakMap<Effect, string>();

function effectKey(effect: Effect): string {
  const key = effectKeys.get(effect) ?? JSON.stringify({ ...effect, preconditions: undefined, count: undefined });
  effectKeys.set(effect, key);
  return key;
}

/** A test of a field that only successes have tells them apart when the consumer reacts to its absence. */
function mayTellApart(test: Test, failure: Response, success: Response, reacts: boolean): boolean {
  if (test.part.of !== "body") return false;
  const onFailure = runTest(test, failure.min, failure.body);
  const onSuccess = runTest(test, success.min, success.body);
  if (onFailure !== undefined && onSuccess !== undefined) return onFailure !== onSuccess;
  if (!lacks(failure.body, test.part.path)) return true;
  return test.asks === "other" || (reacts && test.asks !== "compare");
}
