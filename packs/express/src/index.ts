// https://expressjs.com/en/api.html
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { MIDDLEWARE } from "./middleware.js";
import { expressPath } from "./path.js";

const METHODS = "{get,post,put,patch,delete,head,options,all}";
const KEEPS_RESPONSE =
  "{set,setHeader,header,append,type,contentType,cookie,clearCookie,location,links,vary,attachment,on,once}";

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
    path: expressPath,
    handlesRejections: (context) =>
      context.majorVersion("express") !== 4 ||
      ["express-async-errors", "express-promise-router"].some((name) => context.majorVersion(name) !== undefined),
  },
  rows: [
    { type: "router", on: "express{,.Express,.Application}", application: true },
    { type: "router", on: "{express.Router,express.IRouter,express-promise-router}" },
    { type: "route", on: `<router>.${METHODS}`, path: "0" },
    { type: "scope", on: "<router>.route", path: "0", kind: "route" },
    { type: "route", on: `<route>.${METHODS}` },
    { type: "use", on: "<router>.use" },
    { type: "call", on: "express-ws", run: ({ args: [app] }, context) => app && context.record([["app", app]], true) },
    { type: "returns", on: "<router>.{set,enable,disable,engine}", value: "$receiver" },
    { type: "call", on: "<router>.param", run: addLoader },

    { type: "input", on: "<request>.{get,header}", path: ["headers"], name: "0" },
    { type: "read", on: "<request>.params.*", run: absentParameter },
    { type: "alias", on: "<request>.res", to: "<response>" },
    { type: "alias", on: "<response>.req", to: "<request>" },
    {
      type: "read",
      on: "<response>.{headersSent,writableEnded,finished}",
      run: (_response, _name, context) => context.answered(),
    },
    { type: "returns", on: `<response>.${KEEPS_RESPONSE}`, value: "$receiver" },
    { type: "status", on: "<response>.{status,writeHead}", status: "0" },
    { type: "status", on: "<response>.statusCode" },
    { type: "send", on: "<response>.{json,jsonp,send}", body: "0" },
    { type: "send", on: "<response>.{write,render,sendFile,download}", text: true },
    {
      type: "call",
      on: "<response>.end",
      run({ args: [data], receiver }, context) {
        const hasBody = !context.isNothing(data) && data?.kind !== "function";
        context.respond(hasBody ? { shape: { type: "text" } } : {});
        return receiver;
      },
    },
    { type: "send", on: "<response>.sendStatus", status: "0", text: true },
    {
      type: "call",
      on: "<response>.redirect",
      run({ args, receiver }, context) {
        context.respond({ status: args.length > 1 ? (args.find((arg) => context.number(arg)) ?? args[0]) : 302 });
        return receiver;
      },
    },
    {
      type: "call",
      on: "**.{pipe,pipeline}",
      run({ args }, context) {
        const response = args.find((arg) => context.is(arg, "<response>"));
        if (response) context.respond({ shape: { type: "unknown" } });
        return response;
      },
    },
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

/** Middleware that serves several routes often asks whether this one has a parameter. */
function absentParameter(_params: Value | undefined, name: string, context: PackContext): Value | undefined {
  const path = context.current?.path ?? "*";
  const mayHaveIt = /[*{]|:part\b/.test(path) || path.includes(`:${name}`) || name in Object.prototype;
  return mayHaveIt ? undefined : context.literal(undefined);
}
