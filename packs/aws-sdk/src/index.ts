import type { SemanticsOf, TypeShape } from "@suss/behavioral-ir";
import type { PackContext, Row, Value } from "@suss/extractor";

const MAX_RESOURCES = 16;

/** Reads the input of one operation. */
export type Operation = (input: Value | undefined, context: PackContext, name: string) => void;

/** By method name, such as `sendMessage`. */
export type Operations = Readonly<Record<string, Operation>>;

export interface Service {
  /** The package of version 3, such as `@aws-sdk/client-sqs`. */
  module: string;
  /** The class that has a method for each operation. */
  client: string;
  /** The same class in version 2, where it has another name. */
  legacy?: string;
  operations: Operations;
}

/**
 * Rows for the three ways to call an operation. A command counts where it is made, because the client that sends it
 * is often handed in from somewhere that cannot be followed.
 */
export function serviceRows({ module, client, legacy = client, operations }: Service): Row[] {
  // The command stands for its own result, so that a test of the result can be traced to the operation.
  const send: Row = {
    type: "call",
    on: "**.send",
    run: ({ args: [command] }, context) => (context.is(command, `${module}.*Command()`) ? command : undefined),
  };
  const calls = Object.entries(operations).flatMap(([name, operation]) => {
    const capital = name.replace(/^./, (first) => first.toUpperCase());
    const patterns = [
      `${module}.{${capital}Command,${client}().${name},${client}.from().${name}}`,
      `{aws-sdk.${legacy},aws-sdk/clients/${legacy.replace(/^\w+/, (service) => service.toLowerCase())}}().${name}`,
    ];
    return patterns.map(
      (on): Row => ({ type: "call", on, run: ({ args }, context) => void operation(args[0], context, name) }),
    );
  });
  return [...calls, send];
}

/** The shape of what was serialised into a message. */
export function payloadShape(text: Value | undefined, context: PackContext): TypeShape {
  const serialised = context.is(text, "{global.JSON.stringify,{json,simplejson,ujson,orjson}.dumps}()")
    ? context.madeBy(text)?.args[0]
    : undefined;
  return serialised ? context.shape(serialised) : { type: "unknown" };
}

interface Message {
  messageBus: SemanticsOf<"message-bus">["messageBus"];
  channel: string | null;
  body: Value | undefined;
  routingKey?: string;
}

export function recordSend({ messageBus, channel, body, routingKey }: Message, context: PackContext): void {
  context.effect(
    { transport: messageBus, semantics: { name: "message-bus", messageBus, channel } },
    { class: "message-send", body: payloadShape(body, context), ...(routingKey && { routingKey }) },
  );
}

/** Lambda's own operation. */
export function invoke(input: Value | undefined, context: PackContext): void {
  eachResource(context.field(input, "FunctionName"), context, (instanceName) =>
    context.effect(
      { transport: "aws-sdk", semantics: { name: "unit-invocation", deploymentTarget: "lambda", instanceName } },
      { class: "unit-invoke", payload: payloadShape(context.field(input, "Payload"), context) },
    ),
  );
}

/** The members of a batch. One that was not read stands for those that are not known. */
export function batchOf(list: Value | undefined, context: PackContext): readonly (Value | undefined)[] {
  return (
    context.items(list) ?? [
      ...context.possibleItems(list),
      ...(context.possibleItems(list).length > 0 ? [] : [undefined]),
    ]
  );
}

/**
 * Runs an operation for each resource that a value may name, under the condition that picks it. A literal beside a
 * variable is left out: it is a fallback or a local stand-in, and the deployment sets the variable.
 */
export function eachResource(value: Value | undefined, context: PackContext, run: (name: string | null) => void): void {
  const names = new Set<string | null>();
  if (value?.kind === "choice")
    context.split(value, (one) => void (context.isNothing(one) || names.add(nameOf(one, context))));
  const variables = [...names].filter((name) => name?.includes("{"));
  const kept = variables.length > 0 ? [...variables, ...(names.has(null) ? [null] : [])] : [...names];
  if (!value || kept.length === 0) run(nameOf(value, context));
  else if (kept.length === 1 || kept.length > MAX_RESOURCES) run((kept.length === 1 && kept[0]) || null);
  else
    context.split(value, (one) => {
      const name = nameOf(one, context);
      if (!context.isNothing(one) && kept.includes(name)) run(name);
      return undefined;
    });
}

/** A queue's URL or a topic's ARN ends in its name, whatever account and region come before. */
function nameOf(value: Value | undefined, context: PackContext): string | null {
  const whole = context.resourceName(value);
  if (whole !== null || value?.kind !== "text") return whole;
  const parts = context.parts(value);
  const cut = parts.findLastIndex((part) => typeof part === "string" && /[:/]/.test(part));
  const [first, last] = [parts[0], parts[cut]];
  if (typeof first !== "string" || typeof last !== "string" || !/^(https:\/\/sqs\.|arn:aws:sns:)/.test(first))
    return null;
  return context.resourceName(context.text([last.replace(/.*[:/]/, ""), ...parts.slice(cut + 1)]));
}
