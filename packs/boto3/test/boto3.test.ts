import python from "@suss/pack-python";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

const read = (body: string) =>
  readFixture({
    packs: [pack, python],
    files: {
      "jobs.py": `import boto3, json, os
from boto3.dynamodb.conditions import Attr, Key
table = boto3.resource("dynamodb").Table("jobs")
def run(id, other):
    ${body.replaceAll("\n", "\n    ")}
`,
    },
  });

test.each([
  ['table.get_item(Key={"pk": id})', "read aws.dynamodb:jobs * =pk"],
  ['table.put_item(Item={"pk": id, "name": 1})', "write aws.dynamodb:jobs pk name"],
  [
    'table.update_item(Key={"pk": id}, UpdateExpression="SET #n = :n", ExpressionAttributeNames={"#n": "name"})',
    "write aws.dynamodb:jobs name =pk",
  ],
  [
    'table.query(KeyConditionExpression=Key("pk").eq(id) & Key("sk").gt(1), FilterExpression=Attr("on").exists())',
    "read aws.dynamodb:jobs * on =pk =sk",
  ],
  ['table.query(KeyConditionExpression=Key("pk").eq(id) & other)', "read aws.dynamodb:jobs * =*"],
  ['table.query(KeyConditionExpression=Key("owner").eq(id), **other)', "read aws.dynamodb:jobs *"],
  ['with table.batch_writer() as batch:\n    batch.delete_item(Key={"pk": id})', "write aws.dynamodb:jobs =pk"],
  ['boto3.Session().client("dynamodb").get_item(TableName="logs", Key={"at": id})', "read aws.dynamodb:logs * =at"],
  ['boto3.client("s3").put_object(Bucket="files", Key=id)', "write s3:files"],
  ['boto3.resource("s3").Bucket("files").put_object(Key=id)', "write s3:files"],
  ['boto3.client("sqs").send_message(QueueUrl="mail", MessageBody="x")', "message-send bus:aws_sqs mail"],
  [
    'boto3.resource("sqs").get_queue_by_name(QueueName="mail").send_message(MessageBody="x")',
    "message-send bus:aws_sqs mail",
  ],
  ['boto3.client(service_name="sns").publish(TopicArn="news", Message="x")', "message-send bus:aws.sns news"],
  ['boto3.client("events").put_events(Entries=[{"DetailType": "Paid"}])', "message-send bus:eventbridge Paid"],
  ['boto3.client("lambda").invoke(FunctionName="Mailer")', "unit-invoke unit:lambda Mailer"],
])("%s", async (code, line) => {
  expect(interactionLines(await read(code))).toEqual([line]);
});

test("records the fields of a message", async () => {
  const [summary] = await read('boto3.client("sqs").send_message(QueueUrl="mail", MessageBody=json.dumps({"to": id}))');
  const sent = summary.transitions[0].effects.find(({ type }) => type === "interaction");
  expect(Object.keys(sent.interaction.body.properties)).toEqual(["to"]);
});

test.each(['other.put_item(Item={"pk": id})', 'boto3.client("ses").send_message(QueueUrl="mail")'])(
  "%s is none of these",
  async (code) => {
    expect(interactionLines(await read(code))).toEqual([]);
  },
);
