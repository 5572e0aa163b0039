import { folderHolding, type PackContext, type Step } from "@suss/extractor";

const METHOD = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|fallback)$/;
const HOOKS = ["hooks.server.ts", "hooks.server.js", "hooks.server/index.ts", "hooks.server/index.js"];
const PAGE = /\/\+page\.[^/]+$/;

export function registerEndpoint(file: string, context: PackContext): void {
  const source = `${folderHolding(["package.json"], file, context)}src/`;
  const routes = `${source}routes`;
  if (!file.startsWith(`${routes}/`)) return;
  const idOf = (each: string): string => each.slice(routes.length, each.lastIndexOf("/")) || "/";
  const path = pathOf(idOf(file));
  const pages = context.filesUnder(routes).flatMap((each) => (PAGE.test(each) ? pathOf(idOf(each)) : []));
  // A call is judged only by routes that start as it does, so the other pages need no mention.
  const routesUnread = [...new Set(pages)].filter((page) => page.split("/")[1] === path.split("/")[1]);
  for (const [name, fn] of context.entries(context.module(file)) ?? []) {
    if (!METHOD.test(name)) continue;
    context.route(undefined, {
      methods: [name === "fallback" ? "*" : name],
      path: context.literal(path),
      steps: [...hooksIn(source, context), { fn, name, wraps: false }],
      data: idOf(file),
      metadata: routesUnread.length > 0 ? { http: { routesUnread } } : undefined,
    });
  }
}

function hooksIn(source: string, context: PackContext): Step[] {
  const file = HOOKS.map((name) => source + name).find((each) => context.fileExists(each));
  const handle = file && new Map(context.entries(context.module(file))).get("handle");
  return handle ? context.possibleItems(handle).map((fn) => ({ fn, key: [fn] })) : [];
}

function pathOf(id: string): string {
  const path = id
    .replace(/\/\([^/]*\)(?=\/|$)/g, "")
    .replace(/\[[xu]\+([\da-f]+)\]/gi, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)))
    .replace(/\[\[(\w+)(?:=\w+)?\]\]/g, "{$1?}")
    .replace(/\[\.\.\.(\w+)(?:=\w+)?\]/g, "{$1*}")
    .replace(/\[(\w+)(?:=\w+)?\]/g, "{$1}");
  return path || "/";
}
