// https://api.jquery.com/category/ajax/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

// `$j` and `$jq` are the customary names for what `jQuery.noConflict()` gives.
const JQUERY = "{jquery,global.$,global.jQuery,global.$j,global.$jq}";

export default definePack({
  name: "jquery",
  language: "typescript",
  client: true,
  mentions: /(\$(jq?)?|\bjQuery)\.(ajax|getJSON|get|post)\(/,
  rows: [
    { type: "call", on: `${JQUERY}.{ajax,get,getJSON,post}`, run: send },
    { type: "call", on: `${JQUERY}.noConflict`, run: (_call, context) => context.library("jquery") },
  ],
});

function send(call: Call, context: PackContext): Value | undefined {
  const [first, second] = call.args;
  if (!first) return undefined;
  const settings = first.kind === "object" ? first : call.name === "ajax" ? second : undefined;
  const setting = (name: string): Value | undefined =>
    context.pick({ name, args: settings ? [settings] : [] }, `0.${name}`);
  const stated =
    call.name === "post" ? context.literal("POST") : (context.field(settings, "method") ?? setting("type"));
  // Servers take a posted form's `_method` for the method of the request.
  const isPost = context.string(stated)?.toUpperCase() === "POST";
  const data = settings ? setting("data") : second;
  const override = isPost && data?.kind === "object" ? context.field(data, "_method") : undefined;
  const sent = context.request({
    url: (first === settings ? setting("url") : first) ?? context.unknown(),
    method: override ?? stated,
    // The data goes to the query or to a form, whose nested names the server decodes in its own way.
    body: context.unknown(),
    query: context.unknown(),
    response: { async: true, body: "itself", throws: true },
  });
  const success = settings ? setting("success") : call.args.find(({ kind }) => kind === "function");
  return success?.kind === "function" ? context.callMethod(sent, "then", { args: [success] }) : sent;
}
