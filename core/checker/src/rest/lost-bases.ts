// A client may be given its base path at run time, after it was built with none. Its calls then look like paths from
// the root, and only their fit shows where they go.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import type { RouteTable } from "./route-table.js";
import { isHidden, topBy } from "./services.js";

/** How many routes the calls must fit below one prefix, and what share of the calls. */
const PROOF = { routes: 5, share: 0.75, shareIfSettable: 0.5 };

/** The base that a call lacks, and its path below that. */
export interface LostBase {
  base: string;
  path: string;
}

/** For each call where the calls of its file, or else of its library, prove one. */
export function lostBases(
  group: readonly Endpoint[],
  all: readonly Endpoint[],
  table: RouteTable,
): Map<Endpoint, LostBase> {
  const bases = new Map<Endpoint, LostBase>();
  // If no call spells the prefix out, the server may just have moved, and that is worth reporting.
  const isSettable =
    isHidden(group[0]?.http.origin) || group.filter(({ http }) => http.optionalBase).length * 2 > group.length;
  const isInUse = (prefix: string): boolean => isSettable || all.some(({ path }) => path?.startsWith(`${prefix}/`));
  const byLibrary = groupBy(group, ({ binding }) => binding.recognition);
  const byFile = groupBy(group, ({ summary }) => summary.location.file);
  for (const calls of [...byLibrary.values(), ...byFile.values()]) {
    const voters = uniqueBy(calls, ({ key }) => key).filter(({ path }) => fixedSegments(path ?? "").length > 0);
    // A setting of `/api/v1` replaces a default of `/api`.
    const hasDefault = isSettable && voters.every(({ http, path }) => http.optionalBase && path?.startsWith("/api/"));
    const below = (prefix: string, { path }: Endpoint): string =>
      `${prefix}${hasDefault && prefix.startsWith("/api/") ? path?.replace(/^\/api/, "") : path}`;
    const fits = (prefix: string): number => {
      const routes = voters.map((call) =>
        table
          .covering(call.method, below(prefix, call))
          .find((entry) => fixedSegments(entry.path).length > fixedSegments(prefix).length),
      );
      return new Set(routes.filter(Boolean)).size;
    };
    if (voters.length < PROOF.routes || fits("") * 2 > voters.length) continue;
    // Calls to `/api/x` that fit `/api/v1/api/x` show a prefix that the server gives twice, and no base.
    const repeatsStart = (prefix: string): boolean =>
      !hasDefault && voters.every(({ path }) => fixedSegments(path ?? "")[0] === fixedSegments(prefix)[0]);
    const [best, rival] = topBy(
      startsOf(table).filter((start) => isInUse(start) && !repeatsStart(start)),
      fits,
    );
    if (
      best &&
      !rival &&
      fits(best) >= Math.max(PROOF.routes, voters.length * (isSettable ? PROOF.shareIfSettable : PROOF.share))
    )
      for (const call of calls) bases.set(call, { base: best, path: below(best, call) });
  }
  return bases;
}

function startsOf({ entries }: RouteTable): string[] {
  const starts = entries.flatMap(({ path }) =>
    [/^\/[\w-]+(?=\/)/, /^(\/[\w-]+){2}(?=\/)/].flatMap((start) => start.exec(path)?.[0] ?? []),
  );
  return [...groupBy(starts, (start) => start)].flatMap(([start, { length }]) => (length >= PROOF.routes ? start : []));
}
