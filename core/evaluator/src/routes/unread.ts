// Not every path that an application serves is a route. Static folders, proxies and middleware that answers by
// itself serve paths too, and no call to one of those may be reported as having no route.
import { pathCovers } from "@suss/behavioral-ir";
import type { RawCodeStructure } from "@suss/extractor";
import { findCell } from "../interpret/assign.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { read } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { isNothing, stringOf, unknown } from "../values/make.js";
import type { Args, Fn, Val } from "../values/types.js";
import { evaluateRoute } from "./dispatch.js";
import type { FlatRoute, Placed } from "./flatten.js";
import { viewOf } from "./registry.js";
import { Checkpoints } from "./shared-steps.js";

const HANDS_ON_PREFIX =
  /\.(?:path|url|originalUrl)\.startsWith\(["'`](\/\w[\w/.-]*)[\s\S]*?\breturn ([\w$]+)[\w$.]*\((\w+), *(\w+)\)/;

/** Library middleware that serves paths which are listed nowhere. */
export const servingMiddleware = new WeakMap<Val, true | "files">();

/** A library that is given a router and a path, as in `admin.attach({ app, path: "/admin" })`, serves that path. */
export function noteServedByLibrary(run: Run, { args, keywords }: Args): void {
  const given = [...args, ...(keywords?.values() ?? [])].flatMap((each) =>
    each.kind === "object" && !viewOf(each) ? [...each.fields.values()].map(({ value }) => value) : each,
  );
  const router = given.find(viewOf);
  for (const path of router ? given.filter((each) => /^\/\w/.test(stringOf(each) ?? "")) : [])
    viewOf(router)?.router.context.mount(router as Val, unknown(run), { path });
}

/** Records on one route of each application the path patterns that it may serve by something unread. */
export function noteUnreadPaths(run: Run, routes: readonly FlatRoute[], structures: RawCodeStructure[]): void {
  for (const application of new Set(routes.map((route) => route.application))) {
    const own = routes.filter((route) => route.application === application);
    const [first] = own;
    if (!first) continue;
    const serving = first.everyStep.filter((placed) => serves(run, placed, own, first));
    const scopes = (areFolders: boolean): string[] =>
      serving.flatMap(({ step, scope = "/*" }) =>
        (servingMiddleware.get(step.fn as Val) === "files") === areFolders ? scope : [],
      );
    const patterns = [
      ...first.unreadMounts,
      ...scopes(false),
      ...first.everyStep.flatMap(({ step }) => prefixHandedOn(run, innermost(step.fn as Val | undefined)) ?? []),
      ...own.flatMap((route) => (route.isPathUnread ? "/*" : [])),
    ];
    const holder = structures.find(
      ({ metadata }) => Object(metadata?.http).application === application.site.module.file,
    );
    if (!holder) continue;
    addPatterns(holder, "routesUnread", patterns);
    addPatterns(holder, "filesServed", scopes(true));
  }
}

function addPatterns(holder: RawCodeStructure, key: string, patterns: readonly string[]): void {
  if (patterns.length === 0) return;
  const http = Object(holder.metadata?.http);
  holder.metadata = { ...holder.metadata, http: { ...http, [key]: [...new Set([...(http[key] ?? []), ...patterns])] } };
}

function serves(run: Run, placed: Placed, routes: readonly FlatRoute[], sample: FlatRoute): boolean {
  const { step, scope: path = "/*", order, registration, context } = placed;
  const fn = step.fn as Val | undefined;
  if (step.catches || !fn) return false;
  if (servingMiddleware.has(fn) || (fn.kind === "unknown" && !innermost(fn))) return true;
  const own = innermost(fn);
  if (own && rewritesPath(own)) return true;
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
  const [served] = evaluateRoute(run, asRoute, [], new Set(), new Checkpoints()).structures;
  const mayAnswer = served?.gaps.some(({ callee }) => callee !== undefined) ?? false;
  return (
    mayAnswer ||
    (served?.branches ?? []).some(
      ({ output }) =>
        output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 400,
    )
  );
}

/** Where middleware tests the start of the path, and ends in a library's handler that has no `next` to call. */
function prefixHandedOn(run: Run, fn: Fn | undefined): string | undefined {
  const [request, response] = fn?.node.parameters.map(({ target }) => target.type === "name" && target.name) ?? [];
  const [, prefix, name = "", ...given] = (fn && HANDS_ON_PREFIX.exec(sourceOf(fn))) ?? [];
  if (!fn || !prefix || given.join() !== `${request},${response}`) return undefined;
  const held = findCell(fn.scope, name);
  const isUnread = held && alternatives(read(run, held)).every((each) => each.kind === "unknown" || isNothing(each));
  return isUnread ? `${prefix.replace(/\/$/, "")}/*` : undefined;
}

/** Whether middleware changes the URL by which its request is then routed. */
function rewritesPath(fn: Fn): boolean {
  const request = fn.node.parameters[0]?.target;
  const assigned = Array.from(sourceOf(fn).matchAll(/([\w$]+)\.(?:url|path)\s*=(?!=)/g), ([, holder]) => holder);
  return request?.type === "name" && assigned.includes(request.name);
}
