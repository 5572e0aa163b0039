import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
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
  readFixture({ packs: [pack, node], files: { "template.yaml": template(events), "src/app.ts": source, ...others } });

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
