import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import httpStatus from "../../http-status/src/index.js";
import node from "../../node/src/index.js";
import pack from "../src/index.js";

const template = (events: string) => `Resources:
  Jobs: { Type: AWS::SQS::Queue }
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: dist
      Handler: app.handler
      Environment: { Variables: { USED: a, TYPED: b, SENTRY_DSN: c } }
      Events: { ${events} }`;

const read = (events: string, source: string, others = {}) =>
  readFixture({
    packs: [pack, node, httpStatus],
    files: { "template.yaml": template(events), "src/app.ts": source, ...others },
  });

it("finds a route's handler in the source of a built folder, and reads its statuses", async () => {
  const summaries = await read(
    "A: { Type: Api, Properties: { Path: '/a/{id}', Method: get } }",
    `import middy from "@middy/core";
    export const handler = middy(async (event) => {
      if (!event.pathParameters.id) return { statusCode: 404 };
      return { statusCode: 200, body: JSON.stringify({ ok: true }) };
    }).use(other());`,
  );
  expect(routesOf(summaries)).toEqual({ "GET /a/{id}": [200, 404] });
  expect(summaries[0]?.transitions[1]?.output).toMatchObject({ body: { properties: { ok: { value: true } } } });
});

it("lists the fields that a queue's handler reads, and which of them it can do without", async () => {
  const [summary] = await read(
    "A: { Type: SQS, Properties: { Queue: !GetAtt Jobs.Arn } }",
    "export const handler = (event) => event.Records.forEach(({ body }) => { const job = JSON.parse(body); use(job.id.trim(), job.note ?? '') });",
  );
  const received = summary?.transitions[0]?.effects.find((effect) => effect.type === "interaction");
  expect(received).toMatchObject({
    binding: { semantics: { channel: "Jobs" } },
    interaction: { body: { properties: { id: { type: "unknown" }, note: { type: "union" } } } },
  });
});

it("notes the variables that its files or their libraries may read", async () => {
  const [summary, unreached] = await read("", 'import "./lib"; export const handler = () => {};', {
    "src/lib.ts":
      'import "@sentry/node";\ninterface Env {\n  TYPED: string;\n}\nexport const unreached = () => process.env.USED;',
  });
  expect(unreached && interactionLines([unreached])).toEqual(["USED"]);
  expect(summary?.metadata?.codeScope).toMatchObject({
    mentions: ["USED", "SENTRY_DSN"],
    loads: [{ file: "src/app.ts" }, { file: "src/lib.ts" }],
  });
});

it("records an invoke, and takes no other export as a handler", async () => {
  const invoke = (name: string) => `() => new InvokeCommand({ FunctionName: "${name}" })`;
  const source = `import { InvokeCommand } from "@aws-sdk/client-lambda"; export const handler = ${invoke("Mailer")}, other = ${invoke("Other")};`;
  expect(interactionLines(await read("", source))).toEqual(["unit-invoke unit:lambda Mailer"]);
});

it.each([
  ["Api", 'event.httpMethod === "GET"'],
  ["HttpApi", 'event.routeKey === "GET /a"'],
  ["HttpApi", 'event.requestContext.http.method === "GET"'],
])("gives each %s route its own branch of %s", async (type, test) => {
  const events = ["get", "put"].map(
    (method) => `${method}: { Type: ${type}, Properties: { Path: /a, Method: ${method} } }`,
  );
  const summaries = await read(
    events.join(),
    `export const handler = (event) => ({ statusCode: ${test} ? 200 : 201 });`,
  );
  expect(routesOf(summaries)).toEqual({ "GET /a": [200], "PUT /a": [201] });
});

it.each([
  ["HttpApi", "() => ({ ok: true })", [200]],
  ["Api", "() => ({ ok: true })", []],
  ["Api", "(event, context) => { context.succeed({ statusCode: 204 }) }", [204]],
  ["Api", "middy(() => { throw new errors.NotFound() }).use(errorHandler())", [404]],
  ["Api", "middy(() => { throw new errors.NotFound() }).use(other())", []],
])("reads what %s makes of %s", async (type, handler, statuses) => {
  const source = `import middy from "@middy/core"; import errorHandler from "@middy/http-error-handler";
    import errors from "http-errors"; export const handler = ${handler};`;
  const summaries = await read(`A: { Type: ${type}, Properties: { Path: /a, Method: get } }`, source);
  expect(routesOf(summaries)).toEqual({ "GET /a": statuses });
});

it("gives a function no route whose responses the gateway maps", async () => {
  const service = `provider: { name: aws }
functions: { a: { handler: a.handler, events: [{ http: { path: a, method: get, integration: lambda } }] } }`;
  const files = { "serverless.yml": service, "a.ts": "export const handler = () => ({ statusCode: 404 });" };
  expect(routesOf(await readFixture({ packs: [pack], files }))).toEqual({ "unit:lambda a": [] });
});
