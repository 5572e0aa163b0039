import type { RawCodeStructure } from "@suss/extractor";
import type { Memory } from "../memo/memo.js";
import { siteKey } from "../project/places.js";
import type { Run } from "../run.js";
import { type Stored, storable } from "../units/result.js";
import { type EvaluatedRoute, evaluateRoute, precedes } from "./dispatch.js";
import { type FlatRoute, flattenRoutes } from "./flatten.js";
import { Checkpoints } from "./shared-steps.js";
import { noteUnimported, unimportedRoutes } from "./unimported.js";
import { noteUnreadPaths } from "./unread.js";

type StoredRoute = Stored & Pick<EvaluatedRoute, "passes" | "leaves" | "wrappers">;

export function readRoutes(run: Run, memory: Memory): Stored[] {
  const passing: FlatRoute[] = [];
  const described = new Set<string>();
  const seen = new Map<string, FlatRoute["application"]>();
  const checkpoints = new Checkpoints();
  const registered = flattenRoutes(run.setUp.routers);
  const unimported = unimportedRoutes(run.project, registered);
  const routes = registered.filter((route) => !unimported.has(route));
  const results = routes.flatMap((route) => {
    const { entry } = route;
    const name = nameOf(route);
    const earlier = passing.filter((other) => precedes(other, route));
    const placedName = `${name} ${surroundings(route, earlier)}`;
    // One registration is reached twice when an application is built twice.
    const isRepeat =
      seen.has(name) && (typeof entry.route.steps !== "function" || seen.get(name) !== route.application);
    if (isRepeat && (!entry.route.data || seen.has(placedName))) return [];
    const evaluate = (): ReturnType<typeof storable<StoredRoute>> => {
      const { passes, leaves, wrappers, ...evaluated } = evaluateRoute(run, route, earlier, described, checkpoints);
      return storable(run, evaluated, { passes, leaves, wrappers });
    };
    const describesAll = ({ wrappers, structures }: StoredRoute): boolean =>
      wrappers.every((key) => described.has(key) || structures.some((each) => each.key === key));
    const result = memory.recall(`route ${placedName}`, evaluate, describesAll);
    // A router that turns some requests away may be built again, for the rest.
    const comesAgain = (other: FlatRoute): boolean => other.order > route.order && nameOf(other) === name;
    if (result.leaves && routes.some(comesAgain)) return [{ ...result, structures: [] }];
    seen.set(name, seen.get(name) ?? route.application).set(placedName, route.application);
    const structures = result.structures.filter(({ kind, key }) => kind === "handler" || !described.has(key as string));
    for (const key of result.wrappers) described.add(key);
    if (result.passes) passing.push(route);
    return [{ ...result, structures: structures.map((structure) => withOrder(structure, route.order)) }];
  });
  const structures = results.flatMap((result) => result.structures);
  noteUnreadPaths(run, routes, structures);
  noteUnimported(unimported, structures);
  return results;
}

function nameOf({ entry, method, path }: FlatRoute): string {
  return `${siteKey(entry.site)} ${method} ${path}`;
}

/** Everything beside its own registration that decides what a route does. */
function surroundings(route: FlatRoute, earlier: readonly FlatRoute[]): string {
  const { application, isPathUnread, isRepeated, around, order } = route;
  const steps = around().map((placed) => [
    siteKey(placed.registration.site),
    placed.scope,
    placed.mayBeAbsent,
    placed.order < order,
    placed.isOutside,
  ]);
  return [
    application.site.module.file,
    application.isApplication,
    isPathUnread,
    isRepeated,
    ...steps,
    ...earlier.map(({ entry }) => siteKey(entry.site)),
  ].join();
}

type Metadata = NonNullable<RawCodeStructure["metadata"]>;

const ordered = new WeakMap<Metadata, Metadata>();

/** The order is added last, as a new route anywhere before this one changes it. */
function withOrder(structure: RawCodeStructure, routeOrder: number): RawCodeStructure {
  const { kind, metadata } = structure;
  if (kind !== "handler" || !metadata) return structure;
  // While the order stays, so does the object, by which a caller can tell that it need not be written again.
  const known = ordered.get(metadata);
  const isSame = Object(known?.http).routeOrder === routeOrder;
  const placed = known && isSame ? known : { ...metadata, http: { ...Object(metadata.http), routeOrder } };
  ordered.set(metadata, placed);
  return { ...structure, metadata: placed };
}
