import { pathCovers } from "@suss/behavioral-ir";
import { ancestorsOf } from "../interpret/ancestry.js";
import { moduleFrame } from "../interpret/modules.js";
import type { Context } from "../library/context.js";
import { join, type Path } from "../logic/path.js";
import { siteKey, sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { addGap } from "../units/gaps.js";
import { nameRoles } from "../units/inputs.js";
import { setStatus } from "../units/responses.js";
import { type Evaluated, resultOf } from "../units/result.js";
import { annotate, inUnit, type Segment, type UnitState } from "../units/state.js";
import { literal, numberOf } from "../values/make.js";
import type { Val } from "../values/types.js";
import { closureKey } from "../wrappers/template.js";
import { dispatchChain } from "./chain.js";
import type { FlatRoute, Placed } from "./flatten.js";
import { dispatchNested } from "./nested.js";
import { type Checkpoints, type Key, Trail } from "./shared-steps.js";
import { homeOf, mountPathOf, packKeyOf, providerOf, segmentFor } from "./steps.js";
import { routeStructure, summarisedWrappers, wrapperStructures } from "./structures.js";
import { catchesUnseenErrors } from "./unseen-errors.js";
import { handlerKey, handlerSegment, runWrapped, sharedWrapperKey } from "./wrapped-handler.js";

export interface Dispatch {
  readonly context: Context;
  readonly steps: readonly Placed[];
  /** Runs one step, unless another route has run it from the same state. */
  take(placed: Placed, step: () => void): void;
  /** Runs the wrapper around the handler as a shared step, and then the handler. Absent when it has none to share. */
  readonly shareWrapper?: (settle: () => void) => void;
  /** No later step is shared. */
  stopSharing(): void;
  /** The running step runs the later ones inside itself. */
  noteInside(): void;
  segmentOf(placed: Placed): Segment;
  notePasses(segment: Segment, passes: readonly Path[]): void;
}

/** Source that answers, even if no path to the answer was found. */
const MAY_ANSWER = /\.(send|json)\(/;

export interface EvaluatedRoute extends Evaluated {
  /** On some path its handler passes the request on to later routes. */
  readonly passes: boolean;
  /** On some path one of its steps leaves the request to another route. */
  readonly leaves: boolean;
  /** The places of the wrappers that ran. */
  readonly wrappers: readonly string[];
}

/** `earlier` are the routes before it that pass requests on, and so act as middleware. */
export function evaluateRoute(
  run: Run,
  route: FlatRoute,
  earlier: readonly FlatRoute[],
  described: ReadonlySet<string>,
  checkpoints: Checkpoints,
): EvaluatedRoute {
  const shared = evaluateSharing(run, route, earlier, described, checkpoints, true);
  if ("structures" in shared) return shared;
  const alone = evaluateSharing(run, route, earlier, described, checkpoints, false) as EvaluatedRoute;
  alone.origin.use(shared.origin);
  return alone;
}

/** Gives only an origin when the wrapper around its handler turns out to be the route's own. */
function evaluateSharing(
  run: Run,
  route: FlatRoute,
  earlier: readonly FlatRoute[],
  described: ReadonlySet<string>,
  checkpoints: Checkpoints,
  sharesWrapper: boolean,
): EvaluatedRoute | Pick<Evaluated, "origin"> {
  const { route: spec, site, host: context = route.entry.context } = route.entry;
  const provider = providerOf(context);

  let handler: Placed | undefined;
  let trail: Trail | undefined;
  let isAbandoned = false;
  let mayFailUnseen = false;

  const body = (unit: UnitState): void => {
    unit.current = { method: route.method, path: route.path, data: spec.data };
    unit.mayReturnResponse = provider.returned === "response";
    unit.returnsResponse = unit.mayReturnResponse && !provider.answer;
    unit.hasShallowFilters = provider.shallowFilters === true;
    const own = ownSteps(run, route);
    handler = own.findLast(({ step }) => !step.catches);
    const fn = innermost(handler?.step.fn as Val | undefined);
    nameRoles(unit, fn, provider.parameters);
    const around = route.around();
    const steps = [...around, ...earlier.flatMap((other) => ownSteps(run, other)), ...own];
    // Outside a chain, error handlers stay as they are nested: that of an inner router is asked first.
    const rank = ({ step, order }: Placed): number => (step.catches && provider.dispatch !== "chain" ? -1 : order);
    if (provider.dispatch !== "filters") steps.sort((a, b) => rank(a) - rank(b));
    for (const { registration } of steps) run.origin.use(registration.origin);
    mayFailUnseen = steps.some((placed) => catchesUnseenErrors(run, placed));
    unit.caught = steps.flatMap(({ step }) => (step.catches ?? []) as Val[]);

    const keyOf = (placed: Placed): Key | undefined => {
      const { step, scope } = placed;
      if (step.key || provider.dispatch === "filters") return packKeyOf(placed);
      if (around.includes(placed)) return [step, scope, placed.mayBeAbsent, placed.isOutside];
      return own.includes(placed) ? ownStepKey(run, placed) : undefined;
    };
    const wrapperKey =
      sharesWrapper && handler && steps.every((each) => each === handler || each.step.catches || keyOf(each))
        ? sharedWrapperKey(run, handler)
        : undefined;
    const way = new Trail(run, unit, checkpoints, startKey(unit, route, steps, wrapperKey !== undefined));
    trail = way;
    renewController(run, unit);
    if (spec.status) setStatus(run, spec.status as Val);
    const bind = (): void => bindMethod(context);
    if (!wrapperKey) bind();
    if (wrapperKey) way.take({ own: [bindMethod] }, bind);
    const anyKeyOf = (placed: Placed): Key | undefined => (placed === handler ? handlerKey(placed) : keyOf(placed));
    const take = (placed: Placed, step: () => void): void => {
      const key = anyKeyOf(placed);
      const later = (): Key | undefined => {
        const keys = steps.slice(steps.indexOf(placed) + 1).map((each) => (each.step.catches ? [] : anyKeyOf(each)));
        return keys.includes(undefined) ? undefined : keys.flat();
      };
      const runStep = (): void => {
        if (key && around.includes(placed) && !placed.step.key) run.origin.use(placed.registration.origin);
        unit.ranUnreadCode = false;
        step();
      };
      const frame = key ? moduleFrame(run, homeOf(placed).module) : run.frame;
      unit.mountPath = mountPathOf(placed);
      run.inFrame(frame, () => way.take({ own: key, isHandler: placed === handler, later }, runStep));
    };
    const stopSharing = (): void => trail?.leave();
    const segmentOf = (placed: Placed): Segment => {
      const segment = placed === handler ? handlerSegment(run, unit, placed) : segmentFor(run, placed);
      unit.segments.push(segment);
      return segment;
    };
    const notePasses = (segment: Segment, paths: readonly Path[]): void => {
      if (paths.length > 0)
        unit.passes.push({
          path: join(segment.base, paths),
          segment,
          output: { type: "delegate", to: "next" },
          site: undefined,
        });
    };
    const shareWrapper = (settle: () => void): void => {
      isAbandoned = !runWrapped(run, way, handler as Placed, wrapperKey ?? [], { settle, bind });
    };
    (provider.dispatch === "chain" ? dispatchChain : dispatchNested)(run, {
      context,
      shareWrapper: wrapperKey && shareWrapper,
      steps,
      take,
      stopSharing,
      noteInside: () => way.noteInside(),
      segmentOf,
      notePasses,
    });
  };

  return inUnit(run, site, body, (unit) => {
    trail?.leave();
    if (isAbandoned) return { origin: unit.origin };
    describeRoute(unit, route);
    if (mayFailUnseen) annotate(unit.metadata, { http: { catchesLibraryErrors: true } });
    const passes = unit.passes.some(({ segment }) => segment.isHandler);
    const own = unit.outcomes.filter(({ segment }) => segment.isHandler);
    const succeeds = own.some(
      ({ output }) =>
        output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 400,
    );
    // A route that only turns requests away or passes them on is middleware.
    const isBroad = route.method === "*" || route.path.endsWith("*");
    const fn = innermost(handler?.step.fn as Val | undefined);
    const source = fn ? sourceOf(fn) : "";
    const isKnownToPass = own.length === 0 && (handler?.step.fn?.kind !== "unknown" || fn) && !MAY_ANSWER.test(source);
    // So is one that passes requests on to a later route for the same path, which has the outcomes of both.
    const isMiddleware = route.isRepeated || (!succeeds && (isBroad || isKnownToPass));
    const leaves = unit.leaves.length > 0;
    const onlyLeaves = isKnownToPass && unit.leaves.some(({ isHandler }) => isHandler);
    if (onlyLeaves || (passes && isMiddleware)) return { ...resultOf(unit, []), passes, leaves, wrappers: [] };
    const isUnread = own.length === 0 && ![...unit.gaps.values()].some(({ type }) => type === "unreadOutcome");
    if (isUnread) addGap(run, { type: "unreadOutcome", description: "No response of its handler was read." });
    return {
      ...resultOf(unit, [
        routeStructure(unit, route, handler?.step),
        ...wrapperStructures(unit, described, provider.parameters),
      ]),
      passes,
      leaves,
      wrappers: summarisedWrappers(unit).map(({ focus }) => siteKey(focus)),
    };
  });
}

/** Routes that list the same middleware before their handlers share it too. */
function ownStepKey(run: Run, { step, registration }: Placed): unknown[] | undefined {
  const fn = step.fn as Val | undefined;
  if (fn?.kind !== "function" || step.run) return undefined;
  const isFromFactory = fn.frame.fn !== undefined && fn.frame.module !== registration.site.module;
  return [isFromFactory ? closureKey(run, fn) : fn, step.name, step.wraps, step.optional];
}

/** What a route starts with, and so must have in common with another to share its steps. */
function startKey(
  unit: UnitState,
  { entry, method }: FlatRoute,
  steps: readonly Placed[],
  asksMethod: boolean,
): unknown[] {
  const provider = providerOf(entry.host ?? entry.context);
  const cls = unit.controller?.cls;
  // In a chain the error handlers run last. Otherwise each step's errors are handled with it.
  const catchers = provider.dispatch === "chain" ? [] : steps.filter(({ step }) => step.catches);
  return [
    entry.context,
    numberOf(entry.route.status as Val | undefined) ?? entry.route.status,
    provider.method && !asksMethod && method,
    [...unit.roleNames].filter(([role, name]) => role !== name).join(),
    ...(cls ? ancestorsOf(cls).filter(({ kind }) => kind !== "class") : []),
    ...catchers.flatMap(({ step }) => step.key ?? step),
  ];
}

/** The pack made the controller along with the steps, but it belongs to the state that they share. */
function renewController(run: Run, unit: UnitState): void {
  if (unit.controller) Object.assign(unit.controller, { origin: run.origin });
}

function describeRoute(unit: UnitState, { entry, isPathUnread, application }: FlatRoute): void {
  const added = { ...unit.metadata };
  annotate(unit.metadata, entry.route.metadata);
  annotate(unit.metadata, added);
  const note = (description: string): void =>
    void unit.gaps.set(description, { conditions: [], consequence: "unknown", type: "unfollowedCall", description });
  if (isPathUnread) note("A part of its path was not read.");
  if (application.isApplication) return;
  note("Its router was not seen to be mounted, so its path may lack a prefix.");
  annotate(unit.metadata, { http: { unmounted: true } });
}

export function precedes(other: FlatRoute, route: FlatRoute): boolean {
  return (
    other.application === route.application &&
    (other.method === "*" || other.method === route.method) &&
    pathCovers(other.path, route.path)
  );
}

function ownSteps(run: Run, { entry, order, mountPath }: FlatRoute): Placed[] {
  const { route, host: context = entry.context } = entry;
  const { steps } = route;
  const given = typeof steps === "function" ? (run.library.guard(context, () => steps(context.api)) ?? []) : steps;
  return given.map((step) => ({ step, context, registration: entry, order, mountPath }));
}

function bindMethod(context: Context): void {
  const [role, ...fields] = providerOf(context).method?.split(".") ?? [];
  const last = fields.pop();
  const method = context.fromRoute("request.method", (route) => route.method);
  if (role && last && !context.truth(context.compare("eq", method, literal("*"))))
    context.set(fields.reduce(context.get, context.role(role)), last, method);
}
