import type { BehavioralSummary, SemanticsOf } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import type { Declare, Resource, Stack } from "./stack.js";
import { CHANNEL_SYSTEMS, channel, nameOf, subscriptionsOf } from "./subscriptions.js";

/** Resources that name a channel without sending to it. */
const PASSIVE_TYPES =
  /::IAM::|_iam_|Permission$|_permission$|Dashboard$|_dashboard$|Connector$|::Stack$|::Application$/;
/** Properties that do, spelt in lower case with no underscores. */
const PASSIVE_KEYS =
  /^(environment|containerdefinitions|policies|dimensions|metrics|redriveallowpolicy|tags|description|name|queuename)$/;
/** Where a subscription names the channel that it takes from. */
const SOURCE_KEYS: Record<string, string[]> = {
  "AWS::Serverless::Function": ["Queue", "Topic", "EventBusName"],
  "AWS::Serverless::StateMachine": ["EventBusName"],
  "AWS::Events::Rule": ["EventBusName"],
  "AWS::Lambda::EventSourceMapping": ["EventSourceArn"],
  "AWS::Pipes::Pipe": ["Source"],
  "AWS::SNS::Subscription": ["TopicArn"],
};

interface Fed {
  name: string;
  semantics: SemanticsOf<"message-bus">;
  physicalName?: string;
}

export function channelSummaries(stack: Stack, declare: Declare): BehavioralSummary[] {
  const declared = stack.resources.flatMap((resource) => {
    const { id, type, properties } = resource;
    const system = CHANNEL_SYSTEMS.get(type);
    if (!system) return [];
    const physicalName = properties.get("QueueName").text ?? properties.get("TopicName").text;
    const fifo = properties.get("FifoQueue").text ?? "false";
    const messageBus = {
      ...(physicalName && { physicalName }),
      ...(system === "aws_sqs" && { fifoQueue: fifo !== "false" }),
    };
    return declare(resource, {
      kind: "library",
      name: id,
      transport: system,
      semantics: channel(system, id),
      metadata: { messageBus },
    });
  });
  const subscriptions = subscriptionsOf(stack).map(({ owner, at, semantics, receiver, details }) => {
    const bus = stack.ofType("AWS::Events::EventBus").find(({ id }) => semantics.channel?.startsWith(`${id}#`));
    const physicalName = bus?.properties.get("Name").text;
    return declare(owner, {
      kind: "consumer",
      name: `${(receiver ?? owner).id} on ${semantics.channel ?? semantics.messageBus}`,
      at,
      transport: semantics.messageBus,
      semantics,
      ...(receiver && { deployableUnit: { deploymentTarget: "lambda", instanceName: receiver.id } }),
      metadata: { messageBus: { ...details, ...(physicalName && { physicalName }) } },
    });
  });
  const feeds = stack.resources.flatMap((resource) =>
    fedBy(resource, stack).map(({ name, semantics, physicalName }) =>
      declare(resource, {
        kind: "client",
        name: `${resource.id} to ${name}`,
        transport: semantics.messageBus,
        semantics,
        metadata: { messageBus: { wiring: resource.type, ...(physicalName && { physicalName }) } },
      }),
    ),
  );
  return [...declared, ...subscriptions, ...feeds];
}

/**
 * Redrives, destinations, rule targets, notifications, alarms, integrations and more can all send, and AWS adds to
 * the list. So any mention of a channel counts as a send, except those known to be none.
 */
function fedBy(resource: Resource, stack: Stack): Fed[] {
  const { type, properties, exported } = resource;
  const admitsNobody =
    /Policy$|_policy$/.test(type) &&
    /Deny/.test(JSON.stringify(properties.value) ?? "") &&
    !/Allow/.test(JSON.stringify(properties.value));
  if (isOutsideIdentity(resource)) return stack.references(JSON.stringify(properties.value)).flatMap(channelOf);
  if (PASSIVE_TYPES.test(type) || admitsNobody) return [];
  // A source that is chosen at deploy time gives no subscription, so its channels must not look idle.
  const isPassive = (key: string, { text }: DocumentNode): boolean =>
    PASSIVE_KEYS.test(key.replaceAll("_", "").toLowerCase()) ||
    (SOURCE_KEYS[type]?.includes(key) === true && !text?.startsWith("{}"));
  const mentions = (node: DocumentNode): Fed[] => {
    const active = node.entries().filter(([key, child]) => !isPassive(key, child));
    const children = node.isList ? node.items() : active.map(([, child]) => child);
    const referred = stack.references(node.text).flatMap(channelOf);
    return [...(referred.length > 0 ? referred : spelledOut(node, stack)), ...children.flatMap(mentions)];
  };
  const all = [...mentions(properties), ...(exported ? channelOf(resource) : [])];
  return [...new Map(all.map((fed) => [JSON.stringify(fed), fed])).values()];
}

function channelOf({ id, type, properties }: Resource): Fed[] {
  const system = CHANNEL_SYSTEMS.get(type);
  if (system) return [{ name: id, semantics: channel(system, id) }];
  if (type !== "AWS::Events::EventBus") return [];
  return [{ name: id, semantics: channel("eventbridge", `${id}#*`), physicalName: properties.get("Name").text }];
}

/** An ARN is often written out, since a reference would make two resources depend on each other. */
function spelledOut(node: DocumentNode, stack: Stack): Fed[] {
  const integrated = /^arn:.*:apigateway:.*:sqs:path\/.*\/([^/]+)$/.exec(node.text ?? "")?.[1];
  if (integrated) return stack.named(integrated).flatMap(channelOf);
  const service = /^arn:[^:]*(?:::\w+\})?:(sqs|sns):[^*]+$/.exec(node.text ?? "")?.[1];
  const name = service && nameOf(node, stack);
  return name ? [{ name, semantics: channel(service === "sqs" ? "aws_sqs" : "aws.sns", name) }] : [];
}

/**
 * A user's policy shows what something outside AWS sends to. So does a role for API Gateway, Step Functions or the
 * like, when their definition is another file.
 */
function isOutsideIdentity({ type, properties }: Resource): boolean {
  if (type !== "AWS::IAM::Role") return /^(AWS::IAM::User(Policy)?|aws_iam_user_policy)$/.test(type);
  return /(?<!lambda)\.amazonaws\.com/.test(JSON.stringify(properties.get("AssumeRolePolicyDocument").value) ?? "");
}
