// The hooks that are no step of a request: `onRoute` edits routes as they are added, and two others edit what is sent.
import type { PackContext, Value } from "@suss/extractor";
import { lineageOf } from "./instances.js";

const ON_ROUTE = "%onRoute";
const REWRITES = "%rewritesBody";

export function addLateHook(instance: Value, stage: string, fn: Value, context: PackContext): void {
  if (stage === "onRoute")
    context.set(instance, ON_ROUTE, context.list([...context.possibleItems(context.field(instance, ON_ROUTE)), fn]));
  else if ((stage === "onSend" || stage === "preSerialization") && !keepsPayload(fn, context))
    context.set(instance, REWRITES, context.literal(true));
}

/** The options of a route, once the `onRoute` hooks have seen them. */
export function editedOptions(
  instance: Value,
  route: Readonly<Record<string, Value>>,
  options: Value | undefined,
  context: PackContext,
): Value | undefined {
  const hooks = lineageOf(instance).flatMap((each) => context.possibleItems(context.field(each, ON_ROUTE)));
  if (hooks.length === 0) return options;
  const edited = context.record([...(context.entries(options) ?? []), ...Object.entries(route)]);
  for (const hook of hooks) context.call(hook, { args: [edited], receiver: instance });
  return edited;
}

/** What the client gets for a payload of the running route. */
export function asSent(payload: Value, context: PackContext): Value {
  const instance = context.current?.data as Value | undefined;
  const isRewritten = instance && lineageOf(instance).some((each) => context.field(each, REWRITES));
  return isRewritten && !context.isNothing(payload) ? context.unknown() : payload;
}

function keepsPayload(fn: Value, context: PackContext): boolean {
  if (fn.kind !== "function") return false;
  const payload = context.unknown();
  let isKept = true;
  const note = (given: Value | undefined): undefined =>
    void context.split(given ?? payload, (each) => {
      isKept &&= each === payload || context.isNothing(each);
      return undefined;
    });
  const done = context.native("done", ({ args }) => note(args[1]));
  const args = [context.unknown(), context.unknown(), payload, done];
  context.attempt(
    () => note(context.awaited(context.call(fn, { args }))),
    () => undefined,
  );
  return isKept;
}
