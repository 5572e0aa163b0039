// https://elbywan.github.io/wretch/api/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { responseChain } from "./response-chain.js";

/** What the links of a chain have set. Each link gives a new chain. */
interface Chain {
  readonly url: Value;
  readonly body?: Value;
  readonly query?: Value;
  /** A link that is not followed may change the request. */
  readonly isAltered?: boolean;
  /** A catcher may give a value in place of the body. */
  readonly isIntercepted?: boolean;
  readonly resolvers?: readonly Value[];
}

const TAKES_BODY = new Set(["post", "put", "patch"]);
const chains = new WeakMap<Value, Chain>();

export default definePack({
  name: "wretch",
  language: "typescript",
  client: true,
  modules: ["wretch"],
  rows: [
    {
      type: "call",
      on: "wretch",
      run: ({ args: [url] }, context) => chained({ url: url ?? context.literal("") }, context),
    },
    { type: "call", on: "<chain>.{get,delete,head,post,put,patch,fetch}", run: send },
    { type: "call", on: "<chain>.*", run: link },
  ],
});

function chained(chain: Chain, context: PackContext): Value {
  const value = context.kind("chain");
  chains.set(value, chain);
  return value;
}

function link({ receiver, name, args: [given, flag] }: Call, context: PackContext): Value | undefined {
  const chain = receiver && chains.get(receiver);
  if (!chain) return undefined;
  const next = (change: Partial<Chain>): Value => chained({ ...chain, ...change }, context);
  switch (name) {
    case "url":
      return next({ url: given && context.truth(flag) === true ? given : below(chain, given, context) });
    case "json":
    case "body":
    case "formUrl":
      return next({ body: given });
    case "formData":
      return next({ body: context.unknown() });
    case "query":
      return next({ query: chain.query ? context.unknown() : given });
    case "defer":
    case "middlewares":
      return next({ isAltered: true });
    case "catcher":
    case "catcherFallback":
      return next({ isIntercepted: true });
    case "resolve":
      return next({ resolvers: [...(chain.resolvers ?? []), given ?? context.unknown()] });
    default:
      return next({});
  }
}

function below({ url }: Chain, path: Value | undefined, context: PackContext): Value {
  return context.isNothing(path) ? url : context.text([url, path as Value]);
}

function send({ receiver, name, args }: Call, context: PackContext): Value | undefined {
  const chain = receiver && chains.get(receiver);
  if (!chain) return undefined;
  const [first, second, third] = args;
  const [method, path, body] =
    name === "fetch"
      ? [first, second, third]
      : [context.literal(name), ...(TAKES_BODY.has(name) ? [second, first] : [first])];
  const sent = context.request({
    method,
    url: below(chain, path, context),
    body: chain.isAltered ? context.unknown() : context.isNothing(body) ? chain.body : body,
    query: chain.isAltered ? context.unknown() : chain.query,
    urlUnread: chain.isAltered,
    response: {
      async: true,
      status: ["status"],
      success: ["ok"],
      body: chain.isIntercepted ? [] : ["json()"],
      throws: true,
      error: { class: "wretch.WretchError", response: "response", status: ["status"] },
    },
  });
  const resolve = (result: Value, resolver: Value): Value => context.call(resolver, { args: [result, receiver] });
  return (chain.resolvers ?? []).reduce(resolve, responseChain(sent, context));
}
