import { type BehavioralSummary, inlineDefinitions, readMetadata, type TypeShape } from "@suss/behavioral-ir";
import { describe, expect, it } from "vitest";
import { readContract } from "../../../test/support/read-contract.js";
import openapi from "../src/index.js";

const text = { type: "text" };
const optional = (shape: object) => ({ type: "union", variants: [shape, { type: "undefined" }] });
const record = (properties: object) => ({ type: "record", properties });

async function readOne(yaml: string, others: Record<string, string> = {}) {
  const { summaries, warnings } = await readContract(openapi, { "api.yaml": yaml, ...others });
  expect(summaries).toHaveLength(1);
  return { summary: summaries[0] as BehavioralSummary, warnings };
}

function bodyOf(summary: BehavioralSummary): TypeShape | undefined {
  const body = readMetadata(summary, "http").declaredContract?.responses[0]?.body;
  return body ? inlineDefinitions(body, summary.definitions) : undefined;
}

const returning = (schema: string, rest = "") => `openapi: 3.1.0
paths:
  /a:
    get:
      responses:
        200: { content: { text/plain: { schema: {} }, application/json: { schema: ${schema} } } }
${rest}`;

describe("operations", () => {
  it("notes that the document itself connects an operation to a backend", async () => {
    const { summary } = await readOne(returning("{}", "      x-amazon-apigateway-integration: { type: aws }"));
    expect(readMetadata(summary, "http").integrated).toBe(true);
  });

  it("reads parameters, responses, ranges and lines", async () => {
    const { summary } = await readOne(`openapi: 3.0.3
servers: [{ url: "https://{region}.example.com/{v}/", variables: { v: { default: v1, enum: [v1, v2] } } }]
paths:
  x-note: { get: {} }
  /orders/{id}:
    parameters: [{ name: id, in: path, schema: { type: integer } }]
    get:
      operationId: getOrder
      parameters: [{ name: id, in: path, schema: { type: string } }, { name: q, in: query, schema: { type: string } }]
      responses:
        "200": { description: ok }
        4xx: { description: bad }
        default: { description: other }
        x-cache: {}
webhooks: { paid: { post: { responses: { 200: {} } } } }`);
    expect(summary.identity.boundaryBinding?.semantics).toEqual({ name: "rest", method: "GET", path: "/orders/{id}" });
    expect(summary.location).toMatchObject({ file: "openapi:api.yaml", range: { start: 7, end: 14 } });
    expect(summary.inputs).toMatchObject([
      { name: "id", role: "pathParams", shape: text },
      { name: "q", role: "queryParams", shape: optional(text) },
    ]);
    expect(summary.transitions.map(({ location }) => location.start)).toEqual([11, 12, 13]);
    expect(readMetadata(summary, "http")).toEqual({
      serverPrefixes: ["/v1", "/v2"],
      declaredContract: {
        framework: "openapi",
        responses: [{ statusCode: 200, body: null }],
        responseRanges: [{ min: 400, max: 499, spec: "4XX", body: null }],
        defaultResponse: { body: null },
        provenance: "independent",
      },
    });
  });

  it("reads Swagger 2.0, even with the version written as a number", async () => {
    const { summary } = await readOne(`swagger: 2.0
basePath: /api/
paths:
  /notes:
    post:
      parameters: [{ name: title, in: formData, type: string, required: true }]
      responses: { 201: { schema: { $ref: "#/definitions/Note" } } }
definitions: { Note: { required: [id], properties: { id: { type: string } } } }`);
    expect(summary.inputs).toMatchObject([{ role: "requestBody", shape: record({ title: text }) }]);
    expect(bodyOf(summary)).toEqual(record({ id: text }));
    expect(readMetadata(summary, "http").serverPrefixes).toEqual(["/api"]);
  });

  it("leaves a gap where no response is declared", async () => {
    const { summary } = await readOne("openapi: 3.1.0\npaths: { /a: { get: {} } }");
    expect(summary.gaps).toMatchObject([{ type: "unreadOutcome" }]);
  });

  it.each([
    ["name: shop", "api.yaml: is not an OpenAPI document"],
    ["swagger: '1.2'", "api.yaml:1: has a version that suss does not read"],
    ["openapi: 3.0.0\npaths: [", "api.yaml:2: is not valid YAML"],
  ])("refuses %j", async (yaml, message) => {
    await expect(readContract(openapi, { "api.yaml": yaml })).rejects.toThrow(message);
  });
});

describe("schemas", () => {
  it.each([
    ["{ type: [string, 'null'] }", { type: "union", variants: [text, { type: "null" }] }],
    ["{ type: string, nullable: true }", { type: "union", variants: [text, { type: "null" }] }],
    ["{ const: 3 }", { type: "literal", value: 3 }],
    ["{ type: array, items: { type: string } }", { type: "array", items: text }],
    ["{ type: object }", { type: "dictionary", values: { type: "unknown" } }],
    [
      "{ allOf: [{ properties: { a: { type: string } } }, { required: [a], properties: { b: { type: string } } }] }",
      record({ a: text, b: optional(text) }),
    ],
    ["{ required: [a], properties: { a: { type: string, writeOnly: true } } }", record({ a: optional(text) })],
  ])("reads %s", async (schema, shape) => {
    expect(bodyOf((await readOne(returning(schema))).summary)).toEqual(shape);
  });

  it("follows references across files and through cycles", async () => {
    const { summary, warnings } = await readOne(returning("{ $ref: 'models/all.yaml#/Node' }"), {
      "models/all.yaml":
        "Node: { required: [id, next], properties: { id: { $ref: id.json }, next: { $ref: '#/Node' } } }",
      "models/id.json": '{ "type": "string" }',
    });
    expect(bodyOf(summary)).toMatchObject(record({ id: text, next: { type: "ref", name: "Node" } }));
    expect(warnings).toEqual([]);
  });

  it.each([
    ["#/nowhere", "nothing is there"],
    ["gone.yaml", "gone.yaml: cannot be read"],
  ])("reports the broken reference %s and keeps the operation", async (ref, reason) => {
    const { summary, warnings } = await readOne(returning(`{ $ref: '${ref}' }`));
    expect(bodyOf(summary)).toEqual({ type: "ref", name: ref });
    expect(warnings).toEqual([expect.stringContaining(`api.yaml:6: skipped $ref ${ref}: ${reason}`)]);
  });
});

it("lets a response that lists JSON and plain text be either", async () => {
  const yaml = returning("{ type: integer }").replace("schema: {}", "schema: { type: string }");
  expect(bodyOf((await readOne(yaml)).summary)).toEqual({ type: "union", variants: [{ type: "integer" }, text] });
});

it("lets plain text spell the number that a response declares", async () => {
  const { summary } = await readOne(`openapi: 3.1.0
paths: { /a: { get: { responses: { 200: { content: { text/plain: { schema: { type: integer } } } } } } } }`);
  expect(bodyOf(summary)).toMatchObject({ type: "union", variants: expect.arrayContaining([{ type: "text" }]) });
});
