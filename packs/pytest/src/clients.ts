// Clients that hand a request straight to the project's own application.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

export const clientRows: Row[] = [
  { type: "returns", on: "{fastapi,starlette}.testclient.TestClient", kind: "client" },
  { type: "returns", on: "{<flask:router>,flask.Flask()}.test_client", kind: "client" },
  {
    type: "call",
    on: "{<client>,{fastapi,starlette}.testclient.TestClient()}.{get,post,put,patch,delete,head,options,request}",
    run: request,
  },
  {
    type: "call",
    on: "httpx.{Client,AsyncClient}",
    run: ({ keywords }, context) => {
      const isInProcess =
        keywords?.has("app") || context.is(keywords?.get("transport"), "httpx.{ASGI,WSGI}Transport()");
      return isInProcess ? context.kind("client") : undefined;
    },
  },
];

function request(call: Call, context: PackContext): Value | undefined {
  const isGeneric = call.name === "request";
  const url = context.pick(call, isGeneric ? "1|url" : "0|url|path");
  const response = { status: ["status_code"], body: ["json()"] };
  return url && context.request({ method: context.pick(call, isGeneric ? "0|method" : "$name"), url, response });
}
