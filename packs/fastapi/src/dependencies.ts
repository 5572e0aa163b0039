import type { Arguments, PackContext, Slot, Step, Value } from "@suss/extractor";
import { unwrap } from "@suss/pack-pydantic";
import { checkLimiter } from "./limits.js";
import { readParameter, requireForm } from "./parameters.js";
import { belowRouteClass } from "./route-class.js";
import { authenticate } from "./security.js";
import { applicationOf, renewState, stateOf } from "./state.js";

const DEPENDS = "{fastapi,fastapi.params,fastapi.param_functions}.{Depends,Security}()";
const MODEL = "pydantic.BaseModel";
const DEEPEST_DEPENDENCY = 20;

/** One entry of a `dependencies=[...]` list. */
export function dependencyStep(marker: Value, context: PackContext): Step {
  const dependency = dependencyOf(marker, context) ?? marker;
  const run = (running: PackContext): undefined => {
    renewState(running);
    belowRouteClass(() => solve(dependency, marker, running, 0), running);
  };
  return { fn: innermost(dependency, context), key: [solve, dependency, ...scopesOf(marker, context)], run };
}

/** The functions that an endpoint depends on, as steps before it. Routes share those, and `inject` finds them solved. */
export function parameterSteps(endpoint: Value, context: PackContext): Step[] {
  const view = viewOf(endpoint, context);
  const initialize = view && context.method(view, "__init__");
  const slots = [
    ...(view ? context.declaredFields(view) : []),
    ...(view && initialize ? parametersOf(view, context) : []),
    ...parametersOf(endpoint, context),
  ];
  return slots.flatMap((slot) => {
    const marker = markerOf(slot, context);
    const isPlain = marker && dependencyOf(marker, context)?.kind === "function" && !scopesOf(marker, context)[0];
    return isPlain ? dependencyStep(marker, context) : [];
  });
}

/** The arguments that FastAPI works out for a function or class from its signature. */
export function inject(callable: Value, context: PackContext, depth = 0): Arguments {
  const keywords = new Map<string, Value>();
  const slots = parametersOf(callable, context);
  const receiver = slots[0]?.kind === "receiver" ? viewInstance(callable, context, depth) : undefined;
  for (const slot of slots) {
    if (slot.kind !== "receiver" && slot.kind !== "rest" && slot.kind !== "keywordRest") {
      keywords.set(slot.name, argumentFor(slot, context, depth));
    }
  }
  // What such a function takes is set at run time, through `__signature__`.
  const open =
    slots.some(({ kind }) => kind === "keywordRest") && context.field(callable, "__signature__") !== undefined;
  return { args: [], keywords, receiver, open };
}

/** The function whose signature counts, below any `functools.wraps`. */
export function innermost(callable: Value, context: PackContext): Value {
  if (callable.kind === "choice") {
    const [first, ...others] = context.possibleItems(callable).map((each) => innermost(each, context));
    if (first && others.every((other) => other === first)) return first;
  }
  const wrapped = callable.kind === "function" ? context.field(callable, "__wrapped__") : undefined;
  return wrapped && wrapped !== callable ? innermost(wrapped, context) : callable;
}

function parametersOf(callable: Value, context: PackContext): readonly Slot[] {
  const whole = callable.kind === "native" ? context.field(callable, "func") : undefined;
  if (whole) return leftByPartial(callable, parametersOf(whole, context), context);
  const cls = callable.kind === "class" ? callable : context.classOf(callable);
  if (!cls) return context.signature(innermost(callable, context))?.parameters ?? [];
  const method = context.method(cls, cls === callable ? "__init__" : "__call__");
  if (method?.kind === "function") return parametersOf(method, context).slice(1);
  return cls === callable ? context.declaredFields(cls).filter(({ name }) => !/^(_|model_config$)/.test(name)) : [];
}

function leftByPartial(partial: Value, slots: readonly Slot[], context: PackContext): Slot[] {
  const keywords = context.field(partial, "keywords");
  return slots
    .filter(({ kind }) => kind !== "receiver")
    .slice(context.items(context.field(partial, "args"))?.length)
    .filter(({ name }) => !context.field(keywords, name));
}

function argumentFor(slot: Slot, context: PackContext, depth: number): Value {
  const marker = markerOf(slot, context);
  if (!marker) return readParameter(slot, context);
  const { type: stated } = unwrap(slot.annotation, context);
  const dependency = dependencyOf(marker, context) ?? stated;
  const type = stated ?? returnedClass(dependency, context);
  const value = dependency && solve(dependency, marker, context, depth + 1);
  if (value && type?.kind === "class" && context.is(type, MODEL)) return asModel(value, type, context);
  if (value && (value.kind !== "unknown" || context.classOf(value) || !type)) return value;
  const library = context.libraryPath(type);
  if (library) return context.library(`${library}()`);
  return value && type?.kind !== "class" ? value : context.unknown(type);
}

