import type { BoundaryBinding } from "@suss/behavioral-ir";
import type { PackContext, Row, Value } from "@suss/extractor";
import { answer, type Route, routeFacts } from "./http.js";
import type { LambdaRuntime } from "./runtime.js";

type Binding = Omit<BoundaryBinding, "recognition">;

export interface Trigger {
  binding: Binding;
  route?: Route;
}

/** The members of each event that stand for something: a part of the request, or a message. */
const members = new WeakMap<Value, Map<string, () => Value>>();
/** The route that each invocation serves, by its event. */
const routes = new WeakMap<Value, Route>();

export const eventRows: Row[] = [
  { type: "read", on: "<request>.*", run: (event, name) => event && members.get(event)?.get(name)?.() },
  ...["requestContext.httpMethod", "requestContext.http.method"].map(
    (path): Row => ({
      type: "read",
      on: `<request>.${path}`,
      run: (_, __, context) => members.get(context.role("request"))?.get(path)?.(),
    }),
  ),
];

export function runHandler(
  handler: Value,
  { binding, route }: Trigger,
  runtime: LambdaRuntime,
  context: PackContext,
): Value | undefined {
  const event = context.role("request");
  const encode = (value: Value): Value => runtime.encode(value, handler, route !== undefined, context);
  const known = new Map(Object.entries(membersFor(binding, encode, context)));
  for (const [path, text] of Object.entries(route ? routeFacts(route) : {}))
    if (text) known.set(path, () => context.literal(text));
  members.set(event, known);
  const callback = context.native("callback", ({ args: [error, result] }) => finish(error, result, context));
  const args = runtime.roles.map((role) => (role === "callback" ? callback : context.role(role)));
  const run = (): Value => context.awaited(context.call(handler, { args }));
  if (!route) return run();
  routes.set(event, route);
  const result = runtime.guard?.(handler, run, context) ?? run();
  answer(result, route, context);
  return result;
}

/** Answers as a handler's callback does. */
export function finish(error: Value | undefined, result: Value | undefined, context: PackContext): undefined {
  const route = routes.get(context.role("request"));
  if (route && result && context.truth(error) !== true) answer(result, route, context);
}

function membersFor(
  binding: Binding,
  asJson: (value: Value) => Value,
  context: PackContext,
): Record<string, () => Value> {
  const { semantics } = binding;
  const part = (name: string) => (): Value => context.input("request", { path: [name] });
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
    case "eventbridge": {
      const type = semantics.channel.slice(semantics.channel.indexOf("#") + 1);
      return { detail: message, ...(type !== "*" && { "detail-type": () => context.literal(type) }) };
    }
    default:
      return {};
  }
}
