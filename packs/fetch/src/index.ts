// https://fetch.spec.whatwg.org/
import { type Call, definePack, type PackContext, type ResponseAccess, type Value } from "@suss/extractor";

const FETCH = "{global,global.window,global.self,global.globalThis,undici,cross-fetch,node-fetch}.fetch";
const RESPONSE: ResponseAccess = { async: true, status: ["status"], success: ["ok"], body: ["json()"] };

export default definePack({
  name: "fetch",
  language: "typescript",
  client: true,
  modules: ["node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch"],
  mentions: /\bfetch\b\s*[(;,)]|\bfetch\.bind/,
  entries: [
    {
      files: /\.([cm]?[jt]sx?|html)$/,
      mentions: /\b(window|globalThis)\.fetch\s*=[^=][\s\S]*\.(status|ok)\b/,
      run: declareInterceptor,
    },
  ],
  rows: [
    // What replaces it is taken to send the same request.
    { type: "write", on: "global.fetch", run: () => undefined },
    {
      type: "call",
      on: `{${FETCH},node-fetch,cross-fetch,isomorphic-fetch,isomorphic-unfetch}`,
      run: send,
    },
    { type: "call", on: "{?,@sveltejs/kit.**}.fetch", run: fetchOfEvent },
    { type: "returns", on: `${FETCH}.bind`, value: "$receiver" },

    { type: "response", on: "global.Response.json", status: "1.status", default: 200, body: "0" },
    { type: "response", on: "global.Response.redirect", status: "1", default: 302 },
    {
      type: "call",
      on: "global.Response",
      run(call, context) {
        const [content] = call.args;
        const made = context.madeBy(content);
        const body = made?.name === "stringify" ? made.args[0] : content;
        return context.response({ status: context.pick(call, "1.status") ?? 200, body }, "global.Response()");
      },
    },
  ],
});

function send(call: Call, context: PackContext): Value | undefined {
  const made = context.is(call.args[0], "global.Request") ? context.madeBy(call.args[0]) : undefined;
  const [url, init] = [made?.args[0] ?? call.args[0], call.args[1] ?? made?.args[1]];
  const options = { name: "fetch", args: init ? [init] : [] };
  return (
    url &&
    context.request({
      url,
      method: context.pick(options, "0.method"),
      body: context.pick(options, "0.body"),
      headers: context.pick(options, "0.headers") ?? context.literal(undefined),
      response: RESPONSE,
    })
  );
}

/** SvelteKit hands its own `fetch` to a route's files and to hooks. */
function fetchOfEvent(call: Call, context: PackContext): Value | undefined {
  const isOfKit =
    /(^|\/)\+(page|layout|server)\b/.test(context.file) || context.readText(context.file)?.includes("@sveltejs/kit");
  return isOfKit ? send(call, context) : undefined;
}

function declareInterceptor(file: string, context: PackContext): void {
  context.declare({
    kind: "library",
    name: "fetch",
    binding: { transport: "in-process", semantics: { name: "function-call" } },
    metadata: { http: { interceptsResponses: true } },
    place: { file, range: { start: 1, end: 1 } },
  });
}
