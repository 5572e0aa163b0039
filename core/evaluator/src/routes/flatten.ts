// Turns the routers into a list of routes, each with the middleware and error handlers that apply to it.

import { pathCovers } from "@suss/behavioral-ir";
import type { Provider, Step } from "@suss/extractor";
import type { Context } from "../library/context.js";
import { type Bdd, mayMeet, not, TRUE } from "../logic/bdd.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Site } from "../values/types.js";
import { finishPath, HOLE, joinPaths, startTest } from "./paths.js";
import type { Entry, Registration, Router } from "./registry.js";

export interface Placed {
  readonly step: Step;
  readonly context: Context;
  readonly registration: Registration;
  /** The paths that it is limited to. */
  readonly scope?: string;
  /** For a step that is mounted at a regular expression, of which its scope is only a rough form. */
  readonly fits?: (path: string) => boolean;
  /** For a route's own step, where its router is mounted. */
  readonly mountPath?: string;
  /** Its place in the application's order. */
  readonly order: number;
  /** Its router comes to an end before the route, so to leave that router is to pass the request on. */
  readonly isOutside?: boolean;
  /** It is registered under a condition that its route is not. */
  readonly mayBeAbsent?: boolean;
}

export interface FlatRoute {
  readonly entry: Extract<Entry, { type: "route" }>;
  readonly method: string;
  readonly path: string;
  readonly mountPath: string;
  readonly order: number;
  readonly application: Router;
  readonly isPathUnread: boolean;
  /** A later route of its application has the same method and path. */
  isRepeated: boolean;
  /** The steps that its application applies by path, whether or not to this route. */
  readonly everyStep: readonly Placed[];
  /** The paths under which its application mounts something that was not read. */
  readonly unreadMounts: readonly string[];
  /** Those of the outer routers first. */
  around(): Placed[];
}

const NESTING = 24;

export function flattenRoutes(routers: readonly Router[]): FlatRoute[] {
  keepLastBuild(routers);
  const mounted = new Set(
    routers.flatMap((router) =>
      liveEntries(router).flatMap((entry) => (entry.type === "mount" && entry.child !== router ? [entry.child] : [])),
    ),
  );
  const tops = routers
    .filter((router) => !mounted.has(router) && ![...mounted].some((other) => isStrayCopy(router, other)))
    .sort((a, b) => Number(b.isApplication) - Number(a.isApplication));
  return tops.flatMap((router) => new Application(router).routes);
}

/**
 * A function that builds its application only once gives a later caller the same one, and registers nothing again. A
 * worker may also call it with a setting that leaves the routes out.
 */
function keepLastBuild(routers: readonly Router[]): void {
  const serves = ({ entries }: Router): boolean => entries.some(({ type }) => type !== "use");
  for (const router of routers.toReversed()) {
    const { root, site, isApplication } = router;
    const isBuiltAgain = (other: Router): boolean =>
      !other.root?.superseded && isSame(other.site, site) && (serves(other) || !serves(router));
    // It only stood for a parameter, and the real application has had the same done to it.
    const isReal = (other: Router): boolean =>
      other !== router &&
      serves(router) &&
      router.entries.every((entry) => liveEntries(other).some((each) => isSame(each.site, entry.site)));
    if (isApplication && root?.superseded && !routers.some((other) => isBuiltAgain(other) || isReal(other)))
      root.superseded = false;
  }
  const routes = routers.flatMap(({ entries }) => entries.filter(({ type }) => type === "route"));
  const root = routes.at(-1)?.root;
  if (root && routes.every((route) => route.root?.superseded)) root.superseded = false;
}

/** A speculated function may build a router again, and be cut short before it mounts it. */
function isStrayCopy({ site, entries }: Router, mounted: Router): boolean {
  return (
    isSame(site, mounted.site) &&
    entries.every((entry, at) => entry.root !== undefined && isSame(entry.site, mounted.entries[at]?.site))
  );
}

function isSame(a: Site, b: Site | undefined): boolean {
  return a.module === b?.module && a.start === b.start;
}

function liveEntries({ entries }: Router): Entry[] {
  const live = entries.filter(({ root }) => !root?.superseded);
  return live.filter((entry) => !isUnreadAlternative(entry, live));
}

/** A router that goes under a configured path, or else under a known one, is taken to be under the known one. */
function isUnreadAlternative(entry: Entry, siblings: readonly Entry[]): boolean {
  const isUnread = ({ path }: Entry): boolean =>
    joinPaths([""], path).some((text) => text.includes(HOLE)) || path.flatMap(alternatives).some(isNothing);
  if (entry.type !== "mount" || entry.when === TRUE || !isUnread(entry)) return false;
  return siblings.some((other) => other.type === "mount" && other.child === entry.child && !isUnread(other));
}

class Application {
  readonly routes: FlatRoute[] = [];
  /** Every step that applies by path, whichever router has it. */
  private readonly byPath: Placed[] = [];
  private readonly unreadMounts: string[] = [];
  /** Each method and written path that a route is certain to answer. */
  private readonly taken = new Set<string>();
  /** For each of those steps, the place at which its router ends. */
  private readonly ends = new Map<Placed, number>();
  private order = 0;

  constructor(private readonly top: Router) {
    this.walk(top, [""], [], [top], [], true);
    const last = new Map(this.routes.map((route) => [`${route.method} ${route.path}`, route]));
    for (const route of this.routes) route.isRepeated = last.get(`${route.method} ${route.path}`) !== route;
  }

