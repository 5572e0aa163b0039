import { comparePathSpecificity, normalizePath, PathIndex, pathCovers, readMetadata } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import type { Service } from "../pass.js";
import { type Endpoint, methodsMeet } from "./endpoint.js";
import { matchesOf, type PathMatches } from "./path-matches.js";
import { answersOf, type Response, transitionsOf } from "./responses.js";
import { serviceOf } from "./services.js";

/** A provider under one of its paths. An operation has a path for each of its document's servers. */
export interface Entry {
  provider: Endpoint;
  path: string;
  service: string;
}

/** Paths that a service may serve with routes that were not read. */
interface Unread {
  pattern: string;
  service: string;
  isFolder?: boolean;
}

const UNREAD_PREFIX = "/{unread}/";
const FORMAT = /(?<=[^/])\.[a-z_]+\/?$/;

export class RouteTable {
  readonly entries: Entry[];
  readonly byService: Map<string, Entry[]>;
  readonly #matches: PathMatches;

  readonly #unread = new PathIndex<Unread>();

  constructor(providers: readonly Endpoint[], services: readonly Service[]) {
    this.entries = providers.flatMap((provider) => {
      const service = serviceOf(provider, services);
      return servesNothing(provider) ? [] : pathsOf(provider).map((path) => ({ provider, path, service }));
    });
    this.byService = groupBy(this.entries, ({ service }) => service);
    this.#matches = matchesOf(this.entries.map(({ path }) => path));

    for (const [service, own] of groupBy(providers, (provider) => serviceOf(provider, services))) {
      const unread = own.flatMap(({ path, http }) => (path === null ? ["/*"] : (http.routesUnread ?? [])));
      for (const pattern of new Set(unread)) this.#unread.add(pattern, { pattern, service });
      for (const pattern of new Set(own.flatMap(({ http }) => http.filesServed ?? [])))
        this.#unread.add(pattern, { pattern, service, isFolder: true });
    }
  }

  /** The entries that some request with this method and path would reach. */
  meeting(method: string, path: string): Entry[] {
    return this.#reached("meeting", method, path);
  }

  /** The entries that every request with this method and path would reach. */
  covering(method: string, path: string): Entry[] {
    return this.#reached("covering", method, path);
  }

  /** Whether something that was not read could serve the path. Given its service, others count only by naming it. */
  unreadAt(path: string, service?: string, method = "GET"): boolean {
    const isRelevant = (each: Unread): boolean =>
      (each.pattern !== "/*" || (service ?? each.service) === each.service) &&
      (!each.isFolder || method === "GET" || method === "HEAD");
    return this.#unread.meeting(path).some(isRelevant);
  }

  /** Whether something that was not read is mounted at a start of the path. */
  unreadBelow(path: string): boolean {
    return this.#unread.meeting(path).some(({ pattern }) => pattern !== "/*" && pathCovers(pattern, path));
  }

  #reached(how: "meeting" | "covering", method: string, path: string): Entry[] {
    const at = (each: string): Entry[] => {
      const positions = this.#matches.at(each)[how];
      const entries = positions.map((position) => this.entries[position] as Entry);
      return entries.filter(({ provider }) => methodsMeet(provider.method, method));
    };
    if (!FORMAT.test(path)) return at(path);
    return [...new Set([...at(path), ...at(withoutFormat(path)).filter(({ provider }) => provider.http.formatSuffix)])];
  }
}

export function pathsOf({ path, http }: Endpoint): string[] {
  if (path === null) return [];
  // A prefix that comes from the settings is most often empty.
  const withoutPrefix = path.includes(UNREAD_PREFIX) ? [path.replace(UNREAD_PREFIX, "/")] : [];
  return [...(http.serverPrefixes ?? []).map((prefix) => prefix.replace(/\/$/, "") + path), path, ...withoutPrefix];
}

export function isCatchAll(path: string): boolean {
  return /(\*\w*|[*+]\})$/.test(normalizePath(path));
}

/** A catch-all that only answers 404. */
export function servesNothing(provider: Endpoint): boolean {
  if (provider.role !== "route" || !isCatchAll(provider.path ?? "")) return false;
  const { responses, outcomeUnread } = answersOf(provider);
  // A filter that every route has may send the visitor to sign in first.
  const isDetour = (response: Response): boolean =>
    response.min >= 300 && transitionsOf([response]).every((each) => readMetadata(each, "wrappers").from);
  const isRefusal = (response: Response): boolean => response.min >= 400 || isDetour(response);
  return !outcomeUnread && responses.some(({ min }) => min === 404) && responses.every(isRefusal);
}

/** The entries that no other one beats: by path, then by method, then by their application's own order. */
export function mostSpecific(entries: readonly Entry[], method: string): Entry[] {
  const order = (a: Entry, b: Entry): number =>
    comparePathSpecificity(a.path, b.path) ||
    Number(b.provider.method === method) - Number(a.provider.method === method);
  const [best] = entries.toSorted(order);
  const tied = entries.filter((entry) => best && order(entry, best) === 0);
  return [...groupBy(tied, ({ service }) => service).values()].flatMap((rivals) => {
    const ordered = rivals.filter(({ provider }) => provider.http.routeOrder !== undefined);
    const [first] = ordered.sort((a, b) => (a.provider.http.routeOrder ?? 0) - (b.provider.http.routeOrder ?? 0));
    if (first && ordered.length === rivals.length) return [first];
    return rivals.filter(({ provider }, index) => rivals.findIndex((other) => other.provider === provider) === index);
  });
}

export function withoutFormat(path: string): string {
  return path.replace(FORMAT, "");
}
