// A store or a parent component often hands a client down, by ways that no import shows.
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const PASSED_CLIENT =
  /\b(props|state|context|ctx|store)\.\$?\w*([aA]pi|API|[hH]ttp|[cC]lient|[aA]xios)\s*\.(get|post|put|patch|delete)\b/;

export default definePack({
  name: "passed-clients",
  language: "typescript",
  client: true,
  mentions: PASSED_CLIENT,
  rows: [{ type: "call", on: "{?,{react,preact}.**}.{get,post,put,patch,delete}", run: send }],
});

function send({ name, args: [url, ...rest] }: Call, context: PackContext): Value | undefined {
  const [start] = url ? context.parts(url) : [];
  const isPath = typeof start === "string" && /^\/[\w-]/.test(start);
  // A router has the same methods, and takes functions.
  if (!url || !isPath || rest.some(({ kind }) => kind === "function")) return undefined;
  const { file, range } = context.place;
  const lines = (context.readText(file) ?? "").split("\n", range.end).slice(range.start - 1);
  if (PASSED_CLIENT.exec(lines.join("\n"))?.[3] !== name) return undefined;
  return context.request({
    url,
    method: context.literal(name),
    baseUrl: context.unknown(),
    body: context.unknown(),
    query: context.unknown(),
    response: { async: true, status: [], body: [], throws: true },
  });
}
