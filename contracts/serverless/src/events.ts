import type { DocumentNode } from "@suss/extractor";

/** An event of `serverless.yml` as SAM spells it. Undefined for a kind that is not read. */
export function samEvent(
  type: string,
  event: DocumentNode,
  provider: DocumentNode,
): { Type: string; Properties: object } | undefined {
  const Enabled = event.get("enabled").value;
  switch (type) {
    case "http": {
      const isMapped = /^(lambda|aws)$/i.test(event.get("integration").text ?? "") || event.get("async").value === true;
      return { Type: "Api", Properties: { ...route(event), Integration: isMapped ? "AWS" : undefined } };
    }
    case "httpApi":
      return {
        Type: "HttpApi",
        Properties: { ...route(event), PayloadFormatVersion: provider.get("httpApi", "payload").text },
      };
    case "sqs":
      return { Type: "SQS", Properties: { Queue: event.text ?? event.get("arn").text, Enabled } };
    case "sns": {
      const Topic = event.text ?? event.get("arn").text ?? event.get("topicName").text;
      return { Type: "SNS", Properties: { Topic, RedrivePolicy: event.get("redrivePolicy").value } };
    }
    case "schedule":
      return { Type: "Schedule", Properties: { Enabled } };
    case "eventBridge": {
      const [EventBusName, Pattern, DeadLetter] = ["eventBus", "pattern", "deadLetterQueueArn"].map(
        (key) => event.get(key).value,
      );
      const Input = ["input", "inputPath", "inputTransformer"].map((key) => event.get(key).value).find(Boolean);
      return { Type: "EventBridgeRule", Properties: { EventBusName, Pattern, DeadLetter, Input, Enabled } };
    }
    default:
      return undefined;
  }
}

function route(event: DocumentNode): object {
  const [method, path] = event.text?.split(/\s+/) ?? [event.get("method").text, event.get("path").text];
  return {
    Method: method,
    Path: path === undefined || path === "*" ? "$default" : `/${path.replace(/^\//, "")}`,
    Cors: event.get("cors").value,
    Auth: {
      Authorizer: event.get("authorizer").exists ? "authorizer" : undefined,
      ApiKeyRequired: event.get("private").value,
    },
    RequestModel: { ValidateBody: event.get("request", "schemas").exists },
  };
}

/** The ARN of each topic that the framework makes for an `sns` event, by the logical id that it gives the topic. */
export function impliedTopics(service: DocumentNode): Map<string, string> {
  const names = service
    .get("functions")
    .items()
    .flatMap((section) => section.entries())
    .flatMap(([, fn]) => fn.get("events").items())
    .map((event) => event.get("sns"))
    .flatMap((sns) => (sns.get("arn").exists ? [] : (sns.text ?? sns.get("topicName").text ?? [])))
    .filter((name) => /^[\w-]+$/.test(name));
  const idOf = (name: string): string => name.replace(/[_-]/g, "").replace(/^./, (first) => first.toUpperCase());
  return new Map(names.map((name) => [`SNSTopic${idOf(name)}`, `arn:aws:sns:{}:{}:${name}`]));
}
