// https://github.com/ladjs/superagent
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const AGENT = "{superagent,superagent.agent(),superagent-promise()}";
const SETTINGS = "send,query,set,type,accept,use,auth,field,attach,timeout,retry,withCredentials,responseType,on,ok";

export default definePack({
  name: "superagent",
  language: "typescript",
  client: true,
  modules: ["superagent"],
  rows: [{ type: "call", on: `${AGENT}.{get,post,put,patch,delete,del,head}`, run: send }],
});

function send({ name, args: [url] }: Call, context: PackContext): Value | undefined {
  if (!url) return undefined;
  const sent = context.request({
    url,
    method: context.literal(name === "del" ? "delete" : name),
    // Later links of the chain add these.
    body: context.unknown(),
    query: context.unknown(),
    response: {
      async: true,
      status: ["status", "statusCode"],
      success: ["ok"],
      body: ["body"],
      throws: true,
      error: { class: "global.Error", response: "response", status: ["status"] },
    },
  });
  return chained(sent, context);
}

/** A request is a promise whose settings give the request again. */
function chained(sent: Value, context: PackContext): Value {
  const request = context.record([], true);
  for (const name of SETTINGS.split(","))
    context.set(
      request,
      name,
      context.native(name, () => request),
    );
  for (const name of ["then", "catch", "finally"])
    context.set(
      request,
      name,
      context.native(name, ({ args }) => context.callMethod(sent, name, { args })),
    );
  return request;
}
