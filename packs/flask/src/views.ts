import type { Arguments, PackContext, Step, Value } from "@suss/extractor";
import { send } from "./responses.js";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

export function methodsIn(list: Value | undefined, context: PackContext): string[] | undefined {
  const names = list?.kind === "list" ? context.possibleItems(list) : undefined;
  return names?.map((name) => context.string(name)?.toUpperCase() ?? "*");
}

export function addClassView(
  router: Value | undefined,
  path: Value,
  cls: Value,
  { methods, ...call }: Arguments & { methods?: string[] },
  context: PackContext,
): void {
  const fallback = VERBS.some((verb) => context.method(cls, verb)) ? undefined : "dispatch_request";
  const offered = fallback ? ["GET"] : VERBS.map((verb) => verb.toUpperCase());
  for (const method of methods ?? methodsIn(context.get(cls, "methods"), context) ?? offered) {
    const name = fallback ?? method.toLowerCase();
    const fn = context.method(cls, name);
    if (!fn) continue;
    const decorated = (running: PackContext): Value =>
      ["method_decorators", "decorators"]
        .flatMap((member) => running.items(running.get(cls, member)) ?? [])
        .reduce((view, decorator) => decorate(view, decorator, running), running.get(running.call(cls, call), name));
    context.route(router, { methods: [method], path, steps: [viewStep(fn, decorated, true)] });
  }
}

/** The function below every decorator. */
export function original(view: Value, context: PackContext): Value {
  const wrapped = context.field(view, "__wrapped__");
  return wrapped && wrapped !== view ? original(wrapped, context) : view;
}

function decorate(view: Value, decorator: Value, context: PackContext): Value {
  const decorated = context.call(decorator, { args: [view] });
  if (decorated.kind !== "unknown") return decorated;
  noteUnread(decorator, context);
  return view;
}

/** A view is called with the variables of its path as keywords. A resource may return nothing, which is sent as `null`. */
export function viewStep(fn: Value, viewFor: (context: PackContext) => Value, allowsNone = false): Step {
  return {
    fn,
    run(context) {
      const names = [...(context.current?.path ?? "").matchAll(/\{(\w+)/g)].map(([, name = ""]) => name);
      const keywords = new Map(names.map((name) => [name, context.input(name, { path: ["params", name] })]));
      noteUnreadDecorators(fn, context);
      return context.split(context.call(viewFor(context), { args: [], keywords }), (returned) => {
        // Flask refuses a view that returns nothing.
        if (allowsNone || !context.isNothing(returned)) return send(returned, context);
        context.respond({ status: 500, shape: { type: "unknown" } });
        return returned;
      });
    },
  };
}

/** A decorator from an unknown library may answer in place of the function. */
function noteUnreadDecorators(fn: Value, context: PackContext): void {
  const [unread, wrapped] = [context.field(fn, "__unread_decorator__"), context.field(fn, "__wrapped__")];
  if (unread) noteUnread(unread, context);
  if (wrapped && wrapped !== fn) noteUnreadDecorators(wrapped, context);
}

function noteUnread(decorator: Value, context: PackContext): void {
  // These add headers or a trace, and answer nothing that is the route's own.
  if (context.is(decorator, "{flask_cors.cross_origin,flask_limiter.Limiter().exempt,<api>.{hide,deprecated}}{,()}"))
    return;
  const name = context.libraryPath(decorator)?.replaceAll("()", "") ?? "on it";
  context.gap(`The decorator ${name} was not read. It is taken to call the function that it is given.`);
}
