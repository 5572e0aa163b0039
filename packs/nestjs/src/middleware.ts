// https://docs.nestjs.com/middleware
import { pathCovers } from "@suss/behavioral-ir";
import type { PackContext, Step, Value } from "@suss/extractor";
import type { Container } from "./container.js";

interface Rule {
  readonly middleware: readonly Value[];
  readonly routes: readonly Value[];
  readonly excluded: readonly Value[];
}

/** Runs the `configure` method of each module, and gives the middleware that applies to a route. */
export function configuredMiddleware(
  container: Container,
  context: PackContext,
): (cls: Value, method: string, path: Value) => Step[] {
  const rules: Rule[] = [];
  const flat = (args: readonly Value[]): Value[] => args.flatMap((arg) => context.possibleItems(arg));
  const builder = (middleware: readonly Value[], excluded: readonly Value[]): Value =>
    context.record([
      ["apply", context.native("apply", ({ args }) => builder(flat(args), []))],
      ["exclude", context.native("exclude", ({ args }) => builder(middleware, [...excluded, ...flat(args)]))],
      [
        "forRoutes",
        context.native("forRoutes", ({ args }) => {
          rules.push({ middleware, excluded, routes: flat(args) });
          return builder([], []);
        }),
      ],
    ]);
  for (const module of container.modules) {
    if (context.method(module, "configure"))
      context.callMethod(container.get(module), "configure", { args: [builder([], [])] });
  }
  return (cls, method, path) =>
    rules
      .filter(({ routes }) => routes.some((route) => route === cls || selects(route, method, path, "below", context)))
      .filter(({ excluded }) => !excluded.some((route) => selects(route, method, path, "exact", context)))
      .flatMap(({ middleware }) => middleware.map((each) => middlewareStep(each, container, context)));
}

/** Whether a path, or a `{ path, method }`, takes in a route. With `below`, a plain path also covers what is under it. */
export function selects(
  rule: Value,
  method: string,
  path: Value,
  reach: "exact" | "below",
  context: PackContext,
): boolean {
  const written = context.string(context.field(rule, "path") ?? rule);
  const wanted = context.libraryPath(context.field(rule, "method"))?.split(".").at(-1) ?? "ALL";
  if (written === undefined || (wanted !== "ALL" && wanted !== method)) return false;
  const pattern = `/${written.replace(/\{\*\w+\}|\(\.\*\)|\*\w+/g, "*")}`;
  return pathCovers(
    reach === "below" && rule.kind === "literal" ? `${pattern}/*` : pattern,
    context.string(path) ?? "/*",
  );
}

function middlewareStep(middleware: Value, container: Container, context: PackContext): Step {
  const receiver = middleware.kind === "class" ? container.get(middleware) : undefined;
  const fn = receiver ? context.get(receiver, "use") : middleware;
  return {
    fn,
    name: context.nameOf(middleware),
    run(unit) {
      const next = unit.native("next", ({ args: [error] }) => error && unit.branch(error, () => unit.raise(error)));
      unit.awaited(unit.call(fn, { args: [unit.role("request"), unit.role("response"), next], receiver }));
      return undefined;
    },
  };
}
