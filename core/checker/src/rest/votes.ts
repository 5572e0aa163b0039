// What the calls that share a base URL show together: the service that they go to, and the prefix that they lack or add.
import { groupBy, uniqueBy } from "../collections.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import type { LostBase } from "./lost-bases.js";
import type { Entry, RouteTable } from "./route-table.js";
import { topBy } from "./services.js";

export interface Verdict {
  /** The service that the calls with this base URL fit best. */
  likely?: string;
  /** So many of them fit it that a path close to one of its routes is a mistake, even if it is not known. */
  isWellUsed?: boolean;
  /** The service that the call is known to go to. */
  known?: string;
  /** It goes to one of these services, so that a path which they all lack is a mistake. */
  among?: string[];
}

/** A base URL is known to be a service's when this many of its distinct calls fit, and this share of them. */
export const PROOF = { calls: 3, share: 0.75 };
/** `?` stands for any number of unrelated base URLs. */
const PROOF_OF_UNREAD_BASE = { calls: 10, share: 0.9 };
const MAX_PREFIXES = 8;
const VERSIONED = /\/(api|v\d+)$/;
const LEAST_STRIPPED = 5;
/** A public host needs more proof, since two services may well share a few paths. */
export const LEAST_PUBLIC_ROUTES = 10;
/** The address that a host gives to an application. Other people's APIs have domains of their own. */
const DEPLOYED_APP =
  /\.(onrender\.com|herokuapp\.com|railway\.app|fly\.dev|vercel\.app|netlify\.app|azurewebsites\.net|run\.app|koyeb\.app|hf\.space|workers\.dev|deno\.dev|replit\.(app|dev)|ondigitalocean\.app|appspot\.com|elasticbeanstalk\.com|pythonanywhere\.com|ngrok(-free)?\.(io|app|dev))$/;

/** The public hosts that must be the project's own, since nearly all calls to them fit its routes, or those below a prefix. */
export function provenOrigins(
  calls: readonly Endpoint[],
  table: RouteTable,
  prefixes: string[],
): Set<string | undefined> {
  const fitBelow = (prefix: string, voters: readonly Endpoint[], least: number): boolean => {
    const isNamed = ({ provider, path }: Entry): boolean =>
      provider.role === "route" && fixedSegments(path).length > fixedSegments(prefix).length;
    // Some of a client's calls may spell the prefix out, where others get it from a setting.
    const served = ({ path }: Endpoint): string => (path?.startsWith(`${prefix}/`) ? path : prefix + (path ?? ""));
    const routes = voters.flatMap((call) => table.covering(call.method, served(call)).find(isNamed) ?? []);
    // A call with a hole, as in `/{kind}/details`, may be meant for several routes.
    const fitting = voters.filter((call) => table.meeting(call.method, served(call)).some(isNamed));
    return new Set(routes).size >= least && fitting.length >= voters.length * PROOF.share;
  };
  const proven = [...groupBy(calls, ({ http }) => http.origin ?? "")].filter(([origin, group]) => {
    const voters = uniqueBy(group, ({ key }) => key).filter(({ http }) => !http.urlPartUnread);
    const least = DEPLOYED_APP.test(origin) ? PROOF.calls : LEAST_PUBLIC_ROUTES;
    if (voters.length < least) return false;
    const stripped = strippedPrefix(voters, table);
    const asServed = voters.map((call) => withoutStart(call, stripped));
    return ["", ...prefixes].some((prefix) => fitBelow(prefix, asServed, least));
  });
  return new Set(proven.map(([origin]) => origin));
}

/** A start such as `/api` that a proxy must take off, since most calls fit a route only without it. */
export function strippedPrefix(group: readonly Endpoint[], table: RouteTable): string | undefined {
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

export function withoutStart(call: Endpoint, start: string | undefined): Endpoint {
  return start && call.path?.startsWith(`${start}/`) ? { ...call, path: call.path.slice(start.length) } : call;
}

export function vote(group: readonly Endpoint[], table: RouteTable, prefixes: string[]): Verdict & { prefix: string } {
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
export function commonPrefixes(table: RouteTable): string[] {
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

/** For each base that is only inferred, the services that it leads to. That takes the proof of a base that was not read. */
export function servicesBelow(
  bases: ReadonlyMap<Endpoint, LostBase> | undefined,
  table: RouteTable,
): Map<string, Verdict["among"]> {
  const votes = [...groupBy([...(bases ?? [])], ([, { base }]) => base)].map(([base, calls]) => {
    const voters = calls.map(([call, { path }]) => ({ ...call, path, http: { origin: "?" } }));
    return [base, vote(voters, table, []).among] as const;
  });
  return new Map(votes);
}
