import type { DocumentNode } from "@suss/extractor";

/** An event of `serverless.yml` as SAM spells it. Undefined for a kind that is not read. */
export function samEvent(type: string, event: DocumentNode): { Type: string; Properties: object } | undefined {
  const Enabled = event.get("enabled").value;
  switch (type) {
    case "http":
    case "httpApi":
      return { Type: type === "http" ? "Api" : "HttpApi", Properties: route(event) };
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
      return { Type: "EventBridgeRule", Properties: { EventBusName, Pattern, DeadLetter, Enabled } };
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
