import { pathCovers } from "@suss/behavioral-ir";
import { ancestorsOf } from "../interpret/ancestry.js";
import { moduleFrame } from "../interpret/modules.js";
import type { Context } from "../library/context.js";
import { join, type Path } from "../logic/path.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { addGap } from "../units/gaps.js";
import { nameRoles } from "../units/inputs.js";
import { setStatus } from "../units/responses.js";
import { type Evaluated, resultOf } from "../units/result.js";
import { annotate, inUnit, type Segment, type UnitState } from "../units/state.js";
import { literal } from "../values/make.js";
import type { Fn, Val } from "../values/types.js";
import { dispatchChain } from "./chain.js";
import type { FlatRoute, Placed } from "./flatten.js";
import { dispatchNested } from "./nested.js";
import { type Checkpoint, Trail } from "./shared-steps.js";
import { homeOf, outermost, providerOf, segmentFor, wrapperSegment } from "./steps.js";
import { routeStructure, summarisedWrappers, wrapperStructures } from "./structures.js";

export interface Dispatch {
  readonly context: Context;
  readonly steps: readonly Placed[];
  /** Runs one step, unless another route has run it from the same state. */
  take(placed: Placed, step: () => void): void;
  /** No later step is shared. */
  stopSharing(): void;
  segmentOf(placed: Placed): Segment;
  notePasses(segment: Segment, passes: readonly Path[]): void;
}

export interface EvaluatedRoute extends Evaluated {
  /** On some path its handler passes the request on to later routes. */
  readonly passes: boolean;
  /** The places of the wrappers that ran. */
  readonly wrappers: readonly string[];
}

/** `earlier` are the routes before it that pass requests on, and so act as middleware. */
export function evaluateRoute(
  run: Run,
  route: FlatRoute,
  earlier: readonly FlatRoute[],
  described: ReadonlySet<string>,
  checkpoints: Checkpoint[],
): EvaluatedRoute {
  const { context, route: spec, site } = route.entry;
  const provider = providerOf(context);

  let handler: Placed | undefined;
  let trail: Trail | undefined;

  const body = (unit: UnitState): void => {
    unit.current = { method: route.method, path: route.path, data: spec.data };
    unit.returnsResponse = provider.returned === "response" && !provider.answer;
    unit.hasShallowFilters = provider.shallowFilters === true;
    const own = ownSteps(run, route);
    handler = own.findLast(({ step }) => !step.catches);
    const fn = innermost(handler?.step.fn as Val | undefined);
    nameRoles(unit, fn, provider.parameters);
    const around = route.around();
    const steps = [...around, ...earlier.flatMap((other) => ownSteps(run, other)), ...own];
    if (provider.dispatch !== "filters") steps.sort((a, b) => a.order - b.order);
    for (const { registration } of steps) run.origin.use(registration.origin);

    const keyOf = (placed: Placed): readonly unknown[] | undefined => {
      const { step, scope, registration } = placed;
      if (step.key || provider.dispatch !== "chain") return step.key;
      return around.includes(placed) ? [step, scope, registration.isOptional] : undefined;
    };
    trail = new Trail(run, unit, checkpoints, startKey(unit, route, steps));
    renewController(run, unit);
    if (spec.status) setStatus(run, spec.status as Val);
    bindMethod(context, route.method);
    const take = (placed: Placed, step: () => void): void => {
      const key = placed === handler ? undefined : keyOf(placed);
      run.inFrame(key ? moduleFrame(run, homeOf(placed).module) : run.frame, () => {
        trail?.take(key, () => {
          if (key && !placed.step.key) run.origin.use(placed.registration.origin);
          step();
        });
      });
    };
    const stopSharing = (): void => trail?.leave();
    const segmentOf = (placed: Placed): Segment => {
      const segment = placed === handler ? handlerSegment(run, unit, placed, fn) : segmentFor(run, placed);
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
    (provider.dispatch === "chain" ? dispatchChain : dispatchNested)(run, {
      context,
      steps,
      take,
      stopSharing,
      segmentOf,
      notePasses,
    });
  };

  return inUnit(run, site, body, (unit) => {
    trail?.leave();
    describeRoute(unit, route);
    const passes = unit.passes.some(({ segment }) => segment.isHandler);
    const own = unit.outcomes.filter(({ segment }) => segment.isHandler);
    const succeeds = own.some(
      ({ output }) =>
        output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 400,
    );
    // A route that only turns requests away or passes them on is middleware.
    const isBroad = route.method === "*" || route.path.endsWith("*");
    const isKnownToPass =
      own.length === 0 && (handler?.step.fn?.kind !== "unknown" || innermost(handler.step.fn as Val));
    if (passes && !succeeds && (isBroad || isKnownToPass)) return { ...resultOf(unit, []), passes, wrappers: [] };
    const isUnread = own.length === 0 && ![...unit.gaps.values()].some(({ type }) => type === "unreadOutcome");
    if (isUnread) addGap(run, { type: "unreadOutcome", description: "No response of its handler was read." });
    return {
      ...resultOf(unit, [
        routeStructure(unit, route, handler?.step),
        ...wrapperStructures(unit, described, provider.parameters),
      ]),
      passes,
      wrappers: summarisedWrappers(unit).map(({ focus }) => siteKey(focus)),
    };
  });
}

/** What a route starts with, and so must have in common with another to share its steps. */
function startKey(unit: UnitState, { entry, method }: FlatRoute, steps: readonly Placed[]): unknown[] {
  const provider = providerOf(entry.context);
  const cls = unit.controller?.cls;
  // In a chain the error handlers run last. Otherwise each step's errors are handled with it.
  const catchers = provider.dispatch === "chain" ? [] : steps.filter(({ step }) => step.catches);
  return [
    entry.context,
    entry.route.status,
    provider.method && method,
    [...unit.roleNames].join(),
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
  if (!application.isApplication) note("Its router was not seen to be mounted, so its path may lack a prefix.");
}

export function precedes(other: FlatRoute, route: FlatRoute): boolean {
  return (
    other.application === route.application &&
    (other.method === "*" || other.method === route.method) &&
    pathCovers(other.path, route.path)
  );
}

function ownSteps(run: Run, { entry, order }: FlatRoute): Placed[] {
  const { context, route } = entry;
  const { steps } = route;
  const given = typeof steps === "function" ? (run.library.guard(context, () => steps(context.api)) ?? []) : steps;
  return given.map((step) => ({ step, context, registration: { ...entry, isOptional: false }, order }));
}

function bindMethod(context: Context, method: string): void {
  const [role, ...fields] = providerOf(context).method?.split(".") ?? [];
  const last = fields.pop();
  if (role && last && method !== "*")
    context.set(fields.reduce(context.get, context.role(role)), last, literal(method));
}

/** When the project wraps the handler, the wrapper has a segment of its own until it calls the handler. */
function handlerSegment(run: Run, unit: UnitState, { step, registration }: Placed, fn: Fn | undefined): Segment {
  const own = (): Segment => ({
    focus: fn ? siteOf(fn) : registration.site,
    base: run.path,
    fn,
    isHandler: true,
    sideSteps: 0,
  });
  const outer = outermost(step.fn as Val | undefined);
  if (!outer || outer.node === fn?.node) return own();
  unit.enter = (called) => {
    if (called.node !== fn?.node || !unit.segment.wrapper) return undefined;
    const wrapper = unit.segment;
    unit.segment = own();
    unit.segments.push(unit.segment);
    return () => {
      unit.segment = wrapper;
    };
  };
  return { ...wrapperSegment(run, outer, registration.site), isHandler: true };
}
