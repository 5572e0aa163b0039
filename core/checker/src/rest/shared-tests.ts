// A helper that handles errors for many calls names every status that any of them can get.
import { groupBy } from "../collections.js";
import type { Finding } from "../finding.js";
import type { Endpoint } from "./endpoint.js";
import type { PairedCall } from "./pairing.js";
import { answersOf, includes, isFailure, transitionsOf } from "./responses.js";

/** A helper for this many routes is written for HTTP at large, and says nothing about any one of them. */
const ROUTES_OF_A_GENERAL_HELPER = 5;
/** So is one in another file that names this many failures. */
const FAILURES_OF_A_GENERAL_HELPER = 4;

/** Gives the statuses that a call's helpers name, and that some call which shares the helper may get. */
export function statusesNeededElsewhere(calls: readonly PairedCall[]): (call: Endpoint) => number[] {
  const needed = new Set(
    calls.flatMap(({ call, exact }) =>
      testsOf(call)
        .filter(({ status }) => exact.length === 0 || exact.some((provider) => maySend(provider, status)))
        .map(({ key }) => key),
    ),
  );
  const uses = calls.flatMap(({ call }) => testsOf(call).map((test) => ({ ...test, route: call.key })));
  for (const [key, group] of groupBy(uses, (use) => use.key)) {
    // Any helper is right not to parse the body of a 204.
    const least = group[0].status === 204 ? 1 : ROUTES_OF_A_GENERAL_HELPER;
    if (new Set(group.map(({ route }) => route)).size >= least) needed.add(key);
  }
  return (call) =>
    testsOf(call).flatMap(({ key, status }) => (needed.has(key) || wordsFailures(call, status) ? status : []));
}

/** Gives whether another request of a call's function may end up in the same `catch`. */
export function catchSharers(calls: readonly PairedCall[]): (call: Endpoint) => boolean {
  const throwing = calls.map(({ call }) => call).filter(({ http }) => http.failureDelivery === "exception");
  const byFunction = groupBy(throwing, ({ summary: { location } }) => `${location.file}:${location.range.start}`);
  const sharers = new Set([...byFunction.values()].filter(({ length }) => length > 1).flat());
  return (call) => sharers.has(call);
}

/** Whether a finding is about a field that is read of a failure. */
export function misreadsFailure({ kind, provider: { transitionId } }: Finding, provider: Endpoint): boolean {
  const failures = kind === "misreadProviderResponse" ? answersOf(provider).responses.filter(isFailure) : [];
  return transitionsOf(failures).some(({ id }) => id === transitionId);
}

function wordsFailures({ http: { statusHelpers = {} }, summary }: Endpoint, status: number): boolean {
  const helper = statusHelpers[status] ?? "";
  const named = Object.entries(statusHelpers).filter(([each, other]) => other === helper && Number(each) >= 400);
  return named.length >= FAILURES_OF_A_GENERAL_HELPER && !summary.location.file.endsWith(helper.replace(/::.*/, ""));
}

function testsOf({ http }: Endpoint): { status: number; key: string }[] {
  return Object.entries(http.statusHelpers ?? {}).map(([status, helper]) => ({
    status: Number(status),
    key: `${helper} ${status}`,
  }));
}

function maySend(provider: Endpoint, status: number): boolean {
  const { responses, complete } = answersOf(provider);
  return !complete || responses.some((response) => includes(response, status));
}
