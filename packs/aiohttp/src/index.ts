// https://docs.aiohttp.org/en/stable/client_reference.html
import { definePack, type ResponseAccess } from "@suss/extractor";

const parts = { body: "json|data", query: "params" };

const response: ResponseAccess = {
  status: ["status"],
  success: ["ok"],
  body: ["json()"],
  raisers: ["raise_for_status()"],
  error: { class: "aiohttp.ClientResponseError", status: ["status"] },
};

export default definePack({
  name: "aiohttp",
  language: "python",
  modules: ["aiohttp"],
  client: true,
  needsHost: true,
  rows: [
    {
      type: "client",
      on: "{aiohttp,aiohttp.client}.ClientSession",
      baseUrl: "0|base_url",
      hooks: "raise_for_status|middlewares",
    },
    { type: "request", on: "<client>.{get,post,put,patch,delete,head,options}", url: "0|url", ...parts, response },
    { type: "request", on: "{aiohttp,<client>}.request", method: "0|method", url: "1|url", ...parts, response },
    { type: "extends", on: "aiohttp.ClientResponseError", base: "aiohttp.ClientError" },
  ],
});
