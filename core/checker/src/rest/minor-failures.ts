// Failures that a consumer does not handle, and that are only info.
import { isScript } from "../scripts.js";
import { type FieldRead, fieldName, lacks, mayLack } from "./bodies.js";
import { admits, type Consumer, statusNamed } from "./consumer.js";
import type { Test } from "./guards.js";
import { isFailure, type Response } from "./responses.js";
import { FLAGS } from "./returned-bodies.js";

/** A read whose question is too long for a URL is sent as a `POST`, to a path that says so. */
const ASKS = /[/_-](search|query|list|details|filter|find|lookup|stats|count|preview|suggest(ions)?)\/?$/i;

const OUTCOME = /^(state|status|type|level|category|severity)$/;

export function isInScript({ call }: Consumer): boolean {
  return isScript(call.summary.location.file);
}

export function isMinorFailure(consumer: Consumer, response: Response): boolean {
  if (!isFailure(response)) return false;
  return (
    isInScript(consumer) ||
    [isOptionalRead, leavesToHelper, showsOutcome].some((excuses) => excuses(consumer, response))
  );
}

/** Whether it passes on the failure's own word for how the request went, and its message, and reads nothing else. */
function showsOutcome({ ways }: Consumer, failure: Response): boolean {
  const reads = ways.flatMap((way) => (admits(way, failure) ? way.reads : []));
  const names = reads.map(({ path }) => fieldName(path));
  return (
    failure.body.type === "record" &&
    names.includes("message") &&
    names.some((name) => OUTCOME.test(name)) &&
    reads.every(({ path }) => !mayLack(failure.body, path))
  );
}

/**
 * Whether a read can do without its answer. It allows for a lost connection, and after a failure it either has a default
 * for each field, uses the body only if it is a list, or leaves things as they are, as it does then.
 */
function isOptionalRead({ call, ways }: Consumer, failure: Response): boolean {
  if (call.method !== "GET" && !(call.method === "POST" && ASKS.test(call.path ?? ""))) return false;
  const taken = ways.filter((way) => admits(way, failure));
  const reads = taken.flatMap((way) => way.reads.filter(({ path }) => path.length === 1));
  const asksStatus = ways.some(({ tests }) => tests.some(({ part }) => part.of !== "body"));
  const asksFlag = reads.some(
    ({ path, hasFallback }) => hasFallback && (FLAGS.includes(fieldName(path)) || lacks(failure.body, path)),
  );
  const skipsWork = asksFlag || (asksStatus && reads.length === 0);
  if (call.http.ignoresLostConnection && skipsWork && taken.length < ways.length) return true;
  const isParsed = call.http.catchesBadJson || failure.body.type === "record";
  if (isParsed && call.http.checksForList && failure.body.type !== "array") return true;
  const hasDefault = ({ path, hasFallback }: FieldRead): boolean => hasFallback && mayLack(failure.body, path);
  return call.http.catchesBadJson === true && reads.length > 0 && reads.every(hasDefault);
}

/** Whether only a helper that many calls share looks at the response, for a status of its own. */
function leavesToHelper({ call: { http }, ways }: Consumer, failure: Response): boolean {
  const isHelpers = (test: Test): boolean => statusNamed(test).some((status) => http.statusHelpers?.[status]);
  // The helper may also read the body of its own status.
  const others = ways.filter((way) => admits(way, failure));
  return (
    http.statusHelpers !== undefined &&
    ways.every(({ tests }) => tests.every((test) => test.part.of === "body" || isHelpers(test))) &&
    others.every(({ transition, tests }) => !transition.expectedInput && tests.every(isHelpers))
  );
}
