// Senders include `id`. A handler that reads `lost` is at fault, unless something else may send it.
import { expect, it } from "vitest";
import { projectChecker } from "../support/check-project.js";

const check = await projectChecker();
const LOST = ["boundaryFieldUnknown lost"];

const fn = (name: string, properties = "") =>
  `  ${name}: { Type: AWS::Serverless::Function, Properties: { CodeUri: ., Handler: ${name}.handler, ${properties} } }`;
const sender = (target: string) => fn("send", `Environment: { Variables: { TARGET: ${target} } }`);
const taker = (...queues: string[]) =>
  fn("take", `Events: { ${queues.map((queue, at) => `E${at}: { Type: SQS, Properties: { Queue: ${queue} } }`)} }`);
const template = (...resources: string[]) => `Resources:\n${resources.join("\n")}\n`;

const JOBS = "  Jobs: { Type: AWS::SQS::Queue, Properties: { QueueName: jobs } }";
const send = (
  url = "process.env.TARGET",
  body = "{ id: 1 }",
) => `import { SendMessageCommand } from "@aws-sdk/client-sqs";
  export const handler = (event) => new SendMessageCommand({ QueueUrl: ${url}, MessageBody: JSON.stringify(${body}) });`;
const TAKE = "export const handler = (event) => JSON.parse(event.Records[0].body).lost.trim();";
const QUEUE = {
  "template.yaml": template(JOBS, sender("!Ref Jobs"), taker("!GetAtt Jobs.Arn")),
  "send.ts": send(),
  "take.ts": TAKE,
};

it.each<[string, Record<string, string>]>([
  [
    "the outputs of a nested stack",
    {
      "template.yaml": template(
        "  Infra: { Type: AWS::Serverless::Application, Properties: { Location: infra.yaml } }",
        sender("!GetAtt Infra.Outputs.Jobs"),
        taker("!GetAtt Infra.Outputs.Jobs"),
      ),
      "infra.yaml": `${template(JOBS)}Outputs: { Jobs: { Value: !Ref Jobs } }`,
    },
  ],
  [
    "an alias",
    {
      "template.yaml": template(
        JOBS,
        sender("!Ref Jobs"),
        fn("take"),
        "  Live: { Type: AWS::Lambda::Alias, Properties: { FunctionName: !Ref take } }",
        "  Map: { Type: AWS::Lambda::EventSourceMapping, Properties: { FunctionName: !Ref Live, EventSourceArn: !Ref Jobs } }",
      ),
    },
  ],
  [
    "a URL that the code builds",
    {
      "template.yaml": template(JOBS, fn("send"), taker("!Ref Jobs")),
      "send.ts": send("`https://sqs.${event.region}.amazonaws.com/${event.account}/jobs`"),
    },
  ],
  [
    "a choice of queues",
    {
      "template.yaml": template(JOBS, "  Fast: { Type: AWS::SQS::Queue }", fn("send"), taker("!Ref Jobs")),
      "send.ts": send('event.fast ? "Fast" : "jobs"'),
    },
  ],
  ["a variable beside a local stand-in", { "send.ts": send('process.env.OFFLINE ? "local" : process.env.TARGET') }],
  ["a variable with a fallback", { "send.ts": send('process.env.TARGET ?? "local"') }],
  [
    "a batch processor",
    {
      "take.ts": `import { processPartialResponse } from "@aws-lambda-powertools/batch";
        export const handler = (event) => processPartialResponse(event, ({ body }) => JSON.parse(body).lost.trim());`,
    },
  ],
  [
    "middy's normalizer",
    {
      "take.ts": `import middy from "@middy/core"; import normalizer from "@middy/event-normalizer";
        export const handler = middy((event) => event.Records[0].body.lost.trim()).use(normalizer());`,
    },
  ],
  [
    "one of two stacks that use the same id",
    {
      "other/template.yaml": QUEUE["template.yaml"],
      "other/send.ts": send(undefined, '{ lost: "a" }'),
      "other/take.ts": TAKE,
    },
  ],
])("follows a message through %s", async (_, files) => {
  expect(await check({ ...QUEUE, ...files })).toEqual(LOST);
});

