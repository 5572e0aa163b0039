// Where a call goes is rarely written at the call. The calls that share a base URL settle it together: when most
// of them fit one service under one prefix, so do the rest.
import { groupBy, uniqueBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import { type LostBase, lostBases } from "./lost-bases.js";
import { pathsBehindProxies } from "./own-proxies.js";
import { pathsBelowPages } from "./page-relative.js";
import type { Entry, RouteTable } from "./route-table.js";
import { configuredService, isForeign, isHidden, topBy } from "./services.js";

export interface Destination {
  foreign?: boolean;
  /** The service that the config names. No other may take the call. */
  configured?: string;
  /** The service that the calls with this base URL fit best. */
  likely?: string;
  /** So many of them fit it that a path close to one of its routes is a mistake, even if it is not known. */
  isWellUsed?: boolean;
  /** The service that the call is known to go to. */
  known?: string;
  /** It goes to one of these services, so that a path which they all lack is a mistake. */
  among?: string[];
  /** The paths that the service may see, in the order to try them. */
  paths: string[];
}

/** A base URL is known to be a service's when this many of its distinct calls fit, and this share of them. */
const PROOF = { calls: 3, share: 0.75 };
/** `?` stands for any number of unrelated base URLs. */
const PROOF_OF_UNREAD_BASE = { calls: 10, share: 0.9 };
const MAX_PREFIXES = 8;
const VERSIONED = /\/(api|v\d+)$/;
const PROBE = /^\/(health\w*|status|ping|version|ready\w*|metrics)\/?$/;
const LEAST_STRIPPED = 5;
/** A public host needs more proof, since two services may well share a few paths. */
const LEAST_PUBLIC_ROUTES = 10;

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
    if (origin !== undefined)
      for (const call of callsElsewhere(group, destinations, table)) destinations.set(call, { paths: [] });
  }
  for (const call of callsToOwnPages(groups, destinations))
    destinations.set(call, { paths: destinations.get(call)?.paths ?? [] });
  for (const call of probesOfOtherPorts(groups, destinations)) destinations.set(call, { paths: [] });
  return destinations;
}

/** For each base that is only inferred, the services that it leads to. That takes the proof of a base that was not read. */
function servicesBelow(
  bases: ReadonlyMap<Endpoint, LostBase> | undefined,
  table: RouteTable,
): Map<string, Destination["among"]> {
  const votes = [...groupBy([...(bases ?? [])], ([, { base }]) => base)].map(([base, calls]) => {
    const voters = calls.map(([call, { path }]) => ({ ...call, path, http: { origin: "?" } }));
    return [base, vote(voters, table, []).among] as const;
  });
  return new Map(votes);
}

