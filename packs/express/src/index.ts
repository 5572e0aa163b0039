// https://expressjs.com/en/api.html
import { type Call, definePack, type PackContext, requestPath, type Value } from "@suss/extractor";
import { MIDDLEWARE } from "./middleware.js";
import { expressPath } from "./path.js";
import { keepFailureStatus, RESPONSES } from "./responses.js";

const METHODS = "{get,post,put,patch,delete,head,options,all,propfind,proppatch,mkcol,mkcalendar,report}";

const locals = new WeakMap<PackContext, Value>();

export default definePack({
  name: "express",
  language: "typescript",
  modules: ["express", "express-promise-router"],
  provider: {
    dispatch: "chain",
    parameters: ["request", "response", "next"],
    errorParameters: ["error", "request", "response", "next"],
    method: "request.method",
    prefixPaths: true,
    errorStatus: ["status", "statusCode"],
    uncaught: keepFailureStatus,
    path: expressPath,
    handlesRejections: (context) =>
      context.majorVersion("express") !== 4 ||
      ["express-async-errors", "express-promise-router"].some((name) => context.majorVersion(name) !== undefined),
  },
  rows: [
    { type: "router", on: "express{,.Express,.Application}", application: true },
    { type: "router", on: "{express.Router,express.IRouter,express-promise-router}" },
    { type: "route", on: `<router>.${METHODS}`, path: "0" },
    {
      type: "call",
      on: "<router>.del",
      run: (call, context) => call.receiver && context.callMethod(call.receiver, "delete", call),
    },
    { type: "scope", on: "<router>.route", path: "0", kind: "route" },
    { type: "route", on: `<route>.${METHODS}` },
    { type: "use", on: "<router>.use" },
    { type: "call", on: "express-ws", run: ({ args: [app] }, context) => app && context.record([["app", app]], true) },
    { type: "returns", on: "<router>.{enable,disable,engine}", value: "$receiver" },
    { type: "call", on: "<router>.param", run: addLoader },

    { type: "input", on: "<request>.{get,header}", path: ["headers"], name: "0" },
    { type: "read", on: "<request>.params.*", run: absentParameter },
    {
      type: "read",
      on: "<request>.{path,url,originalUrl}",
      run: (_request, name, context) =>
        requestPath(context, { below: name === "originalUrl" ? "" : context.mountPath, query: name !== "path" }),
    },
    { type: "read", on: "{<router>,<request>.app}.locals", run: (_app, _name, context) => localsOf(context) },
    // As a call's row, it would make every function with a `set(` look like set-up code.
    {
      type: "read",
      on: "<router>.set",
      run: (app, name, context) => context.native(name, (call) => keepService(app, call, context)),
    },
    {
      type: "call",
      on: "<request>.app.get",
      run: ({ args: [name] }, context) => context.field(localsOf(context), `setting ${context.string(name)}`),
    },
    { type: "alias", on: "<request>.res", to: "<response>" },
    ...RESPONSES,
    ...MIDDLEWARE,
  ],
});

function addLoader({ receiver, args: [names, fn] }: Call, context: PackContext): Value | undefined {
  if (!receiver || !fn) return undefined;
  for (const parameter of context.possibleItems(names).flatMap((name) => context.string(name) ?? [])) {
    const run = (_: PackContext, next: Value | undefined): Value => {
      const value = context.input("request", { path: ["params", parameter] });
      return context.call(fn, { args: [context.role("request"), context.role("response"), next as Value, value] });
    };
    context.use(receiver, { fn, parameter, run });
  }
  return receiver;
}

/** Where start-up leaves services for the handlers. A project's applications are taken to share one. */
function localsOf(context: PackContext): Value {
  const record = locals.get(context) ?? context.atSetUp(() => context.record([], true));
  locals.set(context, record);
  return record;
}

/** A setting that is a plain value may be changed at any time, so only those that lead to code are kept. */
function keepService(app: Value | undefined, { args: [name, value] }: Call, context: PackContext): Value | undefined {
  if (!context.inUnit && (value?.kind === "object" || value?.kind === "function"))
    context.set(localsOf(context), `setting ${context.string(name)}`, value);
  return app;
}

/** Middleware that serves several routes often asks whether this one has a parameter. */
function absentParameter(_params: Value | undefined, name: string, context: PackContext): Value | undefined {
  const mayHaveIt = (path: string): boolean =>
    /[*{]|:part\b/.test(path) || path.includes(`:${name}`) || name in Object.prototype;
  const answer = context.fromRoute(`parameter ${name}`, ({ path }) => (mayHaveIt(path) ? "possible" : "absent"));
  return context.string(answer) === "absent" ? context.literal(undefined) : undefined;
}
