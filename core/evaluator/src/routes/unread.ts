// Not every path that an application serves is a route. Static folders, proxies and middleware that answers by
// itself serve paths too, and no call to one of those may be reported as having no route.
import { pathCovers } from "@suss/behavioral-ir";
import type { RawCodeStructure } from "@suss/extractor";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import type { Val } from "../values/types.js";
import { evaluateRoute } from "./dispatch.js";
import type { FlatRoute, Placed } from "./flatten.js";
import { Checkpoints } from "./shared-steps.js";

/** Library middleware that serves paths which are listed nowhere. */
export const servingMiddleware = new WeakSet<Val>();

/** Records on one route of each application the path patterns that it may serve by something unread. */
export function noteUnreadPaths(run: Run, routes: readonly FlatRoute[], structures: RawCodeStructure[]): void {
  for (const application of new Set(routes.map((route) => route.application))) {
    const own = routes.filter((route) => route.application === application);
    const [first] = own;
    if (!first) continue;
    const serving = first.everyStep.filter((placed) => serves(run, placed, own, first));
    const patterns = [
      ...first.unreadMounts,
      ...serving.map(({ scope = "/*" }) => scope),
      ...own.flatMap((route) => (route.isPathUnread ? "/*" : [])),
    ];
    const holder = structures.find(
      ({ metadata }) => Object(metadata?.http).application === application.site.module.file,
    );
    if (!holder || patterns.length === 0) continue;
    const http = Object(holder.metadata?.http);
    holder.metadata = {
      ...holder.metadata,
      http: { ...http, routesUnread: [...new Set([...(http.routesUnread ?? []), ...patterns])] },
    };
  }
}

function serves(run: Run, placed: Placed, routes: readonly FlatRoute[], sample: FlatRoute): boolean {
  const { step, scope: path = "/*", order, registration, context } = placed;
  const fn = step.fn as Val | undefined;
  if (step.catches || !fn) return false;
  if (servingMiddleware.has(fn) || (fn.kind === "unknown" && !innermost(fn))) return true;
  if (routes.some((route) => route.order > order && pathCovers(path, route.path))) return false;

  // No route comes after it, so it is there to answer: read it as a route for any method.
  const entry = {
    ...registration,
    context,
    type: "route",
    methods: ["*"],
    route: { methods: ["*"], path: run.nothing, steps: [step] },
  } as const;
  const asRoute = { ...sample, entry, method: "*", path, order, isPathUnread: false, around: () => [] };
  const [read] = evaluateRoute(run, asRoute, [], new Set(), new Checkpoints()).structures;
  const mayAnswer = read?.gaps.some(({ callee }) => callee !== undefined) ?? false;
  return (
    mayAnswer ||
    (read?.branches ?? []).some(
      ({ output }) =>
        output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 400,
    )
  );
}
