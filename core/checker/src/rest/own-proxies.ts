// An application that can manage other copies of itself sends its calls through a route such as `/nodes/{id}/*`. What
// answers them is the route that the rest of the path names.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import { type Entry, isCatchAll, type RouteTable } from "./route-table.js";

/** How many distinct calls must fit the application's own routes behind a catch-all, and what share of its calls. */
const PROOF = { calls: 10, share: 0.75 };

/** A call that only a catch-all takes, with the path that it would have behind it. */
interface Caught {
  call: Endpoint;
  proxy: string;
  path: string | undefined;
}

/**
 * The path that each call has behind such a route, once the calls of one client prove it a proxy. It is null for a call
 * with a host of its own that nothing behind the proxy serves, since that call is meant for another server.
 */
export function pathsBehindProxies(clients: readonly Endpoint[][], table: RouteTable): Map<Endpoint, string | null> {
  const groups = clients.flatMap((calls) => [...groupBy(caughtCalls(calls, table), ({ proxy }) => proxy).values()]);
  const proofs = groups.filter(provesProxy).flat();
  const proxies = new Set(proofs.map(({ proxy }) => proxy));
  const ownOrigins = new Set(proofs.map(({ call }) => call.http.origin));
  const isElsewhere = ({ http }: Endpoint): boolean => Boolean(http.origin) && !ownOrigins.has(http.origin);
  const known = groups.flat().filter(({ call, proxy, path }) => proxies.has(proxy) && (path || isElsewhere(call)));
  return new Map(known.map(({ call, path }) => [call, path ?? null]));
}

function caughtCalls(calls: readonly Endpoint[], table: RouteTable): Caught[] {
  return calls.flatMap((call) => {
    const covering = table.covering(call.method, call.path ?? "").filter(({ path }) => fixedSegments(path).length > 0);
    const [proxy] = covering;
    return proxy && covering.every(({ path }) => isCatchAll(path))
      ? { call, proxy: proxy.path, path: behind(call, proxy, table) }
      : [];
  });
}

function provesProxy(group: readonly Caught[]): boolean {
  const voters = uniqueBy(group, ({ call }) => call.key);
  return voters.filter(({ path }) => path).length >= Math.max(PROOF.calls, voters.length * PROOF.share);
}

/** The proxy may put its own first segment, such as `/api`, back in front. */
function behind({ method, path }: Endpoint, proxy: Entry, table: RouteTable): string | undefined {
  const segments = (path ?? "").split("/");
  const rest = `/${segments.slice(proxy.path.split("/").length - 1).join("/")}`;
  const isServed = (each: string): boolean => table.covering(method, each).some((entry) => !isCatchAll(entry.path));
  return [rest, `/${segments[1]}${rest}`].find(isServed);
}
