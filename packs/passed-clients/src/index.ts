// A store, a context or a parent component often hands a client down, by ways that no import shows.
import { type Call, definePack, linesOfCall, type PackContext, textsOf, type Value } from "@suss/extractor";

const PASSED = "{?,{react,preact,svelte}.**,vue.inject().**,vue.inject()}";
const PASSED_CLIENT =
  /\b(props|state|context|ctx|store|extra)\.\$?\w*([aA]pi|API|[hH]ttp|[cC]lient|[aA]xios)\s*\.(get|post|put|patch|delete)\b/;
/** A service that was constructed somewhere else, with its client in its settings. */
const HELD_CLIENT = /\bthis\.\$?_?(?:[aA]pi|API|http|axios)(?:Client)?\s*\.(get|post|put|patch|delete)\b/;
/** `const api = useApi()` or `const { apiGet } = inject(KEY)`, and the names that it binds. */
const FROM_CONTEXT =
  /\bconst (\$?\w*(?:[aA]pi|API|[hH]ttp|[aA]xios)(?:Client)?|\{[^{}]*\b(?:api|http)[^{}]*\}) = (?:use[A-Z]\w*|inject|getContext)[<(]/g;
const VERB_CALL =
  /(?<![\w$.])(\$?\w+)\s*\.(?:get|post|put|patch|delete)\b|\b((?:api|http)(?:Get|Post|Put|Patch|Delete))\b/;
/** Nuxt gives it to `asyncData`, middleware and plugins. */
const OF_NUXT = /\$axios(?: as \w+\))?\s*\.\$?(get|post|put|patch|delete)\b/;
/** `service.fetch("/notes")`, where the service is only known by its interface. */
const PASSED_FETCH = /\w(?<!\bthis)\s*\.fetch(<[^()]*>)?\(\s*["'`]\/\w/;
/** `apiFetch` or `fetchWithAuth` among a component's props, or among what a hook gives. */
const FETCH_HELPER = /\{[^{}()]*\b(?:\w+Fetch|fetchWith\w+)\b[^{}()]*\}\s*(?:[:)]|= (?:use[A-Z]|props\b))/;

export default definePack({
  name: "passed-clients",
  language: "typescript",
  client: true,
  mentions: new RegExp(
    [PASSED_CLIENT, HELD_CLIENT, OF_NUXT, PASSED_FETCH, FETCH_HELPER, FROM_CONTEXT]
      .map(({ source }) => source)
      .join("|"),
  ),
  rows: [
    { type: "call", on: `${PASSED}.{get,post,put,patch,delete,$get,$post,$put,$patch,$delete}`, run: send },
    { type: "call", on: `${PASSED}.{api,http}{Get,Post,Put,Patch,Delete}`, run: send },
    { type: "call", on: `${PASSED}.{fetch,*Fetch,fetchWith*}`, run: sendFetch },
  ],
});

function send({ name, args: [url, ...rest] }: Call, context: PackContext): Value | undefined {
  // A router has the same methods, and takes functions.
  if (!url || !isPath(url, context) || rest.some(({ kind }) => kind === "function")) return undefined;
  const text = context.readText(context.place.file) ?? "";
  const call = linesOfCall(context).join("\n");
  // The lines may hold another call of the same method.
  const isAlone = call.split(new RegExp(String.raw`\.${name}[<(]`)).length === 2;
  const verb = PASSED_CLIENT.exec(call)?.[3] ?? (isAlone && HELD_CLIENT.exec(call)?.[1]);
  const method = name.replace(/^(api|http|\$)/, "");
  if (verb !== name && OF_NUXT.exec(call)?.[1] !== method && !isFromContext(call, text)) return undefined;
  return request(url, context.literal(method), context);
}

function isFromContext(call: string, text: string): boolean {
  const [, client, verb] = VERB_CALL.exec(call) ?? [];
  const bound = [...text.matchAll(FROM_CONTEXT)].flatMap(([, names = ""]) => names.match(/[\w$]+/g) ?? []);
  return bound.includes(client ?? verb ?? "");
}

function sendFetch({ args: [url, options] }: Call, context: PackContext): Value | undefined {
  if (!url || !isPath(url, context)) return undefined;
  const method = options && context.get(options, "method");
  return request(url, method && !context.isNothing(method) ? method : context.literal("GET"), context);
}

function isPath(url: Value, context: PackContext): boolean {
  return textsOf(context, url).some(([start]) => typeof start === "string" && /^\/[\w-]/.test(start));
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
