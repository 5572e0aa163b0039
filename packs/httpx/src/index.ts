// https://www.python-httpx.org/api/
import { definePack, type ResponseAccess } from "@suss/extractor";

const SENDER = "{httpx,<client>}";
const parts = { body: "json|data|content|files", query: "params" };

const response: ResponseAccess = {
  status: ["status_code"],
  success: ["is_success"],
  body: ["json()"],
  raisers: ["raise_for_status()"],
  error: { class: "httpx.HTTPStatusError", response: "response" },
};

export default definePack({
  name: "httpx",
  language: "python",
  modules: ["httpx"],
  client: true,
  needsHost: true,
  rows: [
    {
      type: "client",
      on: "httpx.{Client,AsyncClient}",
      baseUrl: "base_url",
      hooks: "event_hooks.response",
      query: "params",
    },
    { type: "request", on: `${SENDER}.{get,post,put,patch,delete,head,options}`, url: "0|url", ...parts, response },
    { type: "request", on: `${SENDER}.{request,stream}`, method: "0|method", url: "1|url", ...parts, response },
    {
      type: "returns",
      on: "{httpx.Request,<client>.build_request}",
      kind: "request",
      fields: { method: "0|method", url: "1|url", ...parts },
    },
    {
      type: "request",
      on: "<client>.send",
      method: "0.method",
      url: "0.url",
      body: "0.body",
      query: "0.query",
      response,
    },
    { type: "returns", on: "httpx.URL", value: "0" },
    { type: "extends", on: "httpx.HTTPStatusError", base: "httpx.HTTPError" },
    { type: "statusCodes", on: "httpx.codes.*" },
  ],
});
