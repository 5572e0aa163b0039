// A helper that adds a prefix only where the base lacks it gives each call two URLs, and one of them is never sent.
import { groupBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import type { PairedCall } from "./pairing.js";

const PREFIX = /^(\/(api|v\d+))+$/;

/**
 * Leaves out each URL with no route that differs by a prefix from one of the same call that has a route. Where neither
 * has one, the shorter stands for both.
 */
export function withoutSpareUrls(calls: readonly PairedCall[]): PairedCall[] {
  const placeOf = ({ call: { method, summary } }: PairedCall): string =>
    `${method} ${summary.location.workspace} ${summary.location.file}:${summary.location.range.start}`;
  const choices = groupBy(
    calls.filter(({ call }) => call.http.urlChoices),
    placeOf,
  );
  const hasNoRoute = ({ exact, possible, tied }: PairedCall): boolean =>
    exact.length + possible.length + tied.length === 0;
  // A key keeps the path as it is written, before a proxy rewrites it.
  const standsFor = (other: PairedCall, { path, key }: Endpoint): boolean => {
    if (other.exact.length > 0) return differByPrefix(other.call.path ?? "", path ?? "");
    const written = other.call.key.slice(other.call.key.indexOf("/"));
    return hasNoRoute(other) && fixedSegments(written).length > 2 && key !== other.call.key && key.endsWith(written);
  };
  const isSpare = (each: PairedCall): boolean =>
    each.call.http.urlChoices !== undefined &&
    hasNoRoute(each) &&
    choices.get(placeOf(each))?.some((other) => standsFor(other, each.call)) === true;
  return calls.filter((each) => !isSpare(each));
}

function differByPrefix(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return longer.endsWith(shorter) && PREFIX.test(longer.slice(0, -shorter.length));
}