function markerOf({ fallback, annotation }: Slot, context: PackContext): Value | undefined {
  return [fallback, ...unwrap(annotation, context).attached.toReversed()].find((value) => context.is(value, DEPENDS));
}

function scopesOf(marker: Value, context: PackContext): readonly Value[] {
  return context.possibleItems(context.madeBy(marker)?.keywords?.get("scopes"));
}

function returnedClass(dependency: Value | undefined, context: PackContext): Value | undefined {
  const returns = context.signature(dependency)?.returns;
  return returns?.kind === "class" ? returns : undefined;
}

function asModel(value: Value, model: Value, context: PackContext): Value {
  const isUnread = (each: Value): boolean => each.kind === "unknown" && !context.classOf(each);
  if (!context.possibleItems(value).some(isUnread)) return value;
  return context.split(value, (each) =>
    isUnread(each) ? context.enforceType(context.unknown(model), "fields") : each,
  );
}

/** Runs the endpoint inside the handlers that dependencies have around their `yield`. */
export function guarded(endpoint: () => Value | undefined, context: PackContext): Value | undefined {
  const around = (inner: () => Value | undefined, guard: Value) => (): Value =>
    context.intercept(inner, (error) => {
      context.call(guard, { args: [error] });
      return context.raise(error);
    });
  return stateOf(context).guards.reduceRight(around, endpoint)();
}

function dependencyOf(marker: Value, context: PackContext): Value | undefined {
  const call = context.is(marker, DEPENDS) ? context.madeBy(marker) : undefined;
  const dependency = call && context.pick(call, "0|dependency");
  return context.isNothing(dependency) ? undefined : dependency;
}

/** A dependency runs once for each request, however many others ask for it, and again for other scopes. */
function solve(dependency: Value, marker: Value, context: PackContext, depth: number): Value {
  const state = stateOf(context);
  const { solved, scopes } = state;
  state.scopes = [...scopes, ...scopesOf(marker, context)];
  const value =
    (state.scopes.length === 0 && solved.get(dependency)) || run(overridden(dependency, context), context, depth);
  solved.set(dependency, value);
  state.scopes = scopes;
  return value;
}

/** An application may depend on stubs, and say at set-up what stands behind each. */
function overridden(dependency: Value, context: PackContext): Value {
  const table = context.field(applicationOf(context), "dependency_overrides");
  if (!table || !context.entries(table)?.length || dependency.kind === "unknown") return dependency;
  const found = context.callMethod(table, "get", { args: [dependency] });
  return found.kind === "function" || found.kind === "class" ? found : dependency;
}

function run(dependency: Value, context: PackContext, depth: number): Value {
  if (checkLimiter(dependency, context)) return context.literal(null);
  if (context.is(dependency, "fastapi.security.**OAuth2PasswordRequestForm{,Strict}")) return requireForm(context);
  const cls = context.classOf(dependency);
  const credentials = cls && context.method(cls, "__call__") ? undefined : authenticate(dependency, context);
  if (credentials) return credentials;
  if (dependency.kind === "unknown" || depth > DEEPEST_DEPENDENCY) {
    context.gap(
      `The dependency ${context.nameOf(dependency) ?? "given here"} was not read, and may reject the request.`,
    );
    return context.unknown();
  }
  const call = inject(dependency, context, depth);
  const body = (): Value => {
    const result = context.call(dependency, call);
    const callee = cls ? context.method(cls, "__call__") : dependency;
    const yields = callee && context.signature(innermost(callee, context))?.generator;
    const guard = yields && context.field(result, "throw");
    if (guard) stateOf(context).guards.push(guard);
    return yields ? (context.possibleItems(result)[0] ?? context.unknown()) : result;
  };
  return depth === 0 || dependency.kind === "class" ? body() : context.wrapper(innermost(dependency, context), body);
}

/**
 * A route declared on a method is a class-based view. The helpers that make those work all do the same thing:
 * they inject the class's annotated attributes, and then its constructor's parameters.
 */
function viewInstance(method: Value, context: PackContext, depth: number): Value | undefined {
  const owner = viewOf(method, context);
  if (!owner) return undefined;
  const instance = context.allocate(owner);
  for (const slot of context.declaredFields(owner))
    if (markerOf(slot, context)) context.set(instance, slot.name, argumentFor(slot, context, depth));
  const initialize = context.method(owner, "__init__");
  if (initialize) context.call(initialize, { ...inject(owner, context, depth), receiver: instance });
  return instance;
}

function viewOf(method: Value, context: PackContext): Value | undefined {
  const { owner, name = "" } = context.signature(innermost(method, context)) ?? {};
  return owner && context.method(owner, name) === method ? owner : undefined;
}
