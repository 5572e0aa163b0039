// An application that can manage other copies of itself sends its calls through a route such as `/nodes/{id}/*`. What
// answers them is the route that the rest of the path names.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import { type Entry, isCatchAll, type RouteTable } from "./route-table.js";

/** How many distinct calls must fit the application's own routes behind a catch-all, and what share of its calls. */
const PROOF = { calls: 10, share: 0.75 };

/** The path that each call has behind such a route. */
export function pathsBehindProxies(calls: readonly Endpoint[], table: RouteTable): Map<Endpoint, string> {
  const proxied = calls.flatMap((call) => {
    const covering = table.covering(call.method, call.path ?? "").filter(({ path }) => fixedSegments(path).length > 0);
    const [proxy] = covering;
    return proxy && covering.every(({ path }) => isCatchAll(path))
      ? { call, proxy, path: behind(call, proxy, table) }
      : [];
  });
  const proven = [...groupBy(proxied, ({ proxy }) => proxy.path).values()].filter((group) => {
    const voters = uniqueBy(group, ({ call }) => call.key);
    return voters.filter(({ path }) => path).length >= Math.max(PROOF.calls, voters.length * PROOF.share);
  });
  return new Map(proven.flat().flatMap(({ call, path }) => (path ? [[call, path]] : [])));
}

/** The proxy may put its own first segment, such as `/api`, back in front. */
function behind({ method, path }: Endpoint, proxy: Entry, table: RouteTable): string | undefined {
  const segments = (path ?? "").split("/");
  const rest = `/${segments.slice(proxy.path.split("/").length - 1).join("/")}`;
  const isServed = (each: string): boolean => table.covering(method, each).some((entry) => !isCatchAll(entry.path));
  return [rest, `/${segments[1]}${rest}`].find(isServed);
}
