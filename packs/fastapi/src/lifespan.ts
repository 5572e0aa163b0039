// A lifespan runs once every module has, and may add routes to the application that it is given.
import type { PackContext, Value } from "@suss/extractor";

const ADDS_ROUTES = /routes|router|route$|^mount$/;
/** Dictionaries and clients have the same methods, so these count only where the file uses one as an inner decorator. */
const VERB = /^(get|post|put|patch|delete)$/;
const INNER_ROUTE = /^[ \t]+@[\w.]+\.(get|post|put|patch|delete)\(/m;

const waiting = new WeakMap<PackContext, { lifespan: Value; application: Value }[]>();

export function noteLifespan(application: Value, lifespan: Value | undefined, context: PackContext): void {
  if (!lifespan || context.inUnit || !mayAddRoutes(lifespan, context)) return;
  waiting.set(context, [...(waiting.get(context) ?? []), { lifespan, application }]);
}

function mayAddRoutes(lifespan: Value, context: PackContext): boolean {
  const calls = context.outline(lifespan)?.calls ?? [];
  const file = context.signature(lifespan)?.file;
  if (file === undefined) return false;
  const text = context.readText(file) ?? "";
  // Its work may be in a function beside it, such as `startup(app)`.
  const helpers = calls.filter((name) => text.includes(`def ${name}(app`));
  const further = helpers.flatMap((name) => context.outline(context.get(context.module(file), name))?.calls ?? []);
  if ([...calls, ...further].some((name) => ADDS_ROUTES.test(name))) return true;
  return calls.some((name) => VERB.test(name)) && INNER_ROUTE.test(text);
}

export function runLifespans(context: PackContext): void {
  for (const { lifespan, application } of waiting.get(context)?.splice(0) ?? [])
    context.atSetUp(() => context.call(lifespan, { args: [application] }));
}
