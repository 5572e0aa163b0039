import { normalizePath } from "@suss/behavioral-ir";
import { distance } from "fastest-levenshtein";
import { type Finding, finding } from "../finding.js";
import type { UncheckedCall } from "../pass.js";
import type { Destination } from "./destinations.js";
import { between, type Endpoint, fixedSegments, resourceOf } from "./endpoint.js";
import { routeWithoutRepeat } from "./repeated-prefix.js";
import { type Entry, isCatchAll, type RouteTable } from "./route-table.js";
import { topBy } from "./services.js";
import { unimportedFileWith } from "./unimported.js";

/** A path that ends like a file's name is likely served from a folder, by the server or in front of it. */
const FILE_NAME = /\.[a-z\d]{2,11}$/i;
/** A host serves these in front of the application, as in `/.auth/me`. */
const OF_PLATFORM = /^\/(\.(?!netlify\/functions)|cdn-cgi\/|_vercel\/)/;
/** A library mounts a GraphQL server by itself, and the operations are what is compared. */
const GRAPHQL = /\/graphql\/?$/;
/** Nobody means such a path. It comes from joining parts that do not occur together. */
const MISREAD = /[=&\s]|\/(null|undefined)|https?:\//;
/** A helper's own path, whose parameters stand for all that its callers add. */
const BASE_AND_REST = /^(\/(api|v\d+))+(\/\{\w+\})+$|\/\{(endpoint|url|uri)\}$/;
/** A parameter whose name says that it may hold a slash. */
const SEVERAL_SEGMENTS = /\{\w*(repo|path|full_?name)\w*\}/i;
const EXAMPLE = /(^|\/)(example|sample|demo)s?\//;
const TYPO_DISTANCE = 3;
const UPDATES = ["PUT", "PATCH", "POST"];

/** The finding for a call that no provider takes, or the reason why there is none. */
export function judgeUnserved(
  call: Endpoint,
  destination: Destination,
  table: RouteTable,
): Finding | UncheckedCall["reason"] {
  const { configured, likely, paths } = destination;
  const [path] = paths;
  if (!path?.startsWith("/") || call.http.urlPartUnread || call.method === "*") return "urlUnread";
  if (MISREAD.test(path) || BASE_AND_REST.test(path)) return "urlUnread";
  // Two choices in one URL may depend on each other, so that some of their combinations never occur.
  if ((call.http.urlChoices ?? 1) > 3) return "urlUnread";
  if (fixedSegments(path).length === 0 || /\*|\+\}|[^/]\{/.test(normalizePath(path))) return "urlUnread";
  const among = destination.among ?? serviceCloseTo(call, path, destination, table);
  const routes = among.flatMap((service) => table.byService.get(service) ?? []);
  const meant = routeWithoutRepeat(call.method, path, table);
  const nearest = meant && routes.includes(meant) ? meant : nearestRoute(call.method, path, routes);
  if (!nearest) return "serviceUnknown";
  const served = paths.some(
    (each) =>
      among.some((service) => table.unreadAt(each, service, call.method)) ||
      table.meeting(call.method, each).length > 0,
  );
  if (served || call.method === "OPTIONS" || [FILE_NAME, OF_PLATFORM, GRAPHQL].some((each) => each.test(path)))
    return "routesUnread";

  // The base of a proxy, to which an endpoint that was not read is added.
  if (
    table.meeting(call.method, `${path}/{rest}`).some((entry) => isCatchAll(entry.path) && entry.path.startsWith(path))
  )
    return "urlUnread";
  if (table.meeting(call.method, path.replace(SEVERAL_SEGMENTS, "{owner}/$&")).length > 0) return "urlUnread";
  if (namesAnotherMethod(call) && table.meeting("*", path).length > 0) return "routesUnread";
  // A base class offers every operation on every resource, and a project calls only those that its server has.
  if (call.http.inherited && table.meeting("*", path.replace(/\/\{.*/, "")).length > 0) return "routesUnread";

  // A proxy may send a whole prefix elsewhere, or strip it. So the service must own the start of the path.
  const isTypo = likely !== undefined && apart(path, nearest.path) <= TYPO_DISTANCE;
  const ownsStart = routes.some((entry) => apart(firstSegment(entry.path), firstSegment(path)) <= 1);
  const unimported = unimportedFileWith(call.method, path, routes);
  if (!configured && !isTypo && !ownsStart && !unimported) return "serviceUnknown";
  // A library's example speaks to the server of whoever copies it.
  const isExample = ({ summary }: Endpoint): boolean => EXAMPLE.test(summary.location.file);
  if (!configured && isExample(call) && !isExample(nearest.provider)) return "serviceUnknown";
  const hint = unimported
    ? `${unimported} has such a route, but nothing imports it`
    : `The nearest is ${nearest.provider.key}`;
  return finding("restMethodOnUnknownPath", {
    ...between(nearest.provider, call),
    boundary: call.binding,
    description: `No route serves ${call.key}. ${hint}`,
  });
}

/**
 * Where many calls to a base fit no route, a gateway may hand some resources to other servers. It does not split a
 * resource, nor own a path that is one letter off a route.
 */
function serviceCloseTo(
  { method, http }: Endpoint,
  path: string,
  { likely, isWellUsed }: Destination,
  table: RouteTable,
): string[] {
  if (!isWellUsed || likely === undefined) return [];
  const resource = http.origin === "?" ? undefined : resourceOf(path);
  const isMisspelt = (entry: Entry): boolean =>
    entry.provider.method === method && fixedSegments(path).length > 1 && apart(path, entry.path) <= 1;
  const isClose = (entry: Entry): boolean =>
    (resource !== undefined && resourceOf(entry.path) === resource) || isMisspelt(entry);
  const meant = routeWithoutRepeat(method, path, table);
  return meant?.service === likely || table.byService.get(likely)?.some(isClose) ? [likely] : [];
}

/** Middleware routes a POST with a `_method` field as that method. */
function namesAnotherMethod({ http: { sends } }: Endpoint): boolean {
  return [sends?.body, sends?.query].some(
    (part) => part?.type === "record" && Object.hasOwn(part.properties, "_method"),
  );
}

function nearestRoute(method: string, path: string, routes: readonly Entry[]): Entry | undefined {
  const methodsApart = (other: string): number =>
    other === method ? 0 : [method, other].every((each) => UPDATES.includes(each)) ? 1 : 1.5;
  const nearest = (among: readonly Entry[]): Entry | undefined =>
    topBy(among, (entry) => -2 * apart(path, entry.path) - methodsApart(entry.provider.method))[0];
  const byLetters = nearest(routes);
  if (!byLetters || apart(path, byLetters.path) <= 2 * TYPO_DISTANCE) return byLetters;
  // It is no misspelling, so a route of the same resource says more.
  const resource = resourceOf(path);
  return nearest(routes.filter((entry) => resource && resourceOf(entry.path) === resource)) ?? byLetters;
}

function apart(a: string, b: string): number {
  const plain = (path: string): string => normalizePath(path).replace(/\{[^}]*\}/g, "*");
  return distance(plain(a), plain(b));
}

function firstSegment(path: string): string {
  return `/${path.split("/")[1] ?? ""}`;
}
