// A client may be given its base path at run time, after it was built with none. Its calls then look like paths from
// the root, and only their fit shows where they go.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import type { RouteTable } from "./route-table.js";
import { isHidden, topBy } from "./services.js";

/** How many routes a file's calls must fit below one prefix, and what share of the calls. */
const PROOF = { routes: 5, share: 0.75 };

/** The prefix that the calls of a file lack, for the files of a group where they prove one. */
export function lostBases(group: readonly Endpoint[], table: RouteTable): Map<string, string> {
  const bases = new Map<string, string>();
  // If no call spells the prefix out, the server may just have moved, and that is worth reporting.
  const isInUse = (prefix: string): boolean =>
    group.some(({ path, http }) => isHidden(http.origin) || path?.startsWith(`${prefix}/`));
  for (const [file, calls] of groupBy(group, ({ summary }) => summary.location.file)) {
    const voters = uniqueBy(calls, ({ key }) => key).filter(({ path }) => fixedSegments(path ?? "").length > 0);
    const fits = (prefix: string): number => {
      const routes = voters.map(({ method, path }) =>
        table
          .covering(method, `${prefix}${path}`)
          .find((entry) => fixedSegments(entry.path).length > fixedSegments(prefix).length),
      );
      return new Set(routes.filter(Boolean)).size;
    };
    if (voters.length < PROOF.routes || fits("") * 2 > voters.length) continue;
    const [best, rival] = topBy(startsOf(table).filter(isInUse), fits);
    if (best && !rival && fits(best) >= Math.max(PROOF.routes, voters.length * PROOF.share)) bases.set(file, best);
  }
  return bases;
}

function startsOf({ entries }: RouteTable): string[] {
  const starts = entries.flatMap(({ path }) =>
    [/^\/[\w-]+(?=\/)/, /^(\/[\w-]+){2}(?=\/)/].flatMap((start) => start.exec(path)?.[0] ?? []),
  );
  return [...groupBy(starts, (start) => start)].flatMap(([start, { length }]) => (length >= PROOF.routes ? start : []));
}
