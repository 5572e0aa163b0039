// https://docs.ruby-lang.org/en/master/Net/HTTP.html
import {
  type Call,
  definePack,
  type PackContext,
  type Request,
  type ResponseAccess,
  type Value,
} from "@suss/extractor";

const RESPONSE: ResponseAccess = { statusText: ["code()"], body: ["body()", "read_body()"], raisers: ["value()"] };

/** A session and a request keep their settings in fields, since both are set up step by step. */
export default definePack({
  name: "net-http",
  language: "ruby",
  mentions: /\bNet::HTTP\b/,
  client: true,
  needsHost: true,
  rows: [
    { type: "call", on: "Net.HTTP", run: session },
    { type: "call", on: "Net.HTTP.start", run: (call, context) => started(session(call, context), call, context) },
    {
      type: "call",
      on: "<session>.start",
      run: (call, context) => call.receiver && started(call.receiver, call, context),
    },
    { type: "call", on: "Net.HTTP.{get,get_response}", run: get },
    {
      type: "call",
      on: "Net.HTTP.{post,post_form,put}",
      run: (call, context) =>
        send(call.name.replace("_form", ""), call.args[0], { body: data(call, 1, context) }, context),
    },
    {
      type: "call",
      on: "<session>.{get,head,delete,post,put,patch}",
      run(call, context) {
        const body = call.name.startsWith("p") ? call.args[1] : undefined;
        return send(call.name, call.args[0], { baseUrl: context.field(call.receiver, "@origin"), body }, context);
      },
    },
    { type: "call", on: "Net.HTTP.{Get,Head,Delete,Options,Post,Put,Patch}", run: prepare },
    {
      type: "call",
      on: "<outgoing>.{body=,set_form_data,form_data=,set_form}",
      run(call, context) {
        if (call.receiver) context.set(call.receiver, "@body", data(call, 0, context));
        return call.receiver;
      },
    },
    { type: "call", on: "<session>.request", run: sendPrepared },
  ],
});

function session({ args: [host] }: Call, context: PackContext): Value {
  const created = context.kind("session");
  if (host) context.set(created, "@origin", context.string(host) ? context.text(["http://", host]) : host);
  return created;
}

function started(created: Value, { block }: Call, context: PackContext): Value {
  return block ? context.call(block, { args: [created] }) : created;
}

function get(call: Call, context: PackContext): Value {
  const [first, path] = call.args;
  const response = call.name === "get" ? { body: "itself" as const } : RESPONSE;
  const hasHost = first && path && path.kind !== "object";
  return send("get", hasHost ? context.text(["http://", first, path]) : first, { response }, context);
}

function prepare({ args: [url] }: Call, context: PackContext, path: string): Value {
  const outgoing = context.kind("outgoing");
  context.set(outgoing, "@method", context.literal(path.replace(/.*\./, "")));
  if (url) context.set(outgoing, "@url", url);
  return outgoing;
}

function sendPrepared({ receiver, args: [outgoing, body], block }: Call, context: PackContext): Value | undefined {
  if (!outgoing) return undefined;
  return context.split(outgoing, (one) => {
    const settings = {
      method: context.field(one, "@method") ?? context.unknown(),
      baseUrl: context.field(receiver, "@origin"),
      body: body ?? context.field(one, "@body"),
    };
    const response = send("get", context.field(one, "@url"), settings, context);
    if (block) context.call(block, { args: [response] });
    return response;
  });
}

function send(method: string, url: Value | undefined, settings: Partial<Request>, context: PackContext): Value {
  const text = url ? context.callMethod(url, "to_s") : context.unknown();
  return context.request({ method: context.literal(method), url: text, response: RESPONSE, ...settings });
}

function data({ args, keywords }: Call, position: number, context: PackContext): Value {
  return args[position] ?? context.record(keywords ?? []);
}
