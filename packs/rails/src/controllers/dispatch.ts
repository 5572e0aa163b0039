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
}

export function endpointOf(context: PackContext): Endpoint | undefined {
  const data = context.current?.data;
  return typeof data === "object" && data !== null && "controller" in data ? (data as Endpoint) : undefined;
}

export function stepsOf(endpoint: Endpoint, context: PackContext): Step[] {
  const { controller, action } = endpoint;
  const name = `${context.nameOf(controller)}#${action}`;
  const fn = context.method(controller, action);
  const isOwn = !isFromGem(controller, context);
  if (!fn && isOwn && !templateOf(endpoint, action, context)) return [{ name, run: answerMissingAction }];

  const self = context.controller(controller);
  const params = context.callMethod(context.role("request"), "params");
  context.set(params, "action", context.literal(action));
  context.set(params, "controller", context.literal(endpoint.path));

  const run = (unit: PackContext): undefined => {
    if (fn) unit.callMethod(self, action);
    if (isOwn) renderImplicitly(self, unit);
    else answerAsGem(unit);
  };
  return [
    ...rescuesOf(controller, context).map((rescue) => rescueStep(rescue, self, context)),
    ...filtersOf(controller, action, context).map((filter) => filterStep(filter, self, context)),
    { fn, name, run },
  ];
}

/** Stand-ins for the controllers of gems, which extend the application's own. */
export const gemControllers = new WeakSet<Value>();

function isFromGem(controller: Value, context: PackContext): boolean {
  const ancestors = context.ancestors(controller);
  return (
    ancestors.some((cls) => gemControllers.has(cls)) || !context.is(controller, "ActionController.{Base,API,Metal}")
  );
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

function filterStep(filter: Filter, self: Value, context: PackContext): Step {
  return {
    ...identify(filter.target, self, context),
    wraps: filter.kind === "around",
    run: (unit, next) => runFilter(filter, self, unit, filter.kind === "around" ? next : undefined),
  };
}

function rescueStep({ classes, target }: Rescue, self: Value, context: PackContext): Step {
  const run = (unit: PackContext, error: Value | undefined): Value => invoke(target, self, unit, error ? [error] : []);
  return { name: "rescue_from", ...identify(target, self, context), catches: classes, run };
}

function identify(target: Value, self: Value, context: PackContext): Pick<Step, "fn" | "name"> {
  const name = context.string(target);
  const cls = context.classOf(self);
  return name && cls ? { name, fn: context.method(cls, name) } : { fn: target };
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
