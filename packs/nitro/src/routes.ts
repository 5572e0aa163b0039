// https://nitro.build/guide/routing
import { folderHolding, type PackContext, type Step } from "@suss/extractor";

const CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs", "nitro.config.ts", "nitro.config.js"];
const FILE =
  /^(?:src\/)?server\/(?:routes|(?=api\/))\/?(.*?)(?:\.(delete|get|head|options|patch|post|put))?(?:\.(?:dev|prod|prerender))?\.\w+$/;
/** Modules such as those for sessions, icons and content serve paths like these. */
const OF_MODULES = ["/api/_auth/*", "/api/_hub/*", "/api/_content/*", "/api/_nuxt_icon/*", "/api/_mdc/*"];
const RULE = /["'](\/[^"']*)["']\s*:\s*\{[^}]*\b(?:proxy|redirect|target)\b/g;

export function registerRoute(file: string, context: PackContext): void {
  const root = folderHolding(["package.json", ...CONFIGS], file, context);
  const config = CONFIGS.map((name) => context.readText(root + name)).find((text) => text !== undefined);
  const [, name, method = "*"] = FILE.exec(file.slice(root.length)) ?? [];
  if (config === undefined || name === undefined) return;
  const fn = context.get(context.module(file), "default");
  if (context.isNothing(fn)) return;
  const server = file.slice(0, file.indexOf("server/", root.length) + "server/".length);
  const ruled = Array.from(config.matchAll(RULE), ([, path = ""]) => path.replace("**", "*"));
  context.route(undefined, {
    methods: [method.toUpperCase()],
    path: context.literal(pathOf(name)),
    steps: [...middlewareIn(server, context), { fn }],
    data: fn,
    metadata: { http: { routesUnread: [...OF_MODULES, ...ruled] } },
  });
}

function middlewareIn(server: string, context: PackContext): Step[] {
  const files = context
    .filesUnder(`${server}middleware`)
    .filter((file) => /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/.test(file));
  return files
    .toSorted((a, b) => a.localeCompare(b, "en"))
    .map((file) => ({
      fn: context.get(context.module(file), "default"),
      name: file.slice(`${server}middleware/`.length).replace(/\.\w+$/, ""),
    }))
    .flatMap((step) => (context.isNothing(step.fn) ? [] : { ...step, key: [step.fn] }));
}

function pathOf(name: string): string {
  const path = `/${name}`
    .replace(/\([^/]+\)\//g, "")
    .replace("[...]", "*")
    .replace(/\[\.\.\.(\w+)\]/g, "{$1+}")
    .replace(/\[([^/\]]+)\]/g, (_, parameter: string) => `{${parameter.replace(/\W/g, "_")}}`);
  return path.replace(/\/index$/, "") || "/";
}
