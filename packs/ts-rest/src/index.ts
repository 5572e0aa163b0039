// https://ts-rest.com/contract/overview
import { definePack } from "@suss/extractor";
import { createClient, createQueryClient } from "./client.js";
import { applyOptions } from "./contract.js";
import { nestRows } from "./nest.js";
import { implement, serveOnExpress, serveOnFastify } from "./server.js";

const CONTRACT = "@ts-rest/core.initContract()";
const SERVER = "{@ts-rest/express,@ts-rest/fastify}.initServer()";
const QUERY_MODULES = ["@ts-rest/react-query", "@ts-rest/vue-query", "@ts-rest/solid-query"];

export default definePack({
  name: "ts-rest",
  language: "typescript",
  modules: ["@ts-rest/core", "@ts-rest/express", "@ts-rest/fastify", ...QUERY_MODULES],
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
    {
      type: "call",
      on: `{${QUERY_MODULES}}{,/v5}.{initQueryClient,initTsrReactQuery}`,
      run: ({ args: [contract, options] }, context) => contract && createQueryClient(contract, options, context),
    },
    ...nestRows,
  ],
});
