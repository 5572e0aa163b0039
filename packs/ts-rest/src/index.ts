// https://ts-rest.com/contract/overview
import { definePack } from "@suss/extractor";
import { createClient } from "./client.js";
import { applyOptions } from "./contract.js";
import { implement, serveOnExpress, serveOnFastify } from "./server.js";

const CONTRACT = "@ts-rest/core.initContract()";
const SERVER = "{@ts-rest/express,@ts-rest/fastify}.initServer()";

export default definePack({
  name: "ts-rest",
  language: "typescript",
  modules: ["@ts-rest/core", "@ts-rest/express", "@ts-rest/fastify"],
  client: true,
  rows: [
    {
      type: "call",
      on: `${CONTRACT}.router`,
      run: ({ args: [routes, options] }, context) => routes && applyOptions(routes, options, context),
    },
    { type: "returns", on: `${CONTRACT}.{query,mutation,responses}`, value: "0" },
    { type: "returns", on: `${SERVER}.route`, value: "1" },
    { type: "call", on: `${SERVER}.router`, run: implement },
    { type: "call", on: "@ts-rest/express.createExpressEndpoints", run: serveOnExpress },
    { type: "call", on: `${SERVER}.{registerRouter,plugin}`, run: serveOnFastify },
    {
      type: "call",
      on: "@ts-rest/core.TsRestResponseError",
      run: ({ args: [, result] }, context) =>
        context.error("@ts-rest/core.TsRestResponseError", {
          status: context.field(result, "status"),
          body: context.field(result, "body"),
        }),
    },
    {
      type: "call",
      on: "@ts-rest/core.initClient",
      run: ({ args: [contract, options] }, context) => contract && createClient(contract, options, context),
    },
  ],
});
