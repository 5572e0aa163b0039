import type { Call, PackContext, Step, Value } from "@suss/extractor";
import { inflect, names, type Options, projectClass, sourceOf, withOptions } from "../calls.js";
import { type Endpoint, extendsGem, stepsOf } from "../controllers/dispatch.js";
import { statusOf } from "../controllers/statuses.js";
import { type Mapper, UNREAD } from "./mapper.js";
import { joinPaths } from "./paths.js";
import { rackStep } from "./rack.js";
import { drawnRoutes, helperName } from "./table.js";

const OPTIONS = /^(to|as|via|on|path|controller|action|format|defaults|constraints|anchor|module|param)$/;
const CANONICAL = ["index", "create", "new", "show", "update", "destroy"];

interface Match {
  /** Below the scope's path. */
  readonly path: string;
  readonly action: string | undefined;
  readonly methods: readonly string[];
  readonly options: Options;
}

/** What `match`, `get` and the other verbs do. */
export function drawMatch(mapper: Mapper, call: Call): void {
  const { context } = mapper;
  const { args, options: given } = withOptions(call, context);
  const options = new Map(given);
  const paths = args.map((arg) => mapper.text(arg) ?? "");
  const [path, target] = args.length === 0 ? ([...given].find(([key]) => !OPTIONS.test(key)) ?? []) : [];
  if (path !== undefined && target) {
    paths.push(path);
    // A text with no action in it names a controller, and a symbol names an action.
    const isBare = context.string(target)?.includes("#") === false;
    const isController = isBare && /=>\s*["']/.test(sourceOf(context));
    if (!context.isNothing(target)) options.set(isController ? "controller" : isBare ? "action" : "to", target);
  }
  if (paths.length === 0) mapper.unread("");

  const verbs =
    call.name === "match" ? names(context, options.get("via") ?? mapper.scope.inherited.get("via")) : [call.name];
  const methods = methodsOf(verbs);
  const implied =
    mapper.scope.level === "resources" ? "nested" : mapper.scope.level === "resource" ? "member" : undefined;
  const level =
    (["member", "collection", "new"] as const).find((one) => one === context.string(options.get("on"))) ?? implied;
  for (const written of paths) {
    const draw = (): void => addRoute(mapper, resolve(mapper, written, methods, options));
    if (level) mapper.on(level, draw);
    else draw();
  }
}

export function drawRoot(mapper: Mapper, call: Call): void {
  const { args, options } = withOptions(call, mapper.context);
  const path = mapper.scope.level === "resources" ? (mapper.scope.resource?.collection ?? "") : "";
  const to = args[0] ? [["to", args[0]] as const] : [];
  addRoute(mapper, {
    path,
    action: undefined,
    methods: options.has("via") ? methodsOf(names(mapper.context, options.get("via"))) : ["GET"],
    options: new Map([["as", mapper.context.literal("root")], ...options, ...to]),
  });
}

function methodsOf(verbs: readonly string[]): string[] {
  return verbs.length === 0 || verbs.includes("all") ? ["*"] : verbs.map((verb) => verb.toUpperCase());
}

function resolve(mapper: Mapper, written: string, methods: readonly string[], options: Options): Match {
  const { context, scope } = mapper;
  const plain = written.replace(/\(\.:format\)$/, "");
  const isShorthand =
    /^\/?[-\w]+\/[-\w/]+$/.test(plain) && !["to", "action"].some((key) => options.has(key) || scope.inherited.has(key));
  const to = plain
    .replace(/^\//, "")
    .replace(/\/([^/]*)$/, "#$1")
    .replaceAll("-", "_");
  const isResourceAction = ["member", "collection", "new"].includes(scope.level ?? "") && CANONICAL.includes(written);
  const usual = isResourceAction && isWrittenAsSymbol(written, context) ? "" : written;
  return {
    path: mapper.text(options.get("path")) ?? usual,
    action: /^[-\w]+[?!]?$/.test(written) ? written.replaceAll("-", "_") : undefined,
    methods,
    options: isShorthand ? new Map([...options, ["to", context.literal(to)]]) : options,
  };
}

/** `patch :update` adds nothing to a member's path and `patch "update"` does, but both evaluate to one string. */
function isWrittenAsSymbol(name: string, context: PackContext): boolean {
  return !new RegExp(`\\b(get|post|put|patch|delete|match)[\\s(]+["']${name}["']`).test(sourceOf(context));
}

export function addRoute(mapper: Mapper, match: Match): void {
  const { context, application, scope } = mapper;
  const defaults = context.entries(match.options.get("defaults")) ?? [];
  const options = new Map([...scope.inherited, ...defaults, ...match.options]);
  const format = context.primitive(options.get("format"));
  const suffix = format === true ? ".:format" : "";
  const path = joinPaths(scope.path, match.path) + suffix;
  const name = helperName(scope, mapper.text(match.options.get("as")) ?? match.path);
  const route = {
    methods: match.methods,
    path: context.literal(path),
    metadata: {
      http: {
        routesUnread: application.unread,
        formatSuffix: typeof format !== "boolean",
        ...(name && { routeName: name }),
      },
    },
  };

  const to = options.get("to");
  const step = to?.kind === "function" ? rackStep(to) : to && redirects.get(to);
  const endpoint = step ? undefined : endpointOf(mapper, options, match.action);
  drawnRoutes(context).push({ name, methods: match.methods, path, endpoint });
  if (path.includes(UNREAD) || !(step || endpoint)) {
    application.unread.push(path.includes(UNREAD) ? joinPaths(path.replace(/[^/]*[\0(].*/, ""), "*") : path);
  } else if (endpoint)
    context.route(application.router, { ...route, data: endpoint, steps: (unit) => stepsOf(endpoint, unit) });
  else if (step) context.route(application.router, { ...route, steps: [step] });
}

function endpointOf(mapper: Mapper, options: Options, usualAction: string | undefined): Endpoint | undefined {
  const { context, application, scope } = mapper;
  const to = mapper.text(options.get("to"));
  const [named, action] = to?.includes("#")
    ? to.split("#")
    : [mapper.text(options.get("controller")), to ?? mapper.text(options.get("action")) ?? usualAction];
  if (!(named || scope.module) || !action || `${named}${action}`.includes(UNREAD)) return undefined;

  // A route's own `module` has no effect on a controller that is written with it.
  const own = mapper.text(options.get("module"));
  const module = [scope.module, !named?.startsWith(`${own}/`) && own].filter(Boolean).join("/");
  // A namespace with no controller of its own names one.
  const path = named?.startsWith("/") ? named.slice(1) : [module, named].filter(Boolean).join("/");
  const format = context.string(options.get("format"));
  // Otherwise every route would depend on every controller.
  return context.atSetUp(() => {
    const controller = projectClass(context, `${inflect(context, path, "camelize")}Controller`);
    return controller && { application, controller, path, action, format, extendsGem: extendsGem(controller, context) };
  });
}

const redirects = new WeakMap<Value, Step>();

/** What `redirect(...)` gives, as the target of a route. */
export function redirectTarget(status: Value | undefined, context: PackContext): Value {
  const target = context.kind("redirect");
  redirects.set(target, {
    name: "redirect",
    run(unit) {
      unit.respond({ status: status ? statusOf(status, unit) : 301 });
      return undefined;
    },
  });
  return target;
}
