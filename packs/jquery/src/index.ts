// https://api.jquery.com/category/ajax/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const JQUERY = "{jquery,global.$,global.jQuery}";

export default definePack({
  name: "jquery",
  language: "typescript",
  client: true,
  mentions: /(\$|\bjQuery)\.(ajax|getJSON|get|post)\(/,
  rows: [{ type: "call", on: `${JQUERY}.{ajax,get,getJSON,post}`, run: send }],
});

function send(call: Call, context: PackContext): Value | undefined {
  const [first, second] = call.args;
  if (!first) return undefined;
  const settings = first.kind === "object" ? first : call.name === "ajax" ? second : undefined;
  const setting = (name: string): Value | undefined =>
    context.pick({ name, args: settings ? [settings] : [] }, `0.${name}`);
  const stated = context.field(settings, "method") ?? setting("type");
  const sent = context.request({
    url: (first === settings ? setting("url") : first) ?? context.unknown(),
    method: call.name === "post" ? context.literal("POST") : stated,
    // The data goes to the query or to a form, whose nested names the server decodes in its own way.
    body: context.unknown(),
    query: context.unknown(),
    response: { async: true, body: "itself", throws: true },
  });
  const success = settings ? setting("success") : call.args.find(({ kind }) => kind === "function");
  return success?.kind === "function" ? context.callMethod(sent, "then", { args: [success] }) : sent;
}
