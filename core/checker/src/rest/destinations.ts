// Where a call goes is rarely written at the call. The calls that share a base URL settle it together: when most
// of them fit one service under one prefix, so do the rest.
import { groupBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import type { Endpoint } from "./endpoint.js";
import { lostBases } from "./lost-bases.js";
import { callsElsewhere, callsToOtherBases, callsToOwnPages, probesOfOtherPorts } from "./other-servers.js";
import { pathsBehindProxies } from "./own-proxies.js";
import { pathsBelowPages } from "./page-relative.js";
import type { RouteTable } from "./route-table.js";
import { configuredService, isForeign, isHidden } from "./services.js";
import {
  commonPrefixes,
  provenOrigins,
  servicesBelow,
  strippedPrefix,
  type Verdict,
  vote,
  withoutStart,
} from "./votes.js";

export interface Destination extends Verdict {
  foreign?: boolean;
  /** The service that the config names. No other may take the call. */
  configured?: string;
  /** The paths that the service may see, in the order to try them. */
  paths: string[];
}

export function destinationsOf(
  calls: readonly Endpoint[],
  table: RouteTable,
  options: CheckOptions,
): Map<Endpoint, Destination> {
  const destinations = new Map<Endpoint, Destination>();
  const open: Endpoint[] = [];
  const prefixes = commonPrefixes(table);
  const ownOrigins = provenOrigins(
    calls.filter(({ http }) => isForeign(http.origin, options)),
    table,
    prefixes,
  );
  for (const call of calls) {
    const { path } = call;
    const service = configuredService(call, options.services ?? []);
    if (service && path !== null) {
      const paths = [...new Set([path, path.slice(service.prefix.length) || "/"])];
      destinations.set(call, { configured: service.name, known: service.name, among: [service.name], paths });
    } else if (isForeign(call.http.origin, options) && !ownOrigins.has(call.http.origin))
      destinations.set(call, { foreign: true, paths: [] });
    else if (path === null) destinations.set(call, { paths: [] });
    else open.push(call);
  }
  const baseOf = ({ summary, http }: Endpoint): string => `${summary.location.workspace}::${http.origin ?? ""}`;
  const groups = [...groupBy(open, baseOf).values()];
  const proxied = pathsBehindProxies(groups, table);
  for (const group of groups) {
    const stripped = strippedPrefix(group, table);
    const asServed = (call: Endpoint): Endpoint => withoutStart(call, stripped);
    const { origin } = group[0].http;
    const mayLackPrefix = isHidden(origin) || ownOrigins.has(origin);
    const { prefix, ...services } = vote(group.map(asServed), table, mayLackPrefix ? prefixes : []);
    const bases = prefix || stripped ? undefined : lostBases(group, open, table);
    const proved = servicesBelow(bases, table);
    for (const call of group) {
      if (proxied.get(call) === null) {
        destinations.set(call, { paths: [] });
        continue;
      }
      const lost = bases?.get(call);
      if (lost) {
        const among = proved.get(lost.base);
        destinations.set(call, { likely: services.likely, among, paths: [lost.path, call.path ?? ""] });
        continue;
      }
      const paths = [proxied.get(call) ?? `${prefix}${asServed(call).path}`, call.path ?? ""];
      const below = pathsBelowPages(call, table);
      // Where the root has the path too, another page is only chosen for the name of the calling file.
      if (below.length === 1) paths.splice(paths[0] === call.path ? 0 : paths.length, 0, ...below);
      // With several pages to choose from, a path that is not served proves nothing.
      const doubt = below.length > 1 && { known: undefined, among: undefined };
      destinations.set(call, { ...services, ...doubt, paths: [...new Set(paths)] });
    }
    for (const call of callsToOtherBases(group, destinations, table))
      destinations.set(call, { paths: destinations.get(call)?.paths ?? [] });
    if (origin !== undefined)
      for (const call of callsElsewhere(group, destinations, table)) destinations.set(call, { paths: [] });
  }
  for (const call of callsToOwnPages(groups, destinations))
    destinations.set(call, { paths: destinations.get(call)?.paths ?? [] });
  for (const call of probesOfOtherPorts(groups, destinations)) destinations.set(call, { paths: [] });
  return destinations;
}