it.each([
  ["a second queue of the handler", [sender("!Ref Jobs"), taker("!Ref Jobs", "!ImportValue other")]],
  [
    "an ARN that is written out",
    [
      sender("!Ref Jobs"),
      taker("!Ref Jobs"),
      "  Files: { Type: AWS::S3::Bucket, Properties: { Notify: 'arn:aws:sqs:r:1:jobs' } }",
    ],
  ],
  [
    "a user outside AWS",
    [
      sender("!Ref Jobs"),
      taker("!Ref Jobs"),
      "  Partner: { Type: AWS::IAM::User, Properties: { Policies: [!Ref Jobs] } }",
    ],
  ],
  [
    "a function that was not read",
    [
      sender("!Ref Jobs"),
      taker("!Ref Jobs"),
      fn("other", "Runtime: python3.12, Environment: { Variables: { URL: !Ref Jobs } }"),
    ],
  ],
])("does not judge fields that may come from %s", async (_, resources) => {
  expect(await check({ ...QUEUE, "template.yaml": template(JOBS, ...resources) })).not.toContain(LOST[0]);
});

const BUS = "  Bus: { Type: AWS::Events::EventBus, Properties: { Name: shop } }";
const PUT = `import { PutEventsCommand } from "@aws-sdk/client-eventbridge";
  const entry = (DetailType, detail) => ({ EventBusName: process.env.TARGET, Source: "shop", DetailType, Detail: JSON.stringify(detail) });
  export const handler = () => new PutEventsCommand({ Entries: [entry("Placed", { id: 1 }), entry("Paid", { sum: 1 })] });`;
const rule = (settings: string) => fn("take", `Events: { E: { Type: EventBridgeRule, Properties: { ${settings} } } }`);
const BOTH = "EventBusName: shop, Pattern: { detail-type: [Placed, Paid] }";

it.each([
  ["a bus by its name, and each type apart", BOTH, LOST],
  ["a target whose input is rewritten", `${BOTH}, InputPath: $.detail`, []],
  ["a rule for AWS's own events on another bus", "Pattern: { source: [aws.s3] }", []],
])("reads %s", async (_, settings, expected) => {
  const take =
    'export const handler = (event) => event["detail-type"] === "Paid" ? event.detail.sum + 1 : event.detail.lost.trim();';
  const files = { "template.yaml": template(BUS, sender("!Ref Bus"), rule(settings)), "send.ts": PUT, "take.ts": take };
  expect(await check(files)).toEqual(expected);
});

it.each([
  ["JSON.stringify({ id: 1 })", LOST],
  ['JSON.stringify({ default: "{}" }), MessageStructure: "json"', []],
])("follows %s to a topic that Serverless makes", async (message, expected) => {
  const files = {
    "serverless.yml": `provider: { name: aws }
functions:
  send: { handler: send.handler, environment: { TARGET: !Ref SNSTopicOrders } }
  take: { handler: take.handler, events: [{ sns: orders }] }`,
    "send.ts": `import { PublishCommand } from "@aws-sdk/client-sns";
      export const handler = () => new PublishCommand({ TopicArn: process.env.TARGET, Message: ${message} });`,
    "take.ts": "export const handler = (event) => JSON.parse(event.Records[0].Sns.Message).lost.trim();",
  };
  expect(await check(files)).toEqual(expected);
});

it.each([
  ['module.queue["jobs"].url', LOST],
  ["data.aws_sqs_queue.other.url", []],
])("follows Terraform's %s", async (url, expected) => {
  const files = {
    "main.tf": `data "aws_sqs_queue" "other" {}
      module "queue" {
        for_each = toset(["jobs"])
        source   = "./queue"
      }
      resource "aws_lambda_function" "send" {
        handler = "send.handler"
        environment { variables = { TARGET = ${url} } }
      }
      resource "aws_lambda_function" "take" { handler = "take.handler" }
      resource "aws_lambda_event_source_mapping" "take" {
        event_source_arn = module.queue["jobs"].url
        function_name    = aws_lambda_function.take.arn
      }`,
    "queue/main.tf": 'resource "aws_sqs_queue" "this" {}\noutput "url" { value = aws_sqs_queue.this.url }',
  };
  expect(await check({ ...files, "send.ts": send(), "take.ts": TAKE })).toEqual(expected);
});
