import type { Metadata, SemanticsOf } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import { FUNCTION_TYPES } from "./code.js";
import type { Resource, Stack } from "./stack.js";

type Channel = SemanticsOf<"message-bus">;

export interface Subscription {
  owner: Resource;
  at: DocumentNode;
  semantics: Channel;
  /** The function that takes the messages. Without one, they go to more infrastructure. */
  receiver: Resource | undefined;
  details: NonNullable<Metadata["messageBus"]>;
  /** The receiver is given something other than the message that was sent. */
  isRewritten: boolean;
}

type Source = Pick<Subscription, "semantics" | "details">;

const REWRITES = ["Input", "InputPath", "InputTransformer"];

export const CHANNEL_SYSTEMS = new Map<string | undefined, Channel["messageBus"]>([
  ["AWS::SQS::Queue", "aws_sqs"],
  ["AWS::SNS::Topic", "aws.sns"],
]);

export const channel = (messageBus: Channel["messageBus"], name: string | null): Channel => ({
  name: "message-bus",
  messageBus,
  channel: name,
});

export function subscriptionsOf(stack: Stack): Subscription[] {
  return stack.resources.flatMap((owner) => {
    const { type, properties } = owner;
    const to = (target: Resource | undefined, sources: Source[], at = owner.at): Subscription[] => {
      const receiver = target && FUNCTION_TYPES.includes(target.type) ? target : undefined;
      return sources.map(({ semantics, details }) => ({
        owner,
        at,
        semantics,
        receiver,
        isRewritten: [at, at.get("Properties")].some((node) => REWRITES.some((key) => node.get(key).exists)),
        details: receiver ? details : { ...details, wiring: type },
      }));
    };
    const target = (node: DocumentNode): Resource | undefined => stack.target(node);
    switch (type) {
      case "AWS::Serverless::Function":
      case "AWS::Serverless::StateMachine":
        return properties
          .get("Events")
          .entries()
          .flatMap(([, event]) => to(owner, eventSources(event, stack), event));
      case "AWS::Lambda::EventSourceMapping":
        return to(target(properties.get("FunctionName")), queue(properties.get("EventSourceArn"), properties, stack));
      case "AWS::Pipes::Pipe":
        return to(undefined, queue(properties.get("Source"), properties, stack));
      case "AWS::SNS::Subscription":
        return to(target(properties.get("Endpoint")), [
          named("aws.sns", properties.get("TopicArn"), properties, stack),
        ]);
      case "AWS::SNS::Topic":
        return properties
          .get("Subscription")
          .items()
          .flatMap((one) =>
            to(target(one.get("Endpoint")), [{ semantics: channel("aws.sns", owner.id), details: {} }], one),
          );
      case "AWS::Events::Rule":
        return properties
          .get("Targets")
          .items()
          .flatMap((one) => to(target(one.get("Arn")), rule(properties, properties.get("EventPattern"), stack), one));
      default:
        return [];
    }
  });
}

function eventSources(event: DocumentNode, stack: Stack): Source[] {
  const properties = event.get("Properties");
  switch (event.get("Type").text) {
    case "SQS":
      return [named("aws_sqs", properties.get("Queue"), properties, stack)];
    case "SNS":
      return [named("aws.sns", properties.get("Topic"), properties, stack)];
    case "S3": {
      const { semantics } = named("s3", properties.get("Bucket"), properties, stack);
      return [{ semantics, details: { wiring: "AWS::S3::Bucket" } }];
    }
    case "EventBridgeRule":
    case "CloudWatchEvent":
    case "Schedule":
    case "ScheduleV2":
      return rule(properties, properties.get("Pattern"), stack);
    default:
      return [];
  }
}

function queue(arn: DocumentNode, settings: DocumentNode, stack: Stack): Source[] {
  const isQueue = stack.target(arn)?.type === "AWS::SQS::Queue" || arn.text?.includes(":sqs:");
  return isQueue ? [named("aws_sqs", arn, settings, stack)] : [];
}

function named(system: Channel["messageBus"], arn: DocumentNode, settings: DocumentNode, stack: Stack): Source {
  return { semantics: channel(system, nameOf(arn, stack) ?? null), details: switchOf(settings) };
}

/** The id of the resource that a value refers to, or else the name at its end. */
export function nameOf(node: DocumentNode, stack: Stack): string | undefined {
  return stack.ownTarget(node)?.id ?? (node.text?.split(/[:/](?![^{]*\})/).at(-1) || undefined);
}

function rule(settings: DocumentNode, written: DocumentNode, stack: Stack): Source[] {
  const details = switchOf(settings);
  if (!written.exists)
    return [{ semantics: channel("eventbridge", null), details: { ...details, patternResolution: "schedule" } }];
  const pattern = written.with(parsed(written));
  const [sources, types] = [pattern.get("source"), pattern.get("detail-type")];
  const isLiteral = (list: DocumentNode): boolean =>
    list.items().every(({ text }) => text !== undefined && !text.includes("{"));
  const isExact = pattern.entries().length > 0 && isLiteral(sources) && isLiteral(types) && !pattern.get("$or").exists;
  const bus = nameOf(settings.get("EventBusName"), stack) ?? "default";
  // AWS's own services and its partners publish with no code of the project's.
  const isFromAws =
    sources.texts().some((source) => source.startsWith("aws.")) || (bus === "default" && !sources.exists);
  return (isExact && types.exists ? types.texts() : ["*"]).map((type) => ({
    semantics: channel("eventbridge", `${bus}#${type}`),
    details: {
      ...details,
      patternResolution: isExact ? "exact" : "unresolvable",
      ...(isExact && sources.exists && { eventPattern: { source: sources.texts() } }),
      ...(isFromAws && { wiring: "aws" }),
    },
  }));
}

/** A pattern may be written as JSON text. */
function parsed({ value }: DocumentNode): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

function switchOf(settings: DocumentNode): Source["details"] {
  return settings.get("Enabled").text === "false" || settings.get("State").text === "DISABLED"
    ? { enabled: false }
    : {};
}
