import type { PackContext, Step, Value } from "@suss/extractor";
import { type Application, applicationOf } from "./application.js";
import { connectedMethods } from "./connect.js";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

export function registerRouteHandlers(file: string, context: PackContext): void {
  const application = applicationOf(file, "app", context);
  const folders = application?.segments.slice(0, -1) ?? [];
  if (!application || folders.some((folder) => folder.startsWith("_"))) return;
  if (/route\.\w+\.\w+$/.test(file) && !/(^|\/)route$/.test(withoutExtension(application) ?? "")) return;
  const path = pathOf(folders.filter((folder) => !/^\(.*\)$|^@/.test(folder)));
  for (const [method, fn] of context.entries(context.module(file)) ?? []) {
    if (!METHODS.includes(method) || servesRouter(fn, context)) continue;
    const run = (unit: PackContext): Value => {
      const params = unit.input("request", { path: ["params"] });

      return unit.call(fn, { args: [unit.role("request"), unit.record([["params", params]])] });
    };
    register(application, [method], path, { fn, name: method, run, key: ["app"] }, context);
  }
}

/** `handle(app)` only hands the request to a router, whose own pack lists the routes. */
function servesRouter(fn: Value, context: PackContext): boolean {
  const router = context.is(fn, "hono/vercel.handle()") ? context.madeBy(fn)?.args[0] : undefined;
  return context.libraryPath(router)?.startsWith("<") === true;
}

export function registerApiRoute(file: string, context: PackContext): void {
  const application = applicationOf(file, "pages", context);
  const segments = application && withoutExtension(application);
  const fn = segments && context.get(context.module(file), "default");
  if (!application || !fn || context.isNothing(fn)) return;
  const run = (unit: PackContext): Value | undefined => {
    const returned = unit.awaited(unit.call(fn, { args: [unit.role("request"), unit.role("reply")] }));
    // On the edge runtime, an API route returns its response.
    return unit.split(returned, (value) => (unit.replyOf(value) ? value : undefined));
  };
  const methods = connectedMethods(fn, context) ?? methodsOf(context.readText(file) ?? "");
  register(application, methods, pathOf(segments.split("/")), { fn, run }, context);
}

/** Undefined for a file that the config's `pageExtensions` leave out. */
function withoutExtension({ segments, extensions }: Application): string | undefined {
  const path = segments.join("/");
  const endings = extensions.length > 0 ? extensions : path.split(".").slice(-1);
  const [ending] = endings.filter((each) => path.endsWith(`.${each}`)).sort((a, b) => b.length - a.length);
  return ending && path.slice(0, -ending.length - 1).replace(/\/index$/, "");
}

/** An API route gets every method. One that answers 405 serves only those that it names. */
function methodsOf(text: string): string[] {
  // The header that comes with the refusal is often out of date.
  const code = text.replace(/["']Allow["'],\s*(\[[^\]]*\]|["'][^"']*["'])/gi, "");
  const named = METHODS.filter((method) => new RegExp(`["'\`]${method}["'\`]|[{,]\\s*${method}\\s*[:(,}]`).test(code));
  return named.length > 0 && /\b405\b/.test(text) ? named : ["*"];
}

function register(
  application: Application,
  methods: string[],
  path: string,
  handler: Step,
  context: PackContext,
): void {
  const { basePath, rewritten } = application;
  context.route(undefined, {
    methods,
    path: context.literal(basePath + path),
    steps: [...application.middlewareFor(path), handler],
    metadata: rewritten.length > 0 ? { http: { routesUnread: rewritten } } : undefined,
  });
}

function pathOf(segments: readonly string[]): string {
  return `/${segments.join("/")}`
    .replace(/\[\[\.\.\.([^\]]+)\]\]/g, "{$1*}")
    .replace(/\[\.\.\.([^\]]+)\]/g, "{$1+}")
    .replace(/\[([^\]]+)\]/g, "{$1}")
    .replaceAll("%5F", "_");
}
