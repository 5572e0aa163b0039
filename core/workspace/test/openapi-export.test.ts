import { expect, test } from "vitest";
import { gap, literal, nothing, number, record, route, text, union, unknown } from "../../checker/test/rest/build.js";
import { openApiDocuments } from "../src/index.js";

const pathsOf = (...keys: string[]): Record<string, string[]> => {
  const [exported] = openApiDocuments(keys.map((key) => route(key, [200])));
  const { paths } = Object(exported?.document) as { paths: Record<string, object> };
  return Object.fromEntries(Object.entries(paths).map(([path, item]) => [path, Object.keys(item)]));
};

test("an operation has its parameters, its body and every status", () => {
  const accepts = {
    query: record({ dry: union(text, nothing) }),
    body: record({ size: union(literal("s"), literal("m")) }),
  };
  const order = { type: "ref", name: "Order", def: "o" } as const;
  const handler = {
    ...route("PUT /Orders/:id", [[200, order], [404, unknown], 204], {
      http: { accepts },
      gaps: gap("unfollowedCall"),
    }),
    definitions: { o: record({ total: number, parent: union(order, nothing) }) },
  };
  const json = (schema: object): object => ({ "application/json": { schema } });
  const reference = { $ref: "#/components/schemas/Order" };
  expect(openApiDocuments([handler])[0]?.document).toEqual({
    openapi: "3.1.0",
    info: { title: "api", version: "0.0.0" },
    paths: {
      "/Orders/{id}": {
        put: {
          "x-source": "handler.ts::handler",
          parameters: [
            { name: "id", in: "path", required: true, schema: { type: "string" } },
            { name: "dry", in: "query", schema: { type: "string" } },
          ],
          requestBody: {
            required: true,
            content: json({
              type: "object",
              properties: { size: { type: "string", enum: ["s", "m"] } },
              required: ["size"],
            }),
          },
          responses: {
            200: { description: "OK", content: json(reference) },
            204: { description: "No Content" },
            404: { description: "Not Found", content: { "*/*": { schema: {} } } },
            default: { description: "Not every response was read." },
          },
        },
      },
    },
    components: {
      schemas: {
        Order: { type: "object", properties: { total: { type: "number" }, parent: reference }, required: ["total"] },
      },
    },
  });
});

test("paths become the templates that OpenAPI allows", () => {
  expect(pathsOf("GET /a/:id?", "POST /a/:key", "GET /(b|c)/*", "GET /d/:id/:id", "PURGE /e", "* /f")).toEqual({
    "/a": ["get"],
    "/a/{id}": ["get", "post"],
    "/b/{path}": ["get"],
    "/c/{path}": ["get"],
    "/d/{id}/{id2}": ["get"],
    "/f": ["get", "put", "post", "delete", "patch"],
  });
});

test("each service has its own document", () => {
  const routes = ["one", "two", "two"].map((workspace, index) => route(`GET /r${index}`, [200], { workspace }));
  expect(openApiDocuments(routes)).toMatchObject([
    { service: "two", operations: 2 },
    { service: "one", operations: 1 },
  ]);
});
