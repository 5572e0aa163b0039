import { expect, it } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

const SERVICE = `service: shop
custom:
  table: \${self:service}-\${opt:stage, 'dev'}-orders
  loop: \${self:custom.loop}
provider:
  name: aws
  environment:
    TABLE: \${self:custom.table}
    BUCKET: \${file(names.yml):bucket}
functions:
  take-order:
    handler: src/order.handler
    environment: { QUEUE: !Ref Jobs }
    events:
      - http: POST orders
      - sqs: { arn: !GetAtt Jobs.Arn }
      - alexaSkill: {}
resources:
  - Resources:
      Jobs: { Type: AWS::SQS::Queue }
`;

it("reads functions, events, variables and resources", async () => {
  const files = { "api/serverless.yml": SERVICE, "api/names.yml": "bucket: files-${self:service}" };
  const { summaries, warnings } = await readContract(reader, files, { source: "api" });
  expect(outline(summaries)).toEqual([
    "library runtime-config:take-order",
    "handler POST /orders",
    "library bus:aws_sqs Jobs",
    "consumer bus:aws_sqs Jobs",
  ]);
  expect(metadataOf(summaries, "take-order")).toMatchObject({
    codeScope: { path: "api", entry: "api/src/order" },
    runtimeContract: {
      physicalName: "shop-{stage}-take-order",
      envVarSources: { TABLE: "globals", QUEUE: "template" },
      envVarValues: { TABLE: "shop-{opt:stage}-orders", BUCKET: "files-shop" },
      envVarTargets: { QUEUE: { logicalId: "Jobs" } },
    },
  });
  expect(warnings).toEqual(["api/serverless.yml:17: skipped the alexaSkill event of take-order"]);
});

it.each([
  "provider: { name: aws, environment: '${file(env.js)}' }",
  "provider: { name: aws }\nplugins: [serverless-dotenv-plugin]",
])("admits any variable with %j", async (settings) => {
  const { summaries } = await readContract(reader, {
    "serverless.yml": `${settings}\nfunctions: { a: { handler: a.b } }`,
  });
  expect(metadataOf(summaries, "a").runtimeContract?.unlisted).toBe("any");
});

it("does not run a service that is code", async () => {
  await expect(readContract(reader, { "serverless.ts": "" })).rejects.toThrow("serverless.ts: is code");
});
