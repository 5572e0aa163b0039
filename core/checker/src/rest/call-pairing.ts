import { expandChoices, pathCovers, readMetadata } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import type { Destination } from "./destinations.js";
import { type Endpoint, fixedSegments } from "./endpoint.js";
import { type Entry, isCatchAll, mostSpecific, type RouteTable, withoutFormat } from "./route-table.js";
import { closeness, topBy, wordsShared } from "./services.js";

/** The file of a server or a handler that only stands in for the real one, as a script's does, or is an old copy of it. */
const STAND_IN = /(^|[/._-])(mock|fake|stub|simple|minimal|script|old|backup|bak|archived?|deprecated)s?[/._-]/i;

export interface Match {
  /** The providers that take the call: one for each URL that it picks among. */
  exact: Endpoint[];
  /** Providers that take the call for some values of its holes only. */
  possible: Endpoint[];
  /** Providers with an equal claim. */
  tied: Endpoint[];
}

export function matchCall(call: Endpoint, destination: Destination, table: RouteTable): Match {
  const matches = destination.paths.map((path) => {
    const each = expandChoices(path).map((choice) => matchPath(call, choice, destination, table));
    const all = (list: keyof Match): Endpoint[] => [...new Set(each.flatMap((match) => match[list]))];
    return { exact: all("exact"), possible: all("possible"), tied: each.length > 1 ? [] : all("tied") };
  });
  const decided = matches.find(({ exact, tied }) => exact.length + tied.length > 0);
  const none = { exact: [], possible: [], tied: [] };
  return (
    decided ?? matchUnmounted(call, destination, table) ?? matches.find(({ possible }) => possible.length > 0) ?? none
  );
}

/** A router that was not seen to be mounted may be below any prefix, so its routes are tried on the end of the path. */
function matchUnmounted(call: Endpoint, { paths: [path], known }: Destination, table: RouteTable): Match | undefined {
  if (!path || call.method === "*" || call.http.urlPartUnread || (call.http.origin && !known)) return undefined;
  const segments = path.split("/");
  for (let cut = 2; cut < segments.length && fixedSegments(`/${segments[cut - 1]}`).length > 0; cut++) {
    const end = `/${segments.slice(cut).join("/")}`;
    const fitting = table
      .covering(call.method, end)
      .filter((entry) => entry.provider.http.unmounted && fixedSegments(entry.path).length > 0);
    const [best, rival] = mostSpecific(fitting, call.method);
    if (best)
      return rival
        ? { exact: [], possible: [best.provider, rival.provider], tied: [] }
        : { exact: [best.provider], possible: [], tied: [] };
  }
  return undefined;
}

function matchPath(call: Endpoint, path: string, destination: Destination, table: RouteTable): Match {
  const { configured, known } = destination;
  const unsure = call.http.urlPartUnread || (Boolean(call.http.origin) && !known);
  const fixed = new Set([path, withoutFormat(path)].flatMap(fixedSegments));
  const sharesText = (entry: Entry): boolean => fixedSegments(entry.path).some((segment) => fixed.has(segment));
  // With its prefix unknown, a route such as `/:id` fits any word.
  const needsText = ({ provider }: Entry): boolean => unsure || (provider.http.unmounted === true && fixed.size > 0);
  const mayServe = (entry: Entry): boolean =>
    (configured ?? entry.service) === entry.service && (!needsText(entry) || sharesText(entry));
  const meeting = table.meeting(call.method, path).filter(mayServe);
  const covering = call.method === "*" ? [] : table.covering(call.method, path).filter(mayServe);
  const named = meeting.filter(sharesText);
  // A catch-all gets only what nothing else serves, and something that was not read serves paths like this one.
  if (
    covering.every((entry) => !sharesText(entry) && isCatchAll(entry.path)) &&
    named.length === 0 &&
    table.unreadBelow(path)
  )
    return { exact: [], possible: [], tied: [] };
  // A catch-all covers a path with a hole, but the call is meant for one of the routes that the hole can spell.
  if (
    covering.length === 0 ||
    (named.length > 0 && covering.every((entry) => !sharesText(entry) && isCatchAll(entry.path)))
  ) {
    const likely = call.method === "*" ? likelyByPath(path, named, table) : [];
    const possible = uniqueBy(likely.length > 0 ? likely : named, ({ provider }) => provider);
    return { exact: [], possible: possible.map(({ provider }) => provider), tied: [] };
  }
  // Any path fits a catch-all, so that says nothing about which server a call goes to.
  if (
    (call.http.origin || covering.length > 1) &&
    !configured &&
    covering.every((entry) => fixedSegments(entry.path).length === 0 && isCatchAll(entry.path))
  )
    return { exact: [], possible: [], tied: [] };
  const best = narrowToService(call, destination, covering).map(({ provider }) => provider);
  // A word of the path that only fits a parameter may name a route that was not read, such as one of a gem's.
  const lastWord = /\/([a-z_-]+)$/i.exec(withoutFormat(path))?.[1];
  const onlyFitsParameter = ({ path: own }: Endpoint): boolean => /\/(\{\w+\}|:\w+)$/.test(own ?? "");
  if (lastWord && best.length === 1 && best.every(onlyFitsParameter) && table.unreadBelow(path))
    return { exact: [], possible: best, tied: [] };
  // A catch-all for GET serves the pages of an application, whatever else the call was meant for.
  const isFallback = ({ method, path }: Endpoint): boolean =>
    method === "GET" && isCatchAll(path ?? "") && fixedSegments(path ?? "").length === 0;
  // It may serve files too, unless its application has a folder for those.
  const mayServeFile = withoutFormat(path) !== path && !table.unreadAt(path);
  if (best.every(isFallback) && !mayServeFile) return { exact: [], possible: [], tied: [] };
  return best.length > 1 ? { exact: [], possible: [], tied: best } : { exact: best, possible: [], tied: [] };
}

