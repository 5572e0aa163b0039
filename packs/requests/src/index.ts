// https://requests.readthedocs.io/en/latest/api/
import { definePack, type ResponseAccess } from "@suss/extractor";

const SENDER = "{requests,requests.api,<client>}";

const response: ResponseAccess = {
  status: ["status_code"],
  success: ["ok"],
  truthy: true,
  body: ["json()"],
  raisers: ["raise_for_status()"],
  error: { class: "requests.HTTPError", response: "response" },
};

export default definePack({
  name: "requests",
  language: "python",
  modules: ["requests"],
  client: true,
  needsHost: true,
  rows: [
    { type: "client", on: "{requests,requests.sessions}.{Session,session}" },
    { type: "request", on: `${SENDER}.get`, url: "0|url", query: "1|params", response },
    {
      type: "request",
      on: `${SENDER}.{head,options,delete}`,
      url: "0|url",
      body: "json|data",
      query: "params",
      response,
    },
    {
      type: "request",
      on: `${SENDER}.{post,put,patch}`,
      url: "0|url",
      body: "json|2|1|data|files",
      query: "params",
      response,
    },
    {
      type: "request",
      on: `${SENDER}.request`,
      method: "0|method",
      url: "1|url",
      body: "json|data|files",
      query: "params",
      response,
    },
    {
      type: "returns",
      on: "requests.Request",
      kind: "request",
      fields: { method: "0|method", url: "1|url", body: "json|data|files", query: "params" },
    },
    { type: "returns", on: "<request>.prepare", value: "$receiver" },
    { type: "returns", on: "<client>.prepare_request", value: "0" },
    {
      type: "request",
      on: "<client>.send",
      method: "0.method",
      url: "0.url",
      body: "0.body",
      query: "0.query",
      response,
    },
    { type: "alias", on: "requests.exceptions.HTTPError", to: "requests.HTTPError" },
    { type: "alias", on: "requests.exceptions.RequestException", to: "requests.RequestException" },
    { type: "extends", on: "requests.HTTPError", base: "requests.RequestException" },
    { type: "constant", on: "requests.codes.okay", value: 200 },
    { type: "statusCodes", on: "requests.codes.*" },
  ],
});
