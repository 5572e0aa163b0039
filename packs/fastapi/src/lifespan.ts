// A lifespan runs once every module has, and may add routes to the application that it is given.
import type { PackContext, Value } from "@suss/extractor";

const ADDS_ROUTES = /route|^(mount|get|post|put|patch|delete)$/;

const waiting = new WeakMap<PackContext, { lifespan: Value; application: Value }[]>();

export function noteLifespan(application: Value, lifespan: Value | undefined, context: PackContext): void {
  if (!lifespan || context.inUnit || !context.outline(lifespan)?.calls.some((name) => ADDS_ROUTES.test(name))) return;
  waiting.set(context, [...(waiting.get(context) ?? []), { lifespan, application }]);
}

export function runLifespans(context: PackContext): void {
  for (const { lifespan, application } of waiting.get(context)?.splice(0) ?? [])
    context.atSetUp(() => context.call(lifespan, { args: [application] }));
}
