import { checkAll } from "@suss/checker";
import cloudformation from "@suss/contract-cloudformation";
import python from "@suss/pack-python";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { readContract } from "../../../test/support/read-contract.js";
import pack from "../src/index.js";

const GET = "A: { Type: Api, Properties: { Path: /a, Method: get } }";
const template = (events: string, runtime = "python3.12") => `Resources:
  Jobs: { Type: AWS::SQS::Queue }
  Fn:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: src
      Runtime: ${runtime}
      Handler: api.app.handler
      Environment: { Variables: { TABLE: a, POWERTOOLS_SERVICE_NAME: b } }
      Events: { ${events} }`;

const read = (manifest: string, source: string) =>
  readFixture({
    packs: [pack, python],
    files: { "template.yaml": manifest, "src/api/app.py": `import json, os\n${source}\n` },
  });

test("reads a route's statuses and body through Powertools' decorators", async () => {
  const summaries = await read(
    template(GET),
    `from aws_lambda_powertools import Logger, Tracer
logger, tracer = Logger(), Tracer()
@logger.inject_lambda_context(log_event=True)
@tracer.capture_lambda_handler
def handler(event, context):
    if not json.loads(event["body"]).get("id"):
        return {"statusCode": 400}
    return {"statusCode": 200, "body": json.dumps({"ok": True})}`,
  );
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 400] });
  expect(summaries[0].gaps).toEqual([]);
  expect(summaries[0].transitions[1].output).toMatchObject({ body: { properties: { ok: { value: true } } } });
});

test.each([
  ["Api", 'event["httpMethod"] == "GET"'],
  ["Api", 'event.get("httpMethod") == "GET"'],
  ["HttpApi", 'event.get("requestContext", {}).get("http", {}).get("method") == "GET"'],
  ["HttpApi", 'event["routeKey"] == "GET /a"'],
  ["HttpApi", 'event["requestContext"]["http"]["method"] == "GET"'],
])("reads a handler once for each route of an %s that it tells apart by %s", async (type, isGet) => {
  const events = ["get", "put"].map(
    (method) => `${method}: { Type: ${type}, Properties: { Path: /a, Method: ${method} } }`,
  );
  const source = `def handler(event, context):\n    return {"statusCode": 200 if ${isGet} else 204}`;
  expect(routesOf(await read(template(events.join()), source))).toEqual({ "GET /a": [200], "PUT /a": [204] });
});

test.each([
  `def handler(event, context):
    for record in event["Records"]:
        work(json.loads(record["body"]))`,
  ...["json.loads(record.body)", 'json.loads(record["body"])', "record.json_body"].map(
    (job) => `from aws_lambda_powertools.utilities.batch import process_partial_response
def handler(event, context):
    return process_partial_response(event=event, record_handler=lambda record: work(${job}), processor=None)`,
  ),
])("lists the fields that a queue's handler reads, and which of them it can do without", async (handler) => {
  const work = `def work(job):\n    print(job["id"].strip(), job.get("note", ""))`;
  const queue = "A: { Type: SQS, Properties: { Queue: !GetAtt Jobs.Arn } }";
  const summary = (await read(template(queue), `${work}\n${handler}`)).find(({ kind }) => kind === "consumer");
  expect(summary.transitions[0].effects.find(({ type }) => type === "interaction")).toMatchObject({
    binding: { semantics: { channel: "Jobs" } },
    interaction: { body: { properties: { id: { type: "unknown" }, note: { type: "union" } } } },
  });
});

test.each([
  ['name = os.environ["TABLE"]', []],
  ['name = os.environ["TABLE"] + os.getenv("STAGE", "dev")', []],
  ['name = os.environ["TABEL"]', ["boundaryFieldUnknown TABEL", "boundaryFieldUnused TABLE"]],
  ["name = dict(os.environ)", []],
])("compares %s with the manifest", async (line, expected) => {
  const source = `import aws_lambda_powertools\n${line}\ndef handler(event, context):\n    return name`;
  const { summaries } = await readContract(cloudformation, { "template.yaml": template("") });
  const { findings } = checkAll([...summaries, ...(await read(template(""), source))]);
  const about = findings.filter(({ boundary }) => boundary.semantics.name === "runtime-config");
  expect(about.map(({ kind, provider }) => `${kind} ${provider.field}`)).toEqual(expected);
});

test.each([
  "from mangum import Mangum\nfrom shop import app\nhandler = Mangum(app)",
  "from shop import app\ndef handler(event, context):\n    return app.resolve(event, context)",
])("leaves the statuses to the framework behind an adapter", async (source) => {
  const summaries = await read(template(GET), source);
  expect(routesOf(summaries)).toEqual({ "unit:lambda Fn": [] });
});

test("takes no function of another runtime", async () => {
  expect(await read(template(GET, "nodejs20.x"), "def handler(event, context):\n    pass")).toEqual([]);
});
