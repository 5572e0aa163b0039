// The steps that one request takes through a controller.
import type { PackContext, Step, Value } from "@suss/extractor";
import type { Application } from "../application.js";
import type { Options } from "../calls.js";
import { renderImplicitly, templateOf } from "../views/templates.js";
import { type Filter, filtersOf, type Rescue, rescuesOf } from "./declarations.js";

export interface Endpoint {
  readonly application: Application;
  readonly controller: Value;
  /** Such as `api/v1/orders`. */
  readonly path: string;
  readonly action: string;
  readonly format: string | undefined;
  /** The controller extends one of a gem's. */
  readonly extendsGem: boolean;
}

export function endpointOf(context: PackContext): Endpoint | undefined {
  const data = context.current?.data;
  return typeof data === "object" && data !== null && "controller" in data ? (data as Endpoint) : undefined;
}

export function stepsOf(endpoint: Endpoint, context: PackContext): Step[] {
  const { controller, action } = endpoint;
  const name = `${context.nameOf(controller)}#${action}`;
  const fn = context.method(controller, action);
  const isOwn = !endpoint.extendsGem && context.is(controller, "ActionController.{Base,API,Metal}");
  if (!fn && isOwn && !templateOf(endpoint, action, context)) return [{ name, run: answerMissingAction }];

  const selfIn = (unit: PackContext): Value => unit.controller(controller);
  selfIn(context);
  if (endpoint.application.renamesKeys) context.annotate("http", { fieldsRewritten: true });
  const filters = filtersOf(controller, action, context);
  const afterwards = filters.filter((filter) => filter.kind === "after" && setsStatus(filter, controller, context));
  const run = (unit: PackContext): undefined => {
    if (fn) unit.callMethod(selfIn(unit), action);
    if (isOwn) renderImplicitly(selfIn(unit), unit);
    else answerAsGem(unit);
    for (const filter of afterwards.toReversed()) runFilter(filter, selfIn(unit), unit, undefined);
  };
  const rescueStep = ({ classes, target }: Rescue): Step => ({
    name: "rescue_from",
    ...identify(target, controller, context),
    catches: classes,
    run: (unit, error) => invoke(target, selfIn(unit), unit, error ? [error] : []),
  });
  const filterStep = (filter: Filter): Step => ({
    wraps: filter.kind === "around",
    ...identify(filter.target, controller, context),
    run: (unit, next) => runFilter(filter, selfIn(unit), unit, filter.kind === "around" ? next : undefined),
  });
  const keyed = (step: Step, ...key: unknown[]): Step => Object.assign(step, { key: [...key, step.fn] });
  return [
    ...rescuesOf(controller, context).map((rescue) => keyed(rescueStep(rescue), rescue.owner, rescue)),
    ...filters
      .filter(({ kind }) => kind !== "after")
      .map((filter) => keyed(filterStep(filter), filter.owner, filter.target, filter.options, ...filter.skips)),
    keyed({ fn, name, run }, controller, action, isOwn),
  ];
}

/** Stand-ins for the controllers of gems, each with whether a class of the project extends it. */
export const gemControllers = new WeakMap<Value, boolean>();

export function extendsGem(controller: Value, context: PackContext): boolean {
  // A gem's module may be named like a controller too, and to include one changes no answer.
  return gemControllers.has(controller) || context.ancestors(controller).some((cls) => gemControllers.get(cls));
}

function answerMissingAction(context: PackContext): undefined {
  context.respond({ status: 404 });
}

function answerAsGem(context: PackContext): void {
  context.branch(context.not(context.answered()), () => {
    context.gap("the controller extends one from a gem, whose answers are not read");
    context.respond({ status: context.unknown() });
    return undefined;
  });
}

function identify(target: Value, controller: Value, context: PackContext): Pick<Step, "fn" | "name"> {
  const name = context.string(target);
  return name ? { name, fn: context.method(controller, name) } : { fn: target };
}

/** Nearly every `after_action` only sets headers or logs, and is not worth running for each route. */
function setsStatus({ target }: Filter, controller: Value, context: PackContext): boolean {
  const { fn } = identify(target, controller, context);
  return fn !== undefined && context.outline(fn)?.calls.includes("status=") === true;
}

function runFilter(filter: Filter, self: Value, context: PackContext, next: Value | undefined): Value {
  const { target, kind } = filter;
  const name = context.string(target);
  const apply = (): Value => {
    if (name) return context.callMethod(self, name, { args: [], block: next });
    if (target.kind === "function" || target.kind === "native")
      return invoke(target, self, context, next ? [self, next] : [self]);
    return context.callMethod(target, kind, { args: [self], block: next });
  };
  const pass = (): Value | undefined => next && context.call(next, { args: [] });
  return context.branch(applies(filter, self, context), apply, pass);
}

/** Any one condition of a skip is enough to skip the filter. */
function applies({ options, skips }: Filter, self: Value, context: PackContext): Value {
  const conditions = (from: Options, key: string, wanted: boolean): { target: Value; wanted: boolean }[] =>
    context.possibleItems(from.get(key)).map((target) => ({ target, wanted }));
  const all = [
    ...conditions(options, "if", true),
    ...conditions(options, "unless", false),
    ...skips.flatMap((skip) => [...conditions(skip, "if", false), ...conditions(skip, "unless", true)]),
  ];
  return all.reduce((soFar, { target, wanted }) => {
    const holds = (): Value => {
      const fails = context.not(invoke(target, self, context, [self]));
      return wanted ? context.not(fails) : fails;
    };
    return context.branch(soFar, holds, () => context.literal(false));
  }, context.literal(true));
}

/** Runs a method by its name, or a block, with the controller as self. */
export function invoke(target: Value, self: Value, context: PackContext, args: readonly Value[]): Value {
  const name = context.string(target);
  if (!name) return context.callOn(target, { args, receiver: self });
  return context.callMethod(self, name, { args: args.filter((arg) => arg !== self) });
}
