// https://github.com/honojs/middleware/tree/main/packages/zod-openapi
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { validator } from "./validate.js";

const TARGETS = { query: "query", params: "param", headers: "header", cookies: "cookie" };
const DEFAULT_HOOK = "%defaultHook";

export const OPENAPI: readonly Row[] = [
  {
    type: "call",
    on: "@hono/zod-openapi.OpenAPIHono",
    run(call, context) {
      const app = context.router({ application: true });
      context.set(app, DEFAULT_HOOK, context.pick(call, "0.defaultHook") ?? context.literal(undefined));
      return app;
    },
  },
  { type: "returns", on: "@hono/zod-openapi.createRoute", value: "0" },
  { type: "call", on: "<router>.openapi", run: addRoute },
  {
    type: "call",
    on: "<router>.{doc,doc31}",
    run({ receiver, args: [path] }, context) {
      const run = (): Value => context.response({ status: 200, shape: { type: "unknown" } });
      if (path) context.route(receiver, { methods: ["GET"], path, steps: [{ name: "doc", run }] });
      return receiver;
    },
  },
];

function addRoute(call: Call, context: PackContext): Value | undefined {
  const { receiver, args } = call;
  const [path, method, request] = ["0.path", "0.method", "0.request"].map((field) => context.pick(call, field));
  if (!path) return undefined;
  const hook = args[2] ?? context.field(receiver, DEFAULT_HOOK);
  const content = context
    .entries(context.field(context.field(request, "body"), "content"))
    ?.find(([type]) => /json|form/.test(type));
  const checked = [
    ...Object.entries(TARGETS).map(([field, target]) => ({ target, schema: context.field(request, field) })),
    {
      target: content?.[0].includes("json") ? "json" : "form",
      schema: context.field(content?.[1], "schema") ?? (content ? content[1] : context.field(request, "body")),
    },
  ].filter(({ schema }) => !context.isNothing(schema));
  const steps = [
    ...context.possibleItems(context.pick(call, "0.middleware")),
    ...checked.map((each) => validator({ ...each, hook }, context)),
    args[1],
  ];
  context.route(receiver, {
    methods: [context.string(method)?.toUpperCase() ?? "*"],
    path,
    steps: steps.map((fn) => ({ fn })),
  });
  return receiver;
}
