// Instances, plugins and decorators.
import { posix } from "node:path";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { autoload } from "./autoload.js";
import { mayFail } from "./replies.js";

/** What the instances of one server share. Decorators are not scoped: a name means one thing in practice. */
interface Server {
  readonly decorators: Readonly<Record<string, Value>>;
  /** Paths that a library plugin serves. */
  readonly unread: string[];
}

const instances = new WeakMap<Value, { readonly server: Server; readonly prefix: string; readonly parent?: Value }>();
const unscoped = new WeakSet<Value>();

export const instanceRows: Row[] = [
  { type: "call", on: "{fastify,fastify.fastify}", run: (_, context) => createServer(context) },
  {
    type: "call",
    on: "{fastify-plugin,fastify-plugin.fastifyPlugin}",
    run: ({ args: [plugin] }) => withoutScope(plugin),
  },
  {
    type: "call",
    on: "<router>.register",
    run: ({ receiver, args }, context) => receiver && register(receiver, args[0], args[1], context),
  },
  { type: "call", on: "<router>.{decorate,decorateRequest,decorateReply}", run: decorate },
  { type: "call", on: "<router>.{after,ready}", run: runNow },
  {
    type: "returns",
    on: "<router>.{withTypeProvider,addSchema,setNotFoundHandler,setValidatorCompiler,setSerializerCompiler}",
    value: "$receiver",
  },
  { type: "read", on: "<request>.server", run: (_request, _name, context) => currentInstance(context) },
  { type: "read", on: "<router>.*", run: (instance, name, context) => decorator(instance, "decorate", name, context) },
  { type: "read", on: "<request>.*", run: (_, name, context) => method("decorateRequest", name, context) },
  { type: "read", on: "<response>.*", run: (_, name, context) => method("decorateReply", name, context) },
];

export function unreadPaths(instance: Value): readonly string[] {
  return instances.get(instance)?.server.unread ?? [];
}

export function prefixOf(instance: Value): string {
  return instances.get(instance)?.prefix ?? "";
}

/** The server, then each scope down to this one. */
export function lineageOf(instance: Value): Value[] {
  const parent = instances.get(instance)?.parent;
  return [...(parent ? lineageOf(parent) : []), instance];
}

/** `fastify start app.js` makes the server, and registers the file on it. */
export function startFromScripts(manifest: string, context: PackContext): void {
  const started = /\bfastify start\b[^"]*?\s([\w./-]+\.[cm]?[jt]s)\b/.exec(context.readText(manifest) ?? "")?.[1] ?? "";
  const source = started.replace(/^(?:\.\/)?(?:dist|build)\/(?:src\/)?(.*)\.js$/, "src/$1.ts");
  const file = [source, started]
    .map((path) => posix.join(posix.dirname(manifest), path))
    .find((path) => context.fileExists(path));
  // With a server of its own that registers the same file, the routes would be listed twice.
  const hasServer = ["server.ts", "server.js"].some((name) =>
    context.fileExists(posix.join(posix.dirname(file ?? ""), name)),
  );
  if (file && (!hasServer || /server\.\w+$/.test(file)))
    register(createServer(context), context.module(file), undefined, context);
}

function createServer(context: PackContext): Value {
  const instance = context.router({ application: true });
  const decorators = Object.fromEntries(
    ["decorate", "decorateRequest", "decorateReply"].map((name) => [name, context.record([])]),
  );
  instances.set(instance, { server: { decorators, unread: [] }, prefix: "" });
  return instance;
}

export function withoutScope(plugin: Value | undefined): Value | undefined {
  if (plugin) unscoped.add(plugin);
  return plugin;
}

export function register(
  instance: Value,
  given: Value | undefined,
  settings: Value | undefined,
  context: PackContext,
): Value {
  const loaded = given && context.awaited(given);
  const plugin = loaded?.kind === "module" ? context.get(loaded, "default") : loaded;
  const options =
    settings?.kind === "function" ? context.call(settings, { args: [instance] }) : (settings ?? context.record([]));
  if (!plugin) return instance;
  if (context.is(plugin, "{@fastify/autoload,fastify-autoload,@fastify/autoload.fastifyAutoload}"))
    autoload(instance, options, context);
  else if (context.is(plugin, "@fastify/bearer-auth") && context.primitive(context.field(options, "addHook")) !== false)
    context.use(instance, { name: "bearerAuth", run: (unit) => mayFail("the key is rejected", 401, unit) });
  else if (context.is(plugin, "@fastify/rate-limit") && context.primitive(context.field(options, "global")) !== false)
    context.use(instance, {
      name: "rateLimit",
      run: (unit) => void unit.gap("A rate limit for all routes may answer 429."),
    });
  else if (plugin.kind === "unknown") noteLibraryPlugin(instance, plugin, options, context);
  else {
    const scope = unscoped.has(plugin) ? instance : createScope(instance, context.field(options, "prefix"), context);
    context.call(plugin, { args: [scope, options, context.native("done", () => undefined)], receiver: scope });
  }
  return instance;
}

export function createScope(parent: Value, path: Value | undefined, context: PackContext): Value {
  const scope = context.router();
  context.mount(parent, scope, { path: context.isNothing(path) ? undefined : path });
  const outer = instances.get(parent);
  if (outer)
    instances.set(scope, { server: outer.server, prefix: outer.prefix + (context.string(path) ?? ""), parent });
  return scope;
}

/** Most official plugins add no route. Any other may serve what is below its prefix. */
function noteLibraryPlugin(instance: Value, plugin: Value, options: Value, context: PackContext): void {
  const prefix = context.field(options, "routePrefix") ?? context.field(options, "prefix");
  const name = context.libraryPath(plugin) ?? "";
  if (!prefix && /^@fastify\/(?!static|http-proxy|swagger-ui|oauth2)/.test(name)) return;
  const known = instances.get(instance);
  known?.server.unread.push(posix.join("/", known.prefix, context.string(prefix) ?? "", "*"));
}

function decorate({ name, receiver, args: [key, value] }: Call, context: PackContext): Value | undefined {
  const store = receiver && instances.get(receiver)?.server.decorators[name];
  const field = context.string(key);
  if (store && field !== undefined && value) context.set(store, field, value);
  return receiver;
}

function decorator(instance: Value | undefined, kind: string, name: string, context: PackContext): Value | undefined {
  const store = instance && instances.get(instance)?.server.decorators[kind];
  const held = context.field(store, name);
  // A flag or a null only declares the field, which a hook sets once the server has started.
  const isPlaceholder = context.isNothing(held) || typeof context.primitive(held) === "boolean";
  return store && held && !(isPlaceholder && context.inUnit) ? context.get(store, name) : undefined;
}

/** Any other decorator of a request or reply is a placeholder, which a hook fills in. */
function method(kind: string, name: string, context: PackContext): Value | undefined {
  const value = decorator(currentInstance(context), kind, name, context);
  return value?.kind === "function" ? value : undefined;
}

function currentInstance(context: PackContext): Value | undefined {
  return context.current?.data as Value | undefined;
}

function runNow({ receiver, args: [callback] }: Call, context: PackContext): Value | undefined {
  if (callback) context.call(callback, { args: [context.literal(null)] });
  return receiver;
}
