// https://boto3.amazonaws.com/v1/documentation/api/latest/guide/resources.html
import { invoke, type Operations } from "@suss/aws-sdk";
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";
import { operations as dynamodb } from "@suss/pack-aws-dynamodb";
import { operations as events } from "@suss/pack-aws-eventbridge";
import { operations as s3 } from "@suss/pack-aws-s3";
import { operations as sns } from "@suss/pack-aws-sns";
import { operations as sqs } from "@suss/pack-aws-sqs";
import { asExpression, conditionRows } from "./conditions.js";

const SERVICES: Readonly<Record<string, Operations>> = { dynamodb, events, lambda: { invoke }, s3, sns, sqs };
const SESSION = "boto3{,.Session(),.session.Session()}";

/** Other libraries have methods of the same names, but not keywords in capitals. */
const SITES = /\.(\w+_(items?|objects?|events)|send_message\w*|publish\w*|invoke|query|scan)\(\s*[A-Z][a-z]\w*=/;

/** A resource is a client that fills in one field of each request. */
const RESOURCES = [
  { service: "dynamodb", name: "Table", field: "TableName", pick: "0|name" },
  { service: "sqs", name: "Queue", field: "QueueUrl", pick: "0|url" },
  { service: "sqs", name: "get_queue_by_name", field: "QueueUrl", pick: "QueueName" },
  { service: "sns", name: "Topic", field: "TopicArn", pick: "0|arn" },
  { service: "s3", name: "Bucket", field: "Bucket", pick: "0|name" },
];

export default definePack({
  name: "boto3",
  language: "python",
  sites: { pattern: SITES },
  rows: [
    { type: "call", on: `${SESSION}.{client,resource}`, run: connect },
    ...RESOURCES.map(
      ({ service, name, field, pick }): Row => ({
        type: "returns",
        on: `<${service}>.${name}`,
        kind: service,
        fields: { [field]: pick },
      }),
    ),
    { type: "returns", on: "<dynamodb>.{batch_writer,__enter__}", value: "$receiver" },
    ...Object.entries(SERVICES).flatMap(([service, operations]) =>
      Object.entries(operations).map(
        ([name, operation]): Row => ({
          type: "call",
          on: `<${service}>.${name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`,
          run: (call, context) => void operation(inputOf(call, service, context), context, name),
        }),
      ),
    ),
    ...conditionRows,
  ],
});

function connect(call: Call, context: PackContext): Value | undefined {
  const service = context.string(context.pick(call, "0|service_name")) ?? "";
  // The SDK finds these by itself when they are missing.
  for (const option of ["region_name", "endpoint_url"]) {
    const variable = /^\{(\w+)\}$/.exec(context.resourceName(call.keywords?.get(option)) ?? "")?.[1];
    if (variable) context.environment(context.literal(variable), context.unknown());
  }
  return Object.hasOwn(SERVICES, service) ? context.kind(service) : undefined;
}

function inputOf({ receiver, keywords = new Map(), open }: Call, service: string, context: PackContext): Value {
  const filled = RESOURCES.flatMap(({ service: own, field }): [string, Value][] => {
    const value = own === service ? context.field(receiver, field) : undefined;
    return value ? [[field, value]] : [];
  });
  const given = [...keywords].map(([key, value]): [string, Value] => [
    key,
    key.endsWith("Expression") ? asExpression(value, context) : value,
  ]);
  return context.record([...filled, ...given], open);
}
