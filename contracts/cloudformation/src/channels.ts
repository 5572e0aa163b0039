import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import type { Declare, Resource, Stack } from "./stack.js";
import { CHANNEL_SYSTEMS, channel, subscriptionsOf } from "./subscriptions.js";

/** Resources that name a channel without sending to it. */
const PASSIVE_TYPES =
  /::IAM::|_iam_|Permission$|_permission$|Dashboard$|_dashboard$|Connector$|::Stack$|::Application$/;
/** Properties that do, spelt in lower case with no underscores. */
const PASSIVE_KEYS =
  /^(environment|containerdefinitions|policies|dimensions|metrics|redriveallowpolicy|tags|description|name|queuename|eventsourcearn)$/;
/** Where a subscription names the channel that it takes from. */
const SOURCE_KEYS: Record<string, string[]> = {
  "AWS::Serverless::Function": ["Queue", "Topic", "EventBusName"],
  "AWS::Serverless::StateMachine": ["EventBusName"],
  "AWS::Events::Rule": ["EventBusName"],
  "AWS::Pipes::Pipe": ["Source"],
  "AWS::SNS::Subscription": ["TopicArn"],
};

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
    fedBy(resource, stack).flatMap(({ id, type }) => {
      const system = CHANNEL_SYSTEMS.get(type);
      if (!system && type !== "AWS::Events::EventBus") return [];
      const semantics = system ? channel(system, id) : channel("eventbridge", `${id}#*`);
      const metadata = { messageBus: { wiring: resource.type } };
      return declare(resource, {
        kind: "client",
        name: `${resource.id} to ${id}`,
        transport: semantics.messageBus,
        semantics,
        metadata,
      });
    }),
  );
  return [...declared, ...subscriptions, ...feeds];
}

/**
 * Redrives, destinations, rule targets, notifications, alarms, integrations and more can all send, and AWS adds to
 * the list. So any mention of a channel counts as a send, except those known to be none.
 */
function fedBy(resource: Resource, stack: Stack): Resource[] {
  const { type, properties, exported } = resource;
  const admitsNobody =
    /Policy$|_policy$/.test(type) &&
    /Deny/.test(JSON.stringify(properties.value) ?? "") &&
    !/Allow/.test(JSON.stringify(properties.value));
  if (isServiceRole(resource)) return stack.references(JSON.stringify(properties.value));
  if (PASSIVE_TYPES.test(type) || admitsNobody) return [];
  const mentions = (node: DocumentNode): Resource[] => {
    const active = node
      .entries()
      .filter(
        ([key]) => !PASSIVE_KEYS.test(key.replaceAll("_", "").toLowerCase()) && !SOURCE_KEYS[type]?.includes(key),
      );
    const children = node.isList ? node.items() : active.map(([, child]) => child);
    return [...stack.references(node.text), ...children.flatMap(mentions)];
  };
  return [...new Set([...mentions(properties), ...(exported ? [resource] : [])])];
}

/** A role for API Gateway, Step Functions or the like shows what they send to, when their definition is another file. */
function isServiceRole({ type, properties }: Resource): boolean {
  return (
    type === "AWS::IAM::Role" &&
    /(?<!lambda)\.amazonaws\.com/.test(JSON.stringify(properties.get("AssumeRolePolicyDocument").value) ?? "")
  );
}
