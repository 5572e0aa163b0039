// A helper that adds a prefix only where the base lacks it gives each call two URLs, and one of them is never sent.
import { groupBy } from "../collections.js";
import type { PairedCall } from "./pairing.js";

const PREFIX = /^(\/(api|v\d+))+$/;

/** Leaves out each URL with no route that differs by a prefix from one of the same call that has a route. */
export function withoutSpareUrls(calls: readonly PairedCall[]): PairedCall[] {
  const placeOf = ({ call: { method, summary } }: PairedCall): string =>
    `${method} ${summary.location.workspace} ${summary.location.file}:${summary.location.range.start}`;
  const served = groupBy(
    calls.filter(({ call, exact }) => call.http.urlChoices && exact.length > 0),
    placeOf,
  );
  const isSpare = (each: PairedCall): boolean =>
    each.call.http.urlChoices !== undefined &&
    each.exact.length + each.possible.length + each.tied.length === 0 &&
    served.get(placeOf(each))?.some(({ call }) => differByPrefix(call.path ?? "", each.call.path ?? "")) === true;
  return calls.filter((each) => !isSpare(each));
}

function differByPrefix(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return longer.endsWith(shorter) && PREFIX.test(longer.slice(0, -shorter.length));
}
