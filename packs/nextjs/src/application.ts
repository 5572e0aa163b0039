// What a Next.js application says about all of its routes: its config and its middleware.
import { folderHolding, type PackContext, type Step, type Value } from "@suss/extractor";

export interface Application {
  /** The file's path below the router's folder. */
  readonly segments: readonly string[];
  readonly basePath: string;
  /** The endings that make a file a page or a route, such as `page.ts`. None for the usual ones. */
  readonly extensions: readonly string[];
  /** The paths that a rewrite or a redirect serves. */
  readonly rewritten: readonly string[];
  middlewareFor(path: string): Step[];
}

const CONFIGS = ["next.config.js", "next.config.mjs", "next.config.ts", "next.config.mts"];
const MIDDLEWARE = ["middleware.ts", "middleware.js", "proxy.ts", "proxy.js"];
const settings = new WeakMap<Value, Value>();

/** Undefined for a folder that only has the router's name, such as `components/app`. */
export function applicationOf(file: string, router: "app" | "pages", context: PackContext): Application | undefined {
  const segments = file.split("/");
  const folderAt = (depth: number): string => segments.slice(0, depth).reduce((path, name) => `${path}${name}/`, "");
  const existing = (folder: string, names: string[]): string | undefined =>
    names.map((name) => folder + name).find((path) => context.fileExists(path));
  const rootDepth = folderHolding(["package.json", ...CONFIGS], file, context).split("/").length - 1;
  const depth = segments[rootDepth] === "src" ? rootDepth + 1 : rootDepth;
  if (segments[depth] !== router) return undefined;
  const config = existing(folderAt(rootDepth), CONFIGS);
  const middleware = existing(folderAt(depth), MIDDLEWARE);
  return {
    segments: segments.slice(depth + 1),
    ...(config ? readConfig(context.module(config), context) : { basePath: "", extensions: [], rewritten: [] }),
    middlewareFor: (path) => (middleware ? middlewareSteps(context.module(middleware), path, context) : []),
  };
}

/** They are kept as a value, so that each route which asks for them depends on the config. */
function readConfig(module: Value, context: PackContext): Pick<Application, "basePath" | "extensions" | "rewritten"> {
  const known = settings.get(module) ?? context.atSetUp(() => settingsOf(module, context)) ?? context.record([]);
  settings.set(module, known);
  const texts = (name: string): string[] =>
    context.possibleItems(context.field(known, name)).flatMap((each) => context.string(each) ?? []);
  return {
    basePath: context.string(context.field(known, "basePath")) ?? "",
    extensions: texts("extensions"),
    rewritten: texts("rewritten"),
  };
}

function settingsOf(module: Value, context: PackContext): Value {
  const config = unwrapped(context.get(module, "default"), context);
  const basePath = context.string(context.field(config, "basePath")) ?? "";
  const sources = ["rewrites", "redirects"]
    .flatMap((name) => rulesOf(config, name, context))
    .map((rule) => context.string(context.field(rule, "source")));
  const rewritten = sources.map((source) => basePath + (source ?? "/*").replace(/(?::\w+)?\(.*$/, "*"));
  return context.record([
    ["basePath", context.literal(basePath)],
    ["extensions", context.list(context.possibleItems(context.field(config, "pageExtensions")))],
    ["rewritten", context.list([...new Set(rewritten)].map((path) => context.literal(path)))],
  ]);
}

/** A rule with a `has` condition is for another host or a special request, and is left out. */
function rulesOf(config: Value | undefined, name: string, context: PackContext): Value[] {
  const fn = context.field(config, name);
  const result = fn && context.awaited(context.call(fn, { args: [] }));
  const lists = result?.kind === "object" ? (context.entries(result) ?? []).map(([, list]) => list) : [result];
  return lists.flatMap((list) => context.possibleItems(list)).filter((rule) => !context.field(rule, "has"));
}

/** Records the rewrites that move a whole prefix, such as `/api/:path*` to `${BACKEND}/v1/:path*`. */
export function declareRewrites(file: string, context: PackContext): void {
  const config = unwrapped(context.get(context.module(file), "default"), context);
  const rewrites = rulesOf(config, "rewrites", context).flatMap((rule) => {
    const [, prefix, rest = ""] =
      /^([\w/.-]*)(\/:\w+[*+])\/?$/.exec(context.string(context.field(rule, "source")) ?? "") ?? [];
    const destination = context.resourceName(context.field(rule, "destination"))?.replace(/\/$/, "") ?? "";
    if (prefix === undefined || !destination.endsWith(rest)) return [];
    const [, variable, host, becomes = ""] =
      /^(?:\{(\w+)\}|(\w+:\/\/[^/]+))?(.*)$/.exec(destination.slice(0, -rest.length)) ?? [];
    return { prefix, becomes, origin: variable ? `$${variable}` : host, afterRoutes: true };
  });
  if (rewrites.length === 0) return;
  context.declare({
    kind: "library",
    name: "rewrites",
    binding: { transport: "http", semantics: { name: "rest", method: null, path: null } },
    metadata: { http: { rewrites } },
    place: { file, range: { start: 1, end: 1 } },
  });
}

/** The config inside plugins such as `withBundleAnalyzer(config)`, or returned by a function. */
function unwrapped(config: Value, context: PackContext): Value | undefined {
  if (config.kind === "function") return context.awaited(context.call(config, { args: [context.unknown()] }));
  const inner = config.kind === "unknown" ? context.madeBy(config)?.args[0] : undefined;
  return inner ? unwrapped(inner, context) : config;
}

function middlewareSteps(module: Value, path: string, context: PackContext): Step[] {
  const exported = new Map(context.entries(module));
  const fn = exported.get("middleware") ?? exported.get("proxy") ?? exported.get("default");
  const matchers = context.possibleItems(context.field(exported.get("config"), "matcher"));
  const sources = matchers.map((matcher) => context.string(context.field(matcher, "source") ?? matcher));
  if (!fn || (sources.length > 0 && !sources.some((source) => matches(source, path)))) return [];
  const run = (unit: PackContext): undefined => {
    const returned = unit.awaited(unit.call(fn, { args: [unit.role("request"), unit.unknown()] }));
    unit.split(returned, (value) => {
      const reply = unit.replyOf(value);
      if (reply) unit.respond(reply);
      else if (!unit.isNothing(value) && !unit.is(value, "<nextjs:continue>"))
        unit.gap("What the middleware returns was not read.");
      return undefined;
    });
  };
  return [{ fn, name: "middleware", run, key: [fn] }];
}

function matches(matcher: string | undefined, path: string): boolean {
  const pattern = (matcher ?? ".*")
    .replace(/(?<!\?):\w+(?=\()/g, "")
    .replace(/\/:\w+([*+?]?)/g, (_, repeat) => `(?:/[^/]+)${repeat}`);
  try {
    return new RegExp(`^${pattern}/?$`).test(path);
  } catch {
    return true;
  }
}
