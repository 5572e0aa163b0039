import type { Call, Entry, PackContext, Row, Value } from "@suss/extractor";
import { type Application, createApplication, rootOf } from "../application.js";
import { hook, inflect, names, sourceOf, withOptions } from "../calls.js";
import { Mapper } from "./mapper.js";
import { drawMatch, drawRoot, redirectTarget } from "./match.js";
import { joinPaths } from "./paths.js";
import { drawResource } from "./resources.js";

export const routesFile: Entry = {
  files: /(^|\/)config\/routes\.rb$/,
  run(file, context) {
    const inflections = `${rootOf(file)}config/initializers/inflections.rb`;
    for (const each of [inflections, file, ...addedRouteFiles(rootOf(file), context)].filter((one) =>
      context.fileExists(one),
    )) {
      context.entries(context.module(each));
    }
  },
};

/** By the class of an engine, or by the `Rails` constant and then the folder of the application. */
const applications = new WeakMap<Value, Map<string, Application>>();
const engineOfRoutes = new WeakMap<Value, Value>();
const namespaces = new WeakMap<Value, string>();
const mappers = new WeakMap<Value, Mapper>();

const OF_ANY_OBJECT = /^(lambda|proc|loop|catch|tap|then|yield_self|(public_)?send|instance_(eval|exec)|define_\w+)$/;

const DSL: Record<string, (mapper: Mapper, call: Call) => void> = {
  "get,post,put,patch,delete,options,match": drawMatch,
  root: drawRoot,
  "resources,resource"(mapper, call) {
    const { args, options } = withOptions(call, mapper.context);
    for (const arg of args) {
      const name = mapper.text(arg) ?? "";
      drawResource(mapper, { name, isSingular: call.name === "resource", options, block: call.block });
    }
  },
  member: (mapper, { block }) => mapper.on("member", () => mapper.runBlock(block)),
  collection: (mapper, { block }) => mapper.on("collection", () => mapper.runBlock(block)),
  new: (mapper, { block }) => mapper.on("new", () => mapper.runBlock(block)),
  nested: (mapper, { block }) => mapper.on("nested", () => mapper.runBlock(block)),
  scope(mapper, call) {
    const { args, options } = withOptions(call, mapper.context);
    const path = mapper.context.text(args.flatMap((arg) => ["/", arg]));
    mapper.scoped(args.length > 0 ? new Map([...options, ["path", path]]) : options, () => mapper.runBlock(call.block));
  },
  namespace(mapper, call) {
    const { args, options } = withOptions(call, mapper.context);
    const implied = args.flatMap((name) => ["module", "path", "as"].map((key) => [key, name] as const));
    const all = new Map([...implied, ...options]);
    const path = all.get("path");
    // Unlike a scope, it keeps its path in shallow routes even inside a resource.
    if (path && !all.has("shallow_path")) all.set("shallow_path", path);
    const enter = (): void => mapper.scoped(all, () => mapper.runBlock(call.block));
    if (mapper.inResource) mapper.on("nested", enter);
    else enter();
  },
  // Versionist. A version that a header picks adds nothing to the path.
  api_version(mapper, call) {
    const { context } = mapper;
    const { options } = withOptions(call, context);
    const [module, given] = [mapper.text(options.get("module")), options.get("path")];
    const path = context.field(given, "value") ?? given;
    if (module === undefined) return mapper.unread("");
    const scope = new Map([["module", context.literal(inflect(context, module.replaceAll(".", "_"), "underscore"))]]);
    const draw = (): void => mapper.runBlock(call.block);
    if (path) mapper.scoped(new Map([...scope, ["path", path]]), draw);
    if (!path || context.primitive(options.get("default")) === true) mapper.scoped(scope, draw);
  },
  "controller,shallow"(mapper, { name, args, block }) {
    mapper.scoped(new Map([[name, args[0] ?? mapper.context.literal(true)]]), () => mapper.runBlock(block));
  },
  "defaults,with_options"(mapper, call) {
    mapper.scoped(withOptions(call, mapper.context).options, () => mapper.runBlock(call.block, mapper.self));
  },
  concern(mapper, { args, block }) {
    const [name, body] = [mapper.text(args[0]), args[1] ?? block];
    if (name && body) mapper.application.concerns.set(name, body);
  },
  concerns(mapper, call) {
    const { args, options } = withOptions(call, mapper.context);
    mapper.concerns(args, options);
  },
  draw(mapper, { args }) {
    const file = `${mapper.application.root}config/routes/${mapper.text(args[0])}.rb`;
    if (mapper.context.fileExists(file)) mapper.context.runFile(file, mapper.self);
    else mapper.unread("");
  },
  mount,
  extend({ context, self }, { args }) {
    for (const mixin of args.filter(({ kind }) => kind === "class")) {
      for (const name of names(context, context.callMethod(mixin, "instance_methods")))
        context.set(self, name, context.method(mixin, name) ?? context.unknown());
      context.callMethod(mixin, "extended", { args: [self] });
    }
  },
  "constraints,devise_scope,as,authenticate,authenticated,unauthenticated": (mapper, { block }) =>
    mapper.runBlock(block),
  devise_for(mapper, call) {
    const { args, options } = withOptions(call, mapper.context);
    for (const name of args) mapper.unread(mapper.text(options.get("path") ?? name) ?? "");
  },
  "use_doorkeeper,use_doorkeeper_openid_connect": (mapper, { keywords }) =>
    mapper.unread(mapper.text(keywords?.get("scope")) ?? "oauth"),
  // The names that other gems give to the methods which draw their routes.
  "mount_*,use_*,*_for,*_route,*_routes"(mapper, { keywords }) {
    mapper.unread(mapper.text(keywords?.get("at") ?? keywords?.get("path")) ?? "");
  },
  "*_resource,*_resources"(mapper, { args }) {
    for (const name of args.length > 0 ? args : [undefined]) mapper.unread(mapper.text(name) ?? "");
  },
  "direct,resolve,default_url_options,default_url_options=": () => {},
};

