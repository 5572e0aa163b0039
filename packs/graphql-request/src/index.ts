// https://www.npmjs.com/package/graphql-request
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { sendOperation } from "@suss/pack-apollo-client";

export default definePack({
  name: "graphql-request",
  language: "typescript",
  client: true,
  modules: ["graphql-request"],
  rows: [
    { type: "returns", on: "graphql-request.GraphQLClient", kind: "client", fields: { url: "0" } },
    { type: "call", on: "graphql-request{,.request,.rawRequest}", run: sender("0.document|0.query|1", "0.url|0") },
    { type: "call", on: "<client>.{request,rawRequest}", run: sender("0.document|0.query|0", "$receiver.url") },
  ],
});

function sender(document: string, url: string): (call: Call, context: PackContext) => Value | undefined {
  return (call, context) => {
    // Reading a field of a parameter gives an unknown, and not nothing, so only a record is taken for options.
    const pick = (from: string): Value | undefined =>
      context.pick(call, call.args[0]?.kind === "object" ? from : from.replace(/.*\|/, ""));
    return sendOperation({ name: call.name, document: pick(document), url: pick(url) }, context);
  };
}
