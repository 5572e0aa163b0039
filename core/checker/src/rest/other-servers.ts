// Calls that fit a route by chance, and go to another server.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments, resourceOf } from "./endpoint.js";
import type { RouteTable } from "./route-table.js";
import { LEAST_PUBLIC_ROUTES, PROOF, type Verdict } from "./votes.js";

type Destinations = ReadonlyMap<Endpoint, Verdict & { paths: string[] }>;

const PROBE = /^\/(health\w*|status|ping|version|ready\w*|metrics)\/?$/;

/** Every server has a path such as `/health`. Where a service is proved to be at one port, another port is not its own. */
export function probesOfOtherPorts(groups: readonly Endpoint[][], destinations: Destinations): Endpoint[] {
  const hasPort = ({ http }: Endpoint): boolean => /:\d+$/.test(http.origin ?? "");
  const atPorts = groups.filter((group) => group.every(hasPort));
  const proved = new Set(atPorts.flat().flatMap((call) => destinations.get(call)?.known ?? []));
  const isProbe = (call: Endpoint): boolean => {
    const { likely, known } = destinations.get(call) ?? {};
    return likely !== undefined && known === undefined && proved.has(likely) && PROBE.test(call.path ?? "");
  };
  return atPorts.flat().filter(isProbe);
}

/** Code that reaches a service by its address, and never by a relative URL, sends those to the server of its own pages. */
export function callsToOwnPages(groups: readonly Endpoint[][], destinations: Destinations): Endpoint[] {
  const fits = (call: Endpoint): boolean => destinations.get(call)?.likely !== undefined;
  const addressing = groups.filter(
    (group) => group[0]?.http.origin && group.filter(fits).length >= LEAST_PUBLIC_ROUTES,
  );
  const workspaces = new Set(addressing.map(([call]) => call?.summary.location.workspace));
  const isRelative = ({ http, summary }: Endpoint): boolean =>
    !http.origin && workspaces.has(summary.location.workspace);
  return groups.filter((group) => group.every((call) => isRelative(call) && !fits(call))).flat();
}

/** Bases that were not read are judged together. One with a name of its own, and no resource of the project, is not among them. */
export function callsToOtherBases(
  group: readonly Endpoint[],
  destinations: Destinations,
  table: RouteTable,
): Endpoint[] {
  const named = group.filter(({ http }) => http.baseName);
  if (named.length === 0) return [];
  const resources = new Set(table.entries.flatMap(({ path }) => resourceOf(path) ?? []));
  const isOwn = (call: Endpoint): boolean =>
    (destinations.get(call)?.paths ?? []).some(
      (path) => resources.has(resourceOf(path) ?? "") || table.meeting("*", path).length > 0,
    );
  return [...groupBy(named, ({ http }) => http.baseName).values()].filter((calls) => !calls.some(isOwn)).flat();
}

/**
 * A server that talks to many other services calls a few paths, such as `/users`, that it also has. In such code a file's
 * calls are the server's own only with proof.
 */
export function callsElsewhere(group: readonly Endpoint[], destinations: Destinations, table: RouteTable): Endpoint[] {
  const codeOf = ({ summary: { location } }: Endpoint): string =>
    `${location.workspace} ${location.file.split(".").at(-1)}`;
  const servers = (call: Endpoint): Endpoint[] =>
    (destinations.get(call)?.paths ?? [])
      .flatMap((path) => table.covering(call.method, path))
      .flatMap(({ path, provider }) => (fixedSegments(path).length > 0 ? provider : []));
  const fitsOwnRoute = (call: Endpoint): boolean => servers(call).some((server) => codeOf(server) === codeOf(call));
  const tally = (calls: readonly Endpoint[], fits = fitsOwnRoute): { all: number; own: number } => {
    const voters = uniqueBy(calls, ({ key }) => key);
    return { all: voters.length, own: voters.filter(fits).length };
  };
  // The calls to one named host go to one service, so a few of them tell, and any fit speaks for the rest.
  const isNamed = group[0]?.http.origin !== "?";
  const { all, own } = isNamed ? tally(group, (call) => servers(call).length > 0) : tally(group);
  const isChance = !isNamed && own === 1 && all >= PROOF.calls;
  const isMostlyElsewhere = all >= (isNamed ? PROOF.calls + 1 : LEAST_PUBLIC_ROUTES) && own <= all * (1 - PROOF.share);
  if (!isChance && !isMostlyElsewhere) return [];
  return [...groupBy(group, ({ summary }) => summary.location.file).values()].flatMap((calls) => {
    const inFile = tally(calls);
    return inFile.own >= Math.max(PROOF.calls, inFile.all * PROOF.share) ? [] : calls.filter(fitsOwnRoute);
  });
}
