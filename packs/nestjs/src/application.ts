// The application's settings decide its paths, so routes are registered only once it starts.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { Container, type Controller } from "./container.js";
import { markOn, marksOf, routesOf } from "./decorators.js";
import { configuredMiddleware, selects } from "./middleware.js";
import { type Endpoint, stepsFor } from "./pipeline.js";

interface Application {
  readonly rootModule: Value;
  /** The arguments of each call on it, by the method's name. */
  readonly calls: Map<string, Value[]>;
  started?: boolean;
  closed?: boolean;
}

const SETTINGS =
  "setGlobalPrefix,enableVersioning,useGlobalGuards,useGlobalPipes,useGlobalFilters,useGlobalInterceptors";
const applications = new WeakMap<Value, Application>();
const createdIn = new WeakMap<Value, Application[]>();

export const applicationRows: Row[] = [
  { type: "call", on: "@nestjs/core.NestFactory.create", run: create },
  { type: "call", on: `<application>.{${SETTINGS}}`, run: configure },
  {
    type: "call",
    on: "<application>.{listen,init}",
    run: ({ receiver }, context) => start(receiver && applications.get(receiver), context) ?? receiver,
  },
  { type: "call", on: "<application>.close", run: close },
  { type: "call", on: "<application>.{get,resolve}", run: instanceFor },
];

/** Covers an application that something outside the project starts, such as a serverless adapter. */
export function serveApplications(file: string, context: PackContext): void {
  const module = context.module(file);
  context.entries(module);
  for (const application of createdIn.get(module) ?? []) if (!application.closed) start(application, context);
}

function create({ args: [rootModule] }: Call, context: PackContext): Value | undefined {
  if (!rootModule) return undefined;
  // Making a router has the callers of this function looked for, and one of them gives it the module.
  if (rootModule.kind === "unknown") context.router({});
  const [value, module] = [context.kind("application"), context.module(context.file)];
  const application = { rootModule, calls: new Map() };
  applications.set(value, application);
  createdIn.set(module, [...(createdIn.get(module) ?? []), application]);
  return value;
}

function instanceFor({ args: [token] }: Call, context: PackContext): Value {
  const path = context.libraryPath(token);
  return path ? context.library(`${path}()`) : context.unknown(token);
}

/** An application that is closed and never seen to start was only made to read its settings. */
function close({ receiver }: Call, context: PackContext): undefined {
  const application = receiver && applications.get(receiver);
  if (application?.calls.size === 0 && !context.inUnit) application.closed = true;
}

function configure({ name, receiver, args }: Call): Value | undefined {
  const calls = receiver && applications.get(receiver)?.calls;
  calls?.set(name, [...(name.startsWith("use") ? (calls.get(name) ?? []) : []), ...args]);
  return receiver;
}

function start(application: Application | undefined, context: PackContext): undefined {
  if (!application || application.started) return;
  application.started = true;
  const container = new Container(context);
  container.addModule(application.rootModule);
  const router = context.router({ application: true });
  for (const module of container.unreadModules) context.mount(router, module);
  const middleware = configuredMiddleware(container, context);
  const globals = (kind: string): Value[] => [
    ...container.globals(`APP_${kind.toUpperCase()}`),
    ...(application.calls.get(`useGlobal${kind}s`) ?? []),
  ];
  for (const controller of container.controllers) {
    const { cls } = controller;
    const endpoints = marksOf(cls, context)
      .reverse()
      .flatMap(({ member, ...mark }): Endpoint[] =>
        member === undefined ? [] : routesOf(mark).map((route) => ({ cls, member, route, container, globals })),
      );
    for (const endpoint of endpoints) {
      const { member, route } = endpoint;
      const { method, metadata } = route;
      const status =
        markOn(cls, member, "HttpCode", context)?.args[0] ?? context.literal(method === "POST" ? 201 : 200);
      for (const local of localPaths(controller, route.path, container, context)) {
        const steps = [...middleware(cls, method, local), ...stepsFor(endpoint, context)];
        const prefix = globalPrefix(application, method, local, context);
        for (const version of versionSegments(application, endpoint, context)) {
          context.route(router, {
            methods: [method],
            path: joined([prefix, version, local], context),
            status,
            steps,
            metadata,
            data: endpoint,
          });
        }
      }
    }
  }
}

function localPaths(
  { cls, module }: Controller,
  own: Value | undefined,
  container: Container,
  context: PackContext,
): Value[] {
  const options = markOn(cls, undefined, "Controller", context)?.args[0];
  const listed = (paths: Value | undefined): readonly (Value | string)[] =>
    context.isNothing(paths) ? [""] : context.possibleItems(paths);
  return listed(options?.kind === "object" ? context.field(options, "path") : options).flatMap((base) =>
    listed(own).map((path) => joined([container.modulePaths.get(module) ?? "", base, path], context)),
  );
}

function globalPrefix({ calls }: Application, method: string, path: Value, context: PackContext): Value | string {
  const [prefix, options] = calls.get("setGlobalPrefix") ?? [];
  const isExcluded = context
    .possibleItems(context.field(options, "exclude"))
    .some((rule) => selects(rule, method, path, "exact", context));
  return isExcluded ? "" : (prefix ?? "");
}

function versionSegments({ calls }: Application, { cls, member }: Endpoint, context: PackContext): (Value | string)[] {
  const [options] = calls.get("enableVersioning") ?? [];
  const type = context.field(options, "type");
  if (!calls.has("enableVersioning") || (type && !context.is(type, "@nestjs/common.VersioningType.URI"))) return [""];
  const versions =
    markOn(cls, member, "Version", context)?.args[0] ??
    context.field(markOn(cls, undefined, "Controller", context)?.args[0], "version") ??
    context.field(options, "defaultVersion");
  const written = context.field(options, "prefix");
  const prefix = context.primitive(written) === false ? "" : (written ?? "v");
  const segment = (version: Value): Value | string =>
    context.is(version, "@nestjs/common.VERSION_NEUTRAL") ? "" : context.text([prefix, version]);
  return versions ? context.possibleItems(versions).map(segment) : [""];
}

function joined(segments: readonly (Value | string)[], context: PackContext): Value {
  const parts = context.parts(context.text(segments.flatMap((segment) => ["/", segment])));
  const tidy = (part: string, index: number): string =>
    part.replace(/\/+/g, "/").replace(index === parts.length - 1 ? /(?<=.)\/$/ : "", "");
  return context.text(parts.map((part, index) => (typeof part === "string" ? tidy(part, index) : part)));
}