/** Every server has a path such as `/health`. Where a service is proved to be at one port, another port is not its own. */
function probesOfOtherPorts(
  groups: readonly Endpoint[][],
  destinations: ReadonlyMap<Endpoint, Destination>,
): Endpoint[] {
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
function callsToOwnPages(groups: readonly Endpoint[][], destinations: ReadonlyMap<Endpoint, Destination>): Endpoint[] {
  const fits = (call: Endpoint): boolean => destinations.get(call)?.likely !== undefined;
  const addressing = groups.filter(
    (group) => group[0]?.http.origin && group.filter(fits).length >= LEAST_PUBLIC_ROUTES,
  );
  const workspaces = new Set(addressing.map(([call]) => call?.summary.location.workspace));
  const isRelative = ({ http, summary }: Endpoint): boolean =>
    !http.origin && workspaces.has(summary.location.workspace);
  return groups.filter((group) => group.every((call) => isRelative(call) && !fits(call))).flat();
}

/**
 * A server that talks to many other services calls a few paths, such as `/users`, that it also has. In such code a file's
 * calls are the server's own only with proof.
 */
function callsElsewhere(
  group: readonly Endpoint[],
  destinations: ReadonlyMap<Endpoint, Destination>,
  table: RouteTable,
): Endpoint[] {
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

/** The public hosts that must be the project's own, since nearly all calls to them fit its routes, or those below a prefix. */
function provenOrigins(calls: readonly Endpoint[], table: RouteTable, prefixes: string[]): Set<string | undefined> {
  const fitBelow = (prefix: string, voters: readonly Endpoint[]): boolean => {
    const isNamed = ({ provider, path }: Entry): boolean =>
      provider.role === "route" && fixedSegments(path).length > fixedSegments(prefix).length;
    const routes = voters.flatMap(
      ({ method, path }) => table.covering(method, prefix + (path ?? "")).find(isNamed) ?? [],
    );
    // A call with a hole, as in `/{kind}/details`, may be meant for several routes.
    const fitting = voters.filter(({ method, path }) => table.meeting(method, prefix + (path ?? "")).some(isNamed));
    return new Set(routes).size >= LEAST_PUBLIC_ROUTES && fitting.length >= voters.length * PROOF.share;
  };
  const proven = [...groupBy(calls, ({ http }) => http.origin ?? "")].filter(([, group]) => {
    const voters = uniqueBy(group, ({ key }) => key);
    if (voters.length < LEAST_PUBLIC_ROUTES) return false;
    const stripped = strippedPrefix(voters, table);
    const asServed = voters.map((call) => withoutStart(call, stripped));
    return ["", ...prefixes].some((prefix) => fitBelow(prefix, asServed));
  });
  return new Set(proven.map(([origin]) => origin));
}

/** A start such as `/api` that a proxy must take off, since most calls fit a route only without it. */
function strippedPrefix(group: readonly Endpoint[], table: RouteTable): string | undefined {
  const fits = (method: string, path: string): boolean =>
    table
      .covering(method, path)
      .some((entry) => entry.provider.role === "route" && fixedSegments(entry.path)[0] === fixedSegments(path)[0]);
  const voters = uniqueBy(group, ({ key }) => key);
  const votes = voters.flatMap(({ method, path }) => {
    if (!path || fits(method, path)) return [];
    const starts = [/^\/[\w-]+(?=\/\w)/, /^\/[\w-]+\/[\w-]+(?=\/\w)/].flatMap((start) => start.exec(path)?.[0] ?? []);
    return starts.find((start) => fits(method, path.slice(start.length))) ?? [];
  });
  const [winner] = [...groupBy(votes, (start) => start)].filter(
    ([, { length }]) => length >= LEAST_STRIPPED && length * 2 > voters.length,
  );
  return winner?.[0];
}

function withoutStart(call: Endpoint, start: string | undefined): Endpoint {
  return start && call.path?.startsWith(`${start}/`) ? { ...call, path: call.path.slice(start.length) } : call;
}

function vote(
  group: readonly Endpoint[],
  table: RouteTable,
  prefixes: string[],
): Pick<Destination, "likely" | "known" | "among" | "isWellUsed"> & { prefix: string } {
  const origin = group[0]?.http.origin;
  const voters = uniqueBy(group, ({ key }) => key).filter(({ path }) => fixedSegments(path ?? "").length > 0);
  const tallies = ["", ...prefixes].flatMap((prefix) => {
    const votes = voters.flatMap(({ method, path }) => {
      const fitting = table.covering(method, `${prefix}${path}`);
      const named = fitting.filter((entry) => fixedSegments(entry.path).length > fixedSegments(prefix).length);
      return [...new Set(named.map(({ service }) => service))];
    });
    return [...groupBy(votes, (service) => service)]
      .map(([service, { length: count }]) => ({ service, prefix, count }))
      .filter(({ count }) => prefix === "" || (count > 1 && count * 2 > voters.length));
  });
  const best = topBy(tallies, ({ count }) => count);
  const [winner, runnerUp] = best;
  const likely = runnerUp ? undefined : winner?.service;
  const prefix = likely && winner ? winner.prefix : "";
  const services = [...table.byService.keys()];
  if (!origin && services.length === 1) return { prefix, likely, known: services[0], among: services };
  const { calls, share } = origin === "?" ? PROOF_OF_UNREAD_BASE : PROOF;
  const count = winner?.count ?? 0;
  const isWellUsed = count >= PROOF_OF_UNREAD_BASE.calls && count * 2 > voters.length;
  const isProved = count >= Math.max(calls, voters.length * share);
  // Two copies of one application fit equally well.
  const isSettled = isProved && best.every((each) => each.prefix === prefix);
  const among = isSettled ? best.map(({ service }) => service) : undefined;
  return { prefix, likely, isWellUsed, among, known: isProved ? likely : undefined };
}

/** Prefixes such as `/api/v1` that many routes of some service start with, the commonest first. */
function commonPrefixes(table: RouteTable): string[] {
  const found = [...table.byService.values()].flatMap((entries) => {
    const starts = entries.flatMap(({ path }) => {
      const segments = path.split("/").filter(Boolean).slice(0, -1);
      return segments.slice(0, 3).map((_, end) => `/${segments.slice(0, end + 1).join("/")}`);
    });
    const counted = [...groupBy(starts, (start) => start)];
    // A service may have several versions of its API side by side.
    const isCommon = (start: string, count: number): boolean =>
      count * 2 > entries.length || (count >= LEAST_PUBLIC_ROUTES && VERSIONED.test(start));
    return counted.filter(([start, { length }]) => isCommon(start, length) && !/[{:*(]/.test(start));
  });
  found.sort(([, a], [, b]) => b.length - a.length);
  return [...new Set(found.map(([start]) => start))].slice(0, MAX_PREFIXES);
}
