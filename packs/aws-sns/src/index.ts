import { batchOf, recordSend, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";

const MODULE = "@aws-sdk/client-sns";

const pack: PatternPack = definePack({
  name: "aws-sns",
  language: "typescript",
  sites: { pattern: /Publish(?:Batch)?Command\(|\.publish\(/ },
  rows: serviceRows({ module: MODULE, client: "SNS", operations: { publish, publishBatch: publish } }),
});

export default pack;

function publish(input: Value | undefined, context: PackContext, name: string): void {
  if (context.field(input, "PhoneNumber")) return;
  const channel = context.resourceName(context.field(input, "TopicArn") ?? context.field(input, "TargetArn"));
  for (const message of name === "publish"
    ? [input]
    : batchOf(context.field(input, "PublishBatchRequestEntries"), context)) {
    recordSend({ messageBus: "aws.sns", channel, body: context.field(message, "Message") }, context);
  }
}
