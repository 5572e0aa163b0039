import { pathCovers } from "@suss/behavioral-ir";
import type { Context } from "../library/context.js";
import { join, type Path } from "../logic/path.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { addGap } from "../units/gaps.js";
import { nameRoles } from "../units/inputs.js";
import { setStatus } from "../units/responses.js";
import { type Evaluated, resultOf } from "../units/result.js";
import { annotate, inUnit, type Outcome, type Segment, type UnitState } from "../units/state.js";
import { literal } from "../values/make.js";
import type { Fn, Val } from "../values/types.js";
import { dispatchChain } from "./chain.js";
import type { FlatRoute, Placed } from "./flatten.js";
import { dispatchNested } from "./nested.js";
import { outermost, providerOf, segmentFor, wrapperSegment } from "./steps.js";
import { routeStructure, summarisedWrappers, wrapperStructures } from "./structures.js";

export interface Dispatch {
  readonly context: Context;
  readonly steps: readonly Placed[];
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
): EvaluatedRoute {
  const { context, route: spec, site } = route.entry;
  const provider = providerOf(context);
  const passed: Outcome[] = [];
  let handler: Placed | undefined;

  const body = (unit: UnitState): void => {
    unit.current = { method: route.method, path: route.path, data: spec.data };
    unit.returnsResponse = provider.returned === "response" && !provider.answer;
    unit.hasShallowFilters = provider.shallowFilters === true;
    annotate(unit.metadata, spec.metadata);
    const own = ownSteps(run, route);
    handler = own.findLast(({ step }) => !step.catches);
    const fn = innermost(handler?.step.fn as Val | undefined);
    nameRoles(unit, fn, provider.parameters);
    if (spec.status) setStatus(run, spec.status as Val);
    bindMethod(context, route.method);
    if (route.isPathUnread) addGap(run, { type: "unfollowedCall", description: "A part of its path was not read." });
    if (!route.application.isApplication)
      addGap(run, {
        type: "unfollowedCall",
        description: "Its router was not seen to be mounted, so its path may lack a prefix.",
      });

    const steps = [...route.around(), ...earlier.flatMap((other) => ownSteps(run, other)), ...own];
    if (provider.dispatch !== "filters") steps.sort((a, b) => a.order - b.order);
    for (const { registration } of steps) run.origin.uses.add(registration.origin);
    const segmentOf = (placed: Placed): Segment => {
      const segment = placed === handler ? handlerSegment(run, unit, placed, fn) : segmentFor(run, placed);
      unit.segments.push(segment);
      return segment;
    };
    const notePasses = (segment: Segment, paths: readonly Path[]): void => {
      if (paths.length > 0)
        passed.push({
          path: join(segment.base, paths),
          segment,
          output: { type: "delegate", to: "next" },
          site: undefined,
        });
    };
    (provider.dispatch === "chain" ? dispatchChain : dispatchNested)(run, { context, steps, segmentOf, notePasses });
  };

  return inUnit(run, site, body, (unit) => {
    const passes = passed.some(({ segment }) => segment.isHandler);
    const own = unit.outcomes.filter(({ segment }) => segment.isHandler);
    const succeeds = own.some(
      ({ output }) =>
        output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 400,
    );
    // A route that only turns requests away or passes them on is middleware.
    if (passes && !succeeds && (own.length === 0 || route.method === "*" || route.path.endsWith("*")))
      return { ...resultOf(unit, []), passes, wrappers: [] };
    const isUnread = own.length === 0 && ![...unit.gaps.values()].some(({ type }) => type === "unreadOutcome");
    if (isUnread) addGap(run, { type: "unreadOutcome", description: "No response of its handler was read." });
    return {
      ...resultOf(unit, [
        routeStructure(unit, route, handler?.step),
        ...wrapperStructures(unit, passed, described, provider.parameters),
      ]),
      passes,
      wrappers: summarisedWrappers(unit).map(({ focus }) => siteKey(focus)),
    };
  });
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