  /** `enclosing` holds, for each router above, the steps that apply to what it contains. */
  private walk(
    router: Router,
    prefixes: readonly string[],
    enclosing: readonly Placed[][],
    stack: readonly Router[],
    mounts: readonly Bdd[],
    isMountCertain: boolean,
    replacesPrefix = false,
  ): void {
    if (router.isUnread) this.unreadMounts.push(...scopesOf(prefixes, false, undefined).map((scope) => scope ?? "/*"));
    const own: Placed[] = [];
    const firstStep = this.byPath.length;
    const loaders = liveEntries(router).filter((entry) => entry.type === "use" && entry.step.parameter);
    for (const entry of liveEntries(router)) {
      const { context } = entry;
      const { provider } = context.pack;
      const joined = joinPaths(prefixes, entry.path.slice(replacesPrefix && entry.path[0] === router.prefix ? 1 : 0));
      const order = this.order++;
      const conditions = [...mounts, entry.when];
      const isCertain = isMountCertain && entry.when === TRUE && joined.length === 1 && entry.root === router.root;
      if (entry.type === "use") {
        if (entry.step.parameter) continue;
        const isByPath = provider?.dispatch === "chain" || (provider?.dispatch === "nested" && !entry.step.catches);
        const scopes = isByPath || entry.path.length > 0 ? scopesOf(joined, entry.hasPath, provider) : [undefined];
        const fits = startTest(prefixes, entry.path);
        const placed = scopes.map((scope) => ({ step: entry.step, context, registration: entry, scope, fits, order }));
        if (entry.step.outermost) own.unshift(...placed);
        else (isByPath ? this.byPath : own).push(...placed);
      } else if (entry.type === "route") {
        const [mountPath = ""] = finishPath(prefixes[0] ?? "", provider);
        const loading = loadersOf(entry, loaders, order).map((placed) => ({ ...placed, mountPath }));
        this.addRoutes(entry, joined, { order, mountPath }, [...enclosing, own], loading, conditions);
        if (provider?.firstRouteWins && isCertain && !joined[0]?.includes(HOLE))
          for (const method of entry.methods) if (method !== "*") this.taken.add(`${method} ${joined[0]}`);
      } else if (mayEnter(stack, entry.child)) {
        const added = entry.steps.map((step) => ({ step, context, registration: entry, order }));
        const above = [...enclosing, own];
        const inherited = entry.isolated ? above.map((steps) => steps.filter(({ step }) => !step.catches)) : above;
        const { child, replacesPrefix: replaces } = entry;
        this.walk(child, joined, [...inherited, added], [...stack, child], conditions, isCertain, replaces);
      }
    }
    for (const placed of this.byPath.slice(firstStep)) if (!this.ends.has(placed)) this.ends.set(placed, this.order);
  }

  private addRoutes(
    entry: FlatRoute["entry"],
    joined: readonly string[],
    { order, mountPath }: Pick<FlatRoute, "order" | "mountPath">,
    enclosing: readonly Placed[][],
    loaders: readonly Placed[],
    conditions: readonly Bdd[],
  ): void {
    // A step is there for certain when the route, or a router above it, is added under the same condition.
    const withPresence = (placed: Placed): Placed =>
      conditions.every((own) => mayMeet(own, not(placed.registration.when)))
        ? { ...placed, mayBeAbsent: true }
        : placed;
    const { provider } = entry.context.pack;
    // Two spellings may come to one path, as when a base is either empty or a slash.
    const added = new Set<string>();
    for (const written of joined) {
      for (const path of finishPath(written, provider)) {
        if (added.has(path)) continue;
        added.add(path);
        const applies = (placed: Placed): boolean =>
          (placed.order < order || placed.step.catches !== undefined || provider?.hoistsMiddleware === true) &&
          (placed.scope === undefined || pathCovers(placed.scope, path)) &&
          (placed.fits?.(path) ?? true);
        const around = (): Placed[] => {
          const steps = [...enclosing.flat(), ...this.byPath].filter(applies);
          const isOutside = (placed: Placed): boolean => (this.ends.get(placed) ?? this.order) <= order;
          const sided = steps.map((each) => (isOutside(each) ? { ...each, isOutside: true } : each));
          const all = [...sided, ...loaders].map(withPresence);
          return all.filter(
            (each, at) => all.findIndex((other) => other.step === each.step && other.order === each.order) === at,
          );
        };
        for (const method of entry.methods) {
          if (this.taken.has(`${method} ${written}`)) continue;
          this.routes.push({
            entry,
            method,
            path,
            mountPath,
            order,
            application: this.top,
            isPathUnread: written.includes(HOLE),
            isRepeated: false,
            everyStep: this.byPath,
            unreadMounts: this.unreadMounts,
            around,
          });
        }
      }
    }
  }
}

/** An application that is mounted in itself serves its routes under that path too. Once is enough to list. */
function mayEnter(stack: readonly Router[], child: Router): boolean {
  return stack.length === 1 || (!stack.includes(child) && stack.length < NESTING);
}

function loadersOf(route: Entry, loaders: readonly Entry[], order: number): Placed[] {
  const names = loaders.length === 0 ? [] : (joinPaths([""], route.path)[0]?.match(/(?<=[:{])\w+/g) ?? []);
  return names.flatMap((name) =>
    loaders.flatMap((entry) =>
      entry.type === "use" && entry.step.parameter === name
        ? [{ step: entry.step, context: entry.context, registration: entry, order }]
        : [],
    ),
  );
}

function scopesOf(joined: readonly string[], hasPath: boolean, provider: Provider | undefined): (string | undefined)[] {
  const isPrefix = provider?.prefixPaths || provider?.dispatch === "filters" || !hasPath;
  return joined
    .flatMap((written) => finishPath(written, provider))
    .map((path) => (isPrefix && !path.endsWith("*") ? `${path.replace(/\/$/, "")}/*` : path))
    .map((scope) => (scope === "/*" ? undefined : scope));
}
