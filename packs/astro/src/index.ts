// https://docs.astro.build/en/guides/endpoints/
import { definePack, folderHolding, type PackContext, type Step, webRequestRows } from "@suss/extractor";

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL)$/;
const MIDDLEWARE = ["middleware.ts", "middleware.js", "middleware/index.ts", "middleware/index.js"];
const HELPERS = "{astro:middleware,astro/middleware}";

export default definePack({
  name: "astro",
  language: "typescript",
  provider: { dispatch: "nested", parameters: ["event", "next"], method: "request.method", returned: "response" },
  entries: [{ files: /(?:^|\/)src\/pages\/.*(?<!\.d)\.[jt]s$/, isIndependent: true, run: registerEndpoint }],
  rows: [
    { type: "response", on: "<event>.redirect", status: "1", default: 302 },
    { type: "returns", on: `${HELPERS}.defineMiddleware`, value: "0" },
    { type: "call", on: `${HELPERS}.sequence`, run: ({ args }, context) => context.list(args) },
    ...webRequestRows,
  ],
});

function registerEndpoint(file: string, context: PackContext): void {
  const source = `${folderHolding(["package.json"], file, context)}src/`;
  const own = file.slice(`${source}pages`.length);
  if (!file.startsWith(`${source}pages/`) || own.includes("/_")) return;
  const path = own
    .replace(/(?:\/index)?\.\w+$/, "")
    .replace(/\[\.\.\.(\w+)\]/g, "{$1*}")
    .replace(/\[(\w+)\]/g, "{$1}");
  for (const [name, fn] of context.entries(context.module(file)) ?? []) {
    const method = context.majorVersion("astro") === 2 ? name.replace(/^del$/, "delete").toUpperCase() : name;
    if (!METHOD.test(method)) continue;
    context.route(undefined, {
      methods: [method === "ALL" ? "*" : method],
      path: context.literal(path || "/"),
      steps: [...middlewareIn(source, context), { fn, name, wraps: false }],
    });
  }
}

function middlewareIn(source: string, context: PackContext): Step[] {
  const file = MIDDLEWARE.map((name) => source + name).find((each) => context.fileExists(each));
  const onRequest = file && new Map(context.entries(context.module(file))).get("onRequest");
  return onRequest ? context.possibleItems(onRequest).map((fn) => ({ fn, key: [fn] })) : [];
}
