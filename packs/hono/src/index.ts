// https://hono.dev/docs/api/hono
import { type Call, closedErrorRow, definePack, type PackContext, requestPath, type Value } from "@suss/extractor";
import { answerWithAssigned, FALLBACKS } from "./fallbacks.js";
import { MIDDLEWARE } from "./middleware.js";
import { OPENAPI } from "./openapi.js";

const STATUS = "1.status|1";

export default definePack({
  name: "hono",
  language: "typescript",
  modules: ["hono", "@hono/zod-openapi"],
  provider: {
    dispatch: "nested",
    parameters: ["context", "next"],
    errorParameters: ["error", "context"],
    method: "context.req.method",
    returned: "response",
    catchesInside: true,
    answer: answerWithAssigned,
    path: (written) =>
      written.replace(/:(\w+)\{(?:[^{}]|\{[^{}]*\})*\}/g, (whole, name) =>
        /\{\.[*+]/.test(whole) ? `{${name}+}` : `:${name}`,
      ),
  },
  rows: [
    { type: "router", on: "{hono,hono/quick,hono/tiny}.Hono", application: true },
    { type: "call", on: "hono/factory.createFactory().createApp", run: createApp },
    { type: "route", on: "<router>.{get,post,put,patch,delete,options,all}", path: "0" },
    { type: "route", on: "<router>.on", method: "0", path: "1" },
    { type: "use", on: "<router>.{use,route}" },
    { type: "scope", on: "<router>.basePath", path: "0" },
    { type: "catch", on: "<router>.onError", handler: "0" },
    { type: "returns", on: "hono/factory{,.createFactory()}.createMiddleware", value: "0" },
    { type: "call", on: "hono/factory.createFactory().createHandlers", run: ({ args }, context) => context.list(args) },

    {
      type: "call",
      on: "hono/context-storage.getContext",
      run: (_, context) => context.current && context.role("context"),
    },
    {
      type: "read",
      on: "<context>.req.{path,url.pathname,raw.url.pathname}",
      run: (_request, _name, context) => requestPath(context),
    },
    { type: "input", on: "<context>.req.param", path: ["req", "param"], name: "0" },
    { type: "input", on: "<context>.req.{query,queries}", path: ["req", "query"], name: "0" },
    { type: "input", on: "<context>.req.header", path: ["req", "header"], name: "0" },
    { type: "input", on: "<context>.req.{json,parseBody}", path: ["req", "json"] },
    { type: "input", on: "<context>.req.valid", path: ["req"], name: "0" },
    {
      type: "call",
      on: "<context>.get",
      run: ({ args: [key] }, context) => key && context.index(variables(context), key),
    },
    {
      type: "call",
      on: "<context>.set",
      run({ args: [key, value] }, context) {
        if (key && value) context.set(variables(context), context.string(key) ?? "", value);
        return context.literal(undefined);
      },
    },

    { type: "status", on: "<context>.status", status: "0" },
    { type: "response", on: "<context>.json", status: STATUS, body: "0" },
    { type: "response", on: "<context>.{text,html,render}", status: STATUS, text: true },
    { type: "response", on: "<context>.{body,newResponse}", status: STATUS, body: "0" },
    { type: "response", on: "<context>.redirect", status: "1", default: 302 },
    { type: "extends", on: "<response>", base: "global.Response" },
    { type: "status", on: "<response>.status" },
    { type: "returns", on: "<response>.clone", value: "$receiver" },
    { type: "response", on: "hono/streaming.{stream,streamText,streamSSE}", text: true },
    { type: "error", on: "hono/http-exception.HTTPException", status: "0", default: 500, fields: ["status"] },
    { type: "extends", on: "hono/http-exception.HTTPException", base: "global.Error" },
    { type: "response", on: "hono/http-exception.HTTPException().getResponse", status: "$receiver.status" },
    { type: "constant", on: "hono/http-exception.HTTPException().name", value: "Error" },
    closedErrorRow("hono/http-exception.HTTPException", ["getResponse", "res"]),
    ...FALLBACKS,
    ...OPENAPI,
    ...MIDDLEWARE,
  ],
});

function createApp({ receiver }: Call, context: PackContext): Value {
  const app = context.router({ application: true });
  const init = context.field(context.madeBy(receiver)?.args[0], "initApp");
  if (init) context.call(init, { args: [app] });
  return app;
}

function variables(context: PackContext): Value {
  return context.get(context.role("context"), "var");
}
