// https://docs.nestjs.com/faq/request-lifecycle
import type { PackContext, Slot, Step, Value } from "@suss/extractor";
import type { Container } from "./container.js";
import { type DecoratedRoute, type Mark, markOn, marksOf } from "./decorators.js";
import { fail } from "./exceptions.js";
import { intercepted, interceptorCalls, keepsBody } from "./interceptors.js";
import { isAuthGuard, runAuthGuard } from "./passport.js";
import { piped } from "./pipes.js";

export interface Endpoint {
  readonly cls: Value;
  readonly member: string;
  readonly route: DecoratedRoute;
  readonly container: Container;
  globals(kind: string): Value[];
}

const REQUEST_PARTS: Readonly<Record<string, string>> = {
  Body: "body",
  Query: "query",
  Param: "params",
  Headers: "headers",
};

export function stepsFor(endpoint: Endpoint, context: PackContext): Step[] {
  const { cls, member, route, container } = endpoint;
  const instanceOf = (value: Value): Value => (context.madeBy(value) ? value : container.get(value));
  const enhancers = (kind: string): Value[] => {
    const marks = marksOf(cls, context).filter((mark) => mark.name === `Use${kind}s`);
    const own = [undefined, member].flatMap((place) =>
      marks.filter((mark) => mark.member === place).flatMap((mark) => mark.args),
    );
    return [...endpoint.globals(kind), ...own.map(instanceOf)];
  };
  const controller = container.get(cls);
  const fn = context.method(cls, member) ?? context.get(controller, member);
  const pipes = enhancers("Pipe");
  const parameters = (context.signature(fn)?.parameters ?? []).map((slot, index) => {
    const mark = marksOf(cls, context).find((each) => each.member === member && each.position === index);
    const own = mark?.args.filter(
      ({ kind }) => kind === "class" || kind === "unknown" || (kind === "object" && !mark.name.startsWith("Res")),
    );
    return {
      slot,
      mark,
      pipes: [...(mark && /^(Body|Query|Param)$/.test(mark.name) ? pipes : []), ...(own ?? []).map(instanceOf)],
    };
  });
  const answersItself = parameters.some(
    ({ mark }) => mark?.name.startsWith("Res") && !context.field(mark.args[0], "passthrough"),
  );
  const interceptors = enhancers("Interceptor");
  const mayBeEdited = interceptors.some((each) => interceptorCalls(each, /^getRequest$/, context));
  const followed = interceptors.filter((each) => interceptorCalls(each, /^(catchError|map)$|Exception$/, context));
  const isBodyUnread =
    interceptors.some((each) => !followed.includes(each) && !keepsBody(each, context)) ||
    markOn(cls, member, "Render", context) !== undefined;
  const redirect = markOn(cls, member, "Redirect", context);

  const invoke = (unit: PackContext): Value => {
    const args = parameters.map(({ slot, mark, pipes }) =>
      pipes.reduce((value, pipe) => piped(value, pipe, { slot, mark, mayBeEdited }, unit), argument(slot, mark, unit)),
    );
    return unit.awaited(unit.call(fn, { args, receiver: controller }));
  };
  const run = (unit: PackContext): Value | undefined => {
    if (route.answer) return void route.answer(() => invoke(unit), unit);
    const returned = intercepted(followed, () => invoke(unit), unit);
    if (redirect) unit.respond({ status: unit.field(returned, "statusCode") ?? redirect.args[1] ?? 302 });
    // Any other interceptor may turn the returned value into anything.
    return isBodyUnread || answersItself ? unit.unknown() : returned;
  };
  return [
    ...enhancers("Guard").map((guard) => guardStep(guard, context)),
    { fn, name: [context.nameOf(cls), member, route.name ?? []].flat().join("."), run },
    ...enhancers("Filter").flatMap((filter) => filterStep(filter, context)),
  ];
}

function argument({ annotation }: Slot, mark: Mark | undefined, context: PackContext): Value {
  const part = mark && REQUEST_PARTS[mark.name];
  const key = context.string(mark?.args[0]);
  if (part) return context.input("request", { path: key ? [part, key] : [part], type: annotation });
  if (mark?.factory)
    return context.awaited(
      context.call(mark.factory, { args: [mark.args[0] ?? context.literal(undefined), context.role("host")] }),
    );
  if (mark?.name.startsWith("Re")) return context.role(mark.name.startsWith("Req") ? "request" : "response");
  return context.unknown(annotation);
}

function guardStep(guard: Value, context: PackContext): Step {
  if (isAuthGuard(guard, context)) return { name: context.nameOf(guard), run: (unit) => runAuthGuard(guard, unit) };
  const cls = context.classOf(guard);
  return {
    fn: cls && context.method(cls, "canActivate"),
    name: context.nameOf(cls ?? guard),
    run(unit) {
      const allowed = unit.awaited(unit.callMethod(guard, "canActivate", { args: [unit.role("host")] }));
      if (!cls && allowed.kind === "unknown") unit.gap("A library's guard was not read.");
      else unit.branch(unit.not(allowed), () => fail(403, unit));
      return undefined;
    },
  };
}

function filterStep(filter: Value, context: PackContext): Step[] {
  const cls = context.classOf(filter);
  const fn = cls && context.method(cls, "catch");
  if (!cls || !fn) return [];
  const run = (unit: PackContext, error: Value | undefined): undefined =>
    void unit.awaited(unit.call(fn, { args: [error ?? unit.unknown(), unit.role("host")], receiver: filter }));
  return [{ fn, name: context.nameOf(cls), catches: markOn(cls, undefined, "Catch", context)?.args ?? [], run }];
}