export const routingRows: Row[] = [
  hook("Rails.Engine.isolate_namespace", ({ receiver, args: [given] }, context) => {
    const module = context.nameOf(given) ?? context.nameOf(receiver)?.replace(/::\w+$/, "");
    if (receiver && module) namespaces.set(receiver, inflect(context, module, "underscore"));
    return receiver;
  }),
  hook("Rails.Engine.routes", ({ receiver }, context) => {
    const routes = context.kind("routes");
    if (receiver) engineOfRoutes.set(routes, receiver);
    return routes;
  }),
  hook("{<routes>,Rails.application.routes,Rails.Application.routes,*.Application.routes}.{draw,append,prepend}", draw),
  hook("ActiveAdmin.routes", ({ args: [self] }) => void (self && mappers.get(self)?.unread("admin"))),
  hook("<mapper>.redirect", ({ keywords }, context) => redirectTarget(keywords?.get("status"), context)),
  hook(
    "ActionDispatch.Routing.{Redirect,PathRedirect,OptionRedirect}",
    ({ args, receiver }, context) => redirectTarget(args[0], context) ?? receiver,
  ),
  ...Object.entries(DSL).map(([methods, run]) =>
    hook(`<mapper>.{${methods}}`, (call) => {
      const mapper = call.receiver && mappers.get(call.receiver);
      if (mapper) run(mapper, call);
      return call.receiver;
    }),
  ),
  hook("<mapper>.*", drawInGemBlock),
];

/** A gem's block, such as `localized`, may draw its routes more than once. With arguments, it decides their paths too. */
function drawInGemBlock({ name, receiver, args, keywords, block }: Call): Value | undefined {
  const mapper = receiver && mappers.get(receiver);
  if (!mapper || !block || OF_ANY_OBJECT.test(name)) return undefined;
  if (args.length === 0 && !keywords?.size) mapper.runBlock(block);
  mapper.unread("");
  return receiver;
}

/** An application may add to `config.paths["config/routes.rb"]`. Each such file draws for itself. */
function addedRouteFiles(root: string, context: PackContext): string[] {
  if (!/paths\[["']config\/routes/.test(context.readText(`${root}config/application.rb`) ?? "")) return [];
  const draws = (file: string): boolean =>
    file.endsWith(".rb") && /\.routes\.draw\b/.test(context.readText(file) ?? "");
  return context.filesUnder(`${root}config`).filter(draws);
}

function draw({ receiver, block }: Call, context: PackContext): Value {
  const engine = receiver && engineOfRoutes.get(receiver);
  const self = context.kind("mapper");
  const mapper = new Mapper(context, applicationOf(engine, context), self, (engine && namespaces.get(engine)) ?? "");
  mappers.set(self, mapper);
  mapper.runBlock(block, self);
  return self;
}

function applicationOf(engine: Value | undefined, context: PackContext): Application {
  const owner = engine ?? context.global("Rails");
  const known = applications.get(owner) ?? new Map<string, Application>();
  const key = engine ? "" : rootOf(context.file);
  const application =
    known.get(key) ?? createApplication(rootOf(context.file), context.router({ application: !engine }), context);
  applications.set(owner, known.set(key, application));
  return application;
}

function mount(mapper: Mapper, call: Call): void {
  const { context, application, scope } = mapper;
  const { args, options } = withOptions(call, context);
  // In `mount Engine => "/path"` the engine is the key of a hash, which holds only text.
  const [, named, path] = /([A-Z][\w:]*)[\w.]*\s*=>\s*["']([^"'#]*)["']/.exec(sourceOf(context)) ?? [];
  const at = context.string(options.get("at")) ?? path;
  const engine = args[0] ?? (named ? context.global(named) : undefined);
  if (at === undefined || engine?.kind !== "class" || !context.is(engine, "Rails.Engine")) {
    mapper.unread(at ?? "");
    return;
  }

  context.mount(application.router, applicationOf(engine, context).router, {
    path: context.literal(joinPaths(scope.path, at)),
  });
}
