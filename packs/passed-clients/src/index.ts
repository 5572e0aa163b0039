// A store or a parent component often hands a client down, by ways that no import shows.
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const PASSED_CLIENT =
  /\b(props|state|context|ctx|store)\.\$?\w*([aA]pi|API|[hH]ttp|[cC]lient|[aA]xios)\s*\.(get|post|put|patch|delete)\b/;
/** `service.fetch("/notes")`, where the service is only known by its interface. */
const PASSED_FETCH = /\w(?<!\bthis)\s*\.fetch(<[^()]*>)?\(\s*["'`]\/\w/;

export default definePack({
  name: "passed-clients",
  language: "typescript",
  client: true,
  mentions: new RegExp(`${PASSED_CLIENT.source}|${PASSED_FETCH.source}`),
  rows: [
    { type: "call", on: "{?,{react,preact}.**}.{get,post,put,patch,delete}", run: send },
    { type: "call", on: "{?,{react,preact}.**}.fetch", run: sendFetch },
  ],
});

function send({ name, args: [url, ...rest] }: Call, context: PackContext): Value | undefined {
  // A router has the same methods, and takes functions.
  if (!url || !isPath(url, context) || rest.some(({ kind }) => kind === "function")) return undefined;
  const { file, range } = context.place;
  const lines = (context.readText(file) ?? "").split("\n", range.end).slice(range.start - 1);
  if (PASSED_CLIENT.exec(lines.join("\n"))?.[3] !== name) return undefined;
  return request(url, context.literal(name), context);
}

function sendFetch({ args: [url, options] }: Call, context: PackContext): Value | undefined {
  if (!url || !isPath(url, context)) return undefined;
  const method = options && context.get(options, "method");
  return request(url, method && !context.isNothing(method) ? method : context.literal("GET"), context);
}

function isPath(url: Value, context: PackContext): boolean {
  const [start] = context.parts(url);
  return typeof start === "string" && /^\/[\w-]/.test(start);
}

function request(url: Value, method: Value, context: PackContext): Value {
  return context.request({
    url,
    method,
    baseUrl: context.unknown(),
    body: context.unknown(),
    query: context.unknown(),
    response: { async: true, status: [], body: [], throws: true },
  });
}
