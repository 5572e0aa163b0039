import { pathCovers } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import type { Endpoint } from "./endpoint.js";
import { type Entry, mostSpecific, pathsOf, type RouteTable } from "./route-table.js";
import { closeness, topBy } from "./services.js";

export interface Served {
  operation: Endpoint;
  /** The routes with the operation's own method and path. */
  routes: Endpoint[];
  /** A wider route, such as a catch-all, may serve the operation, or a route that was not read. */
  mayBeServed: boolean;
}

interface Candidate {
  operation: Endpoint;
  entries: Entry[];
}

/** A few common routes such as `/health` do not make someone else's long document this project's. */
const LEAST_SHARE_SERVED = 0.1;
/** A document in one service's folder is about that service, whose routes may not have been read. */
const LEAST_SHARE_NEXT_DOOR = 0.75;
const SERVICE_FOLDER = /^(?:\w+:)?(services\/[^/]+)\//;
/** How much of a document must fit when it fits only below a prefix that it does not name. */
const ONLY_BELOW = { count: 10, share: 0.75 };

/** Finds the handlers of one document's operations. Empty when the document describes other code. */
export function matchDocument(operations: readonly Endpoint[], table: RouteTable): Served[] {
  const below = (prefix: string): Candidate[] =>
    operations.map((operation) => ({ operation, entries: sameRoute(operation, table, prefix) }));
  const countServed = (all: Candidate[]): number => all.filter(({ entries }) => entries.length > 0).length;
  const plain = below("");
  // An API is often mounted below a prefix that its document leaves out, beside pages with some of the same paths.
  const isPlaced = countServed(plain) === operations.length || plain.some(isBelowItsServer);
  const rivals = isPlaced ? [] : firstSegments(table).map(below);
  const [candidates = plain] = topBy([plain, ...rivals], countServed);
  const least = plain.some(isServedAtHome) ? LEAST_SHARE_SERVED : LEAST_SHARE_NEXT_DOOR;
  const isOurs = countServed(plain) > 0 && countServed(plain) >= operations.length * least;
  if (!isOurs && countServed(candidates) < Math.max(ONLY_BELOW.count, operations.length * ONLY_BELOW.share)) return [];
  const votes = groupBy(
    candidates.flatMap(({ entries }) => entries),
    ({ service }) => service,
  );
  return candidates.map(({ operation, entries }) => {
    const { location, identity } = operation.summary;
    // A wildcard of the document's own service comes before the same path in another service.
    const covering = pathsOf(operation).flatMap((path) => table.covering(operation.method, path));
    const likeliest = topBy([...entries, ...covering], ({ service }) => votes.get(service)?.length ?? 0);
    let best = entries.filter((entry) => likeliest.includes(entry));
    best = topBy(best, ({ provider }) => closeness(location, provider.summary.location));
    best = topBy(best, ({ provider }) => Number(provider.summary.identity.name === identity.name));
    const mayBeServed = covering.length > 0 || pathsOf(operation).some((path) => table.unreadAt(path));
    return { operation, routes: mostSpecific(best, operation.method).map(({ provider }) => provider), mayBeServed };
  });
}

function isServedAtHome({ operation, entries }: Candidate): boolean {
  const homeOf = ({ summary }: Endpoint): string | undefined => SERVICE_FOLDER.exec(summary.location.file)?.[1];
  const home = homeOf(operation);
  return entries.some(({ provider }) => !home || (homeOf(provider) ?? home) === home);
}

/** Then the document says where its routes are, and those that are not there are missing. */
function isBelowItsServer({ operation, entries }: Candidate): boolean {
  const prefixes = (operation.http.serverPrefixes ?? []).filter((prefix) => prefix.length > 1);
  return entries.some(({ path }) => prefixes.some((prefix) => path.startsWith(prefix)));
}

function firstSegments({ entries }: RouteTable): string[] {
  const starts = entries.flatMap(({ path }) => /^\/[\w-]+(?:\/v?\d+)?(?=\/)/.exec(path)?.[0] ?? []);
  return [...groupBy(starts, (start) => start)].flatMap(([start, { length }]) => (length > 1 ? start : []));
}

function sameRoute(operation: Endpoint, table: RouteTable, prefix: string): Entry[] {
  for (const path of pathsOf(operation).map((own) => prefix + own)) {
    const found = table
      .covering(operation.method, path)
      .filter((entry) => pathCovers(path, withoutOptionalEnd(entry.path, path)));
    // Where routes that were not read lie below the document's prefix, a page with the bare path is not the operation.
    if (found.length > 0 || table.unreadBelow(path)) return found;
  }
  return [];
}

/** A document spells `/a/{b?}` and `/a/{b*}` as `/a/{b}`, or as `/a`. */
function withoutOptionalEnd(route: string, declared: string): string {
  const length = declared.split("/").filter(Boolean).length;
  const segments = route.replace(/[?*+](?=\}|\/|$)(?<=\w.)/g, "").split("/");
  const kept = segments.filter(Boolean);
  return `/${(/\?\}?$/.test(route) ? kept.slice(0, length) : kept).join("/")}`;
}
