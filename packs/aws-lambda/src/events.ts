import type { BoundaryBinding } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { answer, errorResponse, type Route, routeFacts } from "./http.js";
import { usesMiddleware } from "./middy.js";

type Binding = Omit<BoundaryBinding, "recognition">;

export interface Trigger {
  binding: Binding;
  route?: Route;
}

/** The members of each event that stand for something: a part of the request, or a message. */
const members = new WeakMap<Value, Map<string, () => Value>>();
/** The route that each invocation serves, by its event. */
const routes = new WeakMap<Value, Route>();

export const EVENT_ROWS: Row[] = [
  { type: "read", on: "<request>.*", run: (event, name) => event && members.get(event)?.get(name)?.() },
  ...["requestContext.httpMethod", "requestContext.http.method"].map(
    (path): Row => ({
      type: "read",
      on: `<request>.${path}`,
      run: (_, __, context) => members.get(context.role("request"))?.get(path)?.(),
    }),
  ),
  { type: "call", on: "<context>.succeed", run: ({ args: [result] }, context) => finish(undefined, result, context) },
  { type: "call", on: "<context>.done", run: ({ args: [error, result] }, context) => finish(error, result, context) },
  { type: "call", on: "@aws-lambda-powertools/batch.processPartialResponse{,Sync}", run: processBatch },
];

export function runHandler(handler: Value, { binding, route }: Trigger, context: PackContext): Value | undefined {
  const event = context.role("request");
  const isParsed = usesMiddleware(handler, route ? "http-json-body-parser" : "event-normalizer", context);
  const known = new Map(Object.entries(membersFor(binding, isParsed, context)));
  for (const [path, text] of Object.entries(route ? routeFacts(route) : {}))
    if (text) known.set(path, () => context.literal(text));
  members.set(event, known);
  const callback = context.native("callback", ({ args: [error, result] }) => finish(error, result, context));
  const run = (): Value => context.awaited(context.call(handler, { args: [event, context.role("context"), callback] }));
  if (!route) return run();
  routes.set(event, route);
  const result = usesMiddleware(handler, "http-error-handler", context)
    ? context.intercept(run, (error) => errorResponse(error, context))
    : run();
  answer(result, route, context);
  return result;
}

function finish(error: Value | undefined, result: Value | undefined, context: PackContext): undefined {
  const route = routes.get(context.role("request"));
  if (route && result && context.truth(error) !== true) answer(result, route, context);
}

/** The processor catches what the record's handler throws, and reports the record as failed. */
function processBatch({ args: [event, handler] }: Call, context: PackContext): Value | undefined {
  if (!event || !handler) return undefined;
  context.each(context.get(event, "Records"), (record) => {
    const run = (): Value => context.awaited(context.call(handler, { args: [record, context.unknown()] }));
    context.intercept(run, () => undefined);
  });
  return context.unknown();
}

/** `isParsed` says that middleware has parsed the body before the handler sees it. */
function membersFor(binding: Binding, isParsed: boolean, context: PackContext): Record<string, () => Value> {
  const { semantics } = binding;
  const part = (name: string) => (): Value => context.input("request", { path: [name] });
  // Parsing this text gives the value back.
  const asJson = (value: Value): Value =>
    isParsed ? value : context.callMethod(context.global("JSON"), "stringify", { args: [value] });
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
