import { payloadShape } from "@suss/aws-sdk";
import type { BoundaryBinding } from "@suss/behavioral-ir";
import type { PackContext, Row, Value } from "@suss/extractor";

type Binding = Omit<BoundaryBinding, "recognition">;

/** The members of each event that stand for something: a part of the request, or a message. */
const members = new WeakMap<Value, Map<string, () => Value>>();

export const EVENT_ROWS: Row[] = [
  { type: "read", on: "<request>.*", run: (event, name) => event && members.get(event)?.get(name)?.() },
];

export function runHandler(handler: Value, binding: Binding, context: PackContext): Value | undefined {
  const event = context.role("request");
  members.set(event, new Map(Object.entries(membersFor(binding, context))));
  const isRoute = binding.semantics.name === "rest";
  const callback = context.native("callback", ({ args: [error, result] }) => {
    if (isRoute && context.truth(error) !== true && result) answer(result, context);
    return undefined;
  });
  const result = context.awaited(context.call(handler, { args: [event, context.role("context"), callback] }));
  if (isRoute) answer(result, context);
  return result;
}

function membersFor(binding: Binding, context: PackContext): Record<string, () => Value> {
  const { semantics } = binding;
  const part = (name: string) => (): Value => context.input("request", { path: [name] });
  // Parsing this text gives the value back.
  const asJson = (value: Value): Value => context.callMethod(context.global("JSON"), "stringify", { args: [value] });
  const record = (fields: Record<string, Value>): Value => context.record(Object.entries(fields), true);
  if (semantics.name === "rest")
    return { queryStringParameters: part("query"), pathParameters: part("params"), body: () => asJson(part("body")()) };
  if (semantics.name !== "message-bus" || !semantics.channel) return {};
  let body: Value | undefined;
  const message = (): Value => {
    body ??= context.receive(binding);
    return body;
  };
  switch (semantics.messageBus) {
    case "aws_sqs":
      return { Records: () => context.list([record({ body: asJson(message()) })]) };
    case "aws.sns":
      return { Records: () => context.list([record({ Sns: record({ Message: asJson(message()) }) })]) };
    default:
      return semantics.messageBus === "eventbridge" ? { detail: message } : {};
  }
}

function answer(result: Value, context: PackContext): void {
  context.split(result, (one) => {
    const status = context.field(one, "statusCode");
    const body = context.field(one, "body");
    if (status) context.respond({ status, ...(body && { shape: payloadShape(body, context) }) });
    else if (!context.isNothing(one)) context.gap("It returns something whose status was not read.");
    return undefined;
  });
}
