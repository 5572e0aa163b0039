// A helper that handles errors for many calls names every status that any of them can get.
import { groupBy } from "../collections.js";
import type { Endpoint } from "./endpoint.js";
import type { PairedCall } from "./pairing.js";
import { answersOf, includes } from "./responses.js";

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