/** With its method unread, a call goes to the route that fits its path best, and a request is a GET by default. */
function likelyByPath(path: string, named: readonly Entry[], table: RouteTable): Entry[] {
  return mostSpecific(
    table.covering("*", path).filter((entry) => named.includes(entry)),
    "GET",
  );
}

function narrowToService(call: Endpoint, { likely }: Destination, covering: Entry[]): Entry[] {
  const { origin } = call.http;
  // A route that hands its request on to the same path is a proxy, and does not call itself.
  const others = covering.filter(({ provider }) => !origin || !isWithin(call, provider));
  const named = origin ? topBy(others, ({ provider }) => wordsShared(origin, provider)) : withoutProxied(covering);
  let rivals = mostSpecific(withoutStandIns(named), call.method);
  if (groupBy(rivals, ({ service }) => service).size < 2) return rivals;
  rivals = inCallersCopy(call, rivals);
  if (!origin) rivals = topBy(rivals, ({ provider }) => closeness(call.summary.location, provider.summary.location));
  return oneForEachHandler(topBy(rivals, ({ service }) => Number(service === likely)));
}

/** Where a folder holds a second copy of the project, the calls inside it go to that copy, and all others do not. */
function inCallersCopy({ summary: caller }: Endpoint, rivals: Entry[]): Entry[] {
  const fileOf = ({ provider }: Entry): string => provider.summary.location.file;
  const losesTo = (entry: Entry, other: Entry): boolean => {
    const [outer = "", inner = ""] = [fileOf(entry), fileOf(other)].sort((a, b) => a.length - b.length);
    if (!outer.includes("/") || !inner.endsWith(`/${outer}`)) return false;
    return caller.location.file.startsWith(inner.slice(0, -outer.length)) === (fileOf(other) === inner);
  };
  return rivals.filter((entry) => !rivals.some((other) => losesTo(entry, other)));
}

/** A mock or an old copy of a route gives way to the route itself. */
function withoutStandIns(entries: Entry[]): Entry[] {
  const isStandIn = ({ provider: { http, summary } }: Entry): boolean =>
    STAND_IN.test(http.application ?? "") || STAND_IN.test(summary.location.file);
  const isSame = (a: Entry, b: Entry): boolean =>
    a.provider.method === b.provider.method && pathCovers(a.path, b.path) && pathCovers(b.path, a.path);
  return entries.filter(
    (entry) => !isStandIn(entry) || !entries.some((real) => !isStandIn(real) && isSame(real, entry)),
  );
}

/** A script that only lists or tests the routes mounts the same handlers again, with less around them. */
function oneForEachHandler(rivals: readonly Entry[]): Entry[] {
  const placeOf = ({ provider: { summary } }: Entry): string =>
    `${summary.location.file}:${summary.location.range.start}`;
  const wrappers = ({ provider }: Entry): number => readMetadata(provider.summary, "wrappers").applied?.length ?? 0;
  return [...groupBy(rivals, placeOf).values()].flatMap((same) => topBy(same, wrappers).slice(0, 1));
}

/** A relative URL reaches a route behind a proxy's prefix only when no route is at that very path. */
function withoutProxied(covering: Entry[]): Entry[] {
  const direct = covering.filter(
    ({ provider, path }) => provider.role !== "route" || !provider.http.serverPrefixes || path === provider.path,
  );
  return direct.some(({ path, provider }) => provider.role === "route" && !isCatchAll(path)) ? direct : covering;
}

function isWithin({ summary: { location: inner } }: Endpoint, { summary: { location: outer } }: Endpoint): boolean {
  return inner.file === outer.file && outer.range.start <= inner.range.start && inner.range.end <= outer.range.end;
}
