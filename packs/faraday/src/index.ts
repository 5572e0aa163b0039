// https://lostisland.github.io/faraday/
import { type Call, definePack, type PackContext, type ResponseAccess, type Value } from "@suss/extractor";

const VERBS = "{get,head,delete,trace,post,put,patch}";

const RESPONSE: ResponseAccess = {
  status: ["status()"],
  success: ["success?()"],
  body: ["body()"],
  error: { class: "Faraday.Error", status: ["response_status()"] },
};

/** A connection and a request keep their settings in fields, so that a block can change them. */
export default definePack({
  name: "faraday",
  language: "ruby",
  modules: ["Faraday"],
  client: true,
  needsHost: true,
  rows: [
    { type: "call", on: "{Faraday,Faraday.Connection}", run: connect },
    { type: "call", on: `{Faraday,<connection>}.${VERBS}`, run: send },
    { type: "call", on: "<connection>.run_request", run: runRequest },
    {
      type: "call",
      on: "<connection>.{response,use}",
      run({ receiver, args: [middleware] }, context) {
        const raises =
          context.string(middleware) === "raise_error" || context.is(middleware, "Faraday.Response.RaiseError");
        if (receiver && raises) context.set(receiver, "@raises", context.literal(true));
        return receiver;
      },
    },
    { type: "call", on: "{<connection>.url_prefix=,<outgoing>.path=}", run: setter("@url") },
    {
      type: "call",
      on: "<outgoing>.url",
      run(call, context) {
        const { receiver, args, keywords } = call;
        if (receiver && (args[1] || keywords?.size)) context.set(receiver, "@query", context.unknown());
        return setter("@url")(call, context);
      },
    },
    { type: "call", on: "<outgoing>.body=", run: setter("@body") },
    {
      type: "call",
      on: "{<connection>,<outgoing>}.{params,params=}",
      run: ({ receiver }, context) => setter("@query")({ name: "", receiver, args: [context.unknown()] }, context),
    },
  ],
});

function setter(field: string): (call: Call, context: PackContext) => Value | undefined {
  return ({ receiver, args: [value], keywords }, context) => {
    if (receiver) context.set(receiver, field, value ?? context.record(keywords ?? []));
    return value ?? receiver;
  };
}

function connect(call: Call, context: PackContext): Value {
  const connection = context.kind("connection");
  const url = context.pick(call, "url|0.url|0");
  if (url) context.set(connection, "@url", url);
  if (context.pick(call, "params|-1.params")) context.set(connection, "@query", context.unknown());
  if (call.block) context.call(call.block, { args: [connection] });
  return connection;
}

function send(call: Call, context: PackContext): Value {
  const outgoing = context.kind("outgoing");
  if (call.block) context.call(call.block, { args: [outgoing] });
  const hasBody = ["post", "put", "patch"].includes(call.name);
  const data = call.args[1] ?? (call.keywords?.size ? context.record(call.keywords, call.open) : undefined);
  const url = context.callMethod(context.field(outgoing, "@url") ?? call.args[0] ?? context.literal(""), "to_s");
  const prefix = context.field(call.receiver, "@url");
  return context.request({
    method: context.literal(call.name),
    url,
    baseUrl: prefix && baseFor(url, context.callMethod(prefix, "to_s"), context),
    body: context.field(outgoing, "@body") ?? (hasBody ? data : undefined),
    query: context.field(outgoing, "@query") ?? context.field(call.receiver, "@query") ?? (hasBody ? undefined : data),
    response: { ...RESPONSE, throws: context.field(call.receiver, "@raises") !== undefined },
  });
}

function runRequest({ args: [method, url, body], ...call }: Call, context: PackContext): Value | undefined {
  const name = context.string(method);
  return name
    ? send({ ...call, name, args: [url, body].flatMap((arg) => (arg && !context.isNothing(arg) ? arg : [])) }, context)
    : undefined;
}

/** A path that starts with a slash replaces the path of the prefix. */
function baseFor(url: Value, prefix: Value, context: PackContext): Value {
  const [start] = context.parts(url);
  if (typeof start !== "string" || !start.startsWith("/")) return prefix;
  const [first = ""] = context.parts(prefix);
  const origin = typeof first === "string" ? /^\w+:\/\/[^/]+(?=\/)/.exec(first)?.[0] : first;
  return origin ? context.text([origin]) : prefix;
}
