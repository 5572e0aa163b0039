import { batchOf, eachResource, type Operations, recordSend, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";

const MODULE = "@aws-sdk/client-sns";

/** By their names in the SDK for JavaScript. */
export const operations: Operations = { publish, publishBatch: publish };

const pack: PatternPack = definePack({
  name: "aws-sns",
  language: "typescript",
  sites: { pattern: /Publish(?:Batch)?Command\(|\.publish\(/ },
  rows: serviceRows({ module: MODULE, client: "SNS", operations }),
});

export default pack;

function publish(input: Value | undefined, context: PackContext, name: string): void {
  if (context.field(input, "PhoneNumber")) return;
  eachResource(context.field(input, "TopicArn") ?? context.field(input, "TargetArn"), context, (channel) => {
    for (const message of name === "publish"
      ? [input]
      : batchOf(context.field(input, "PublishBatchRequestEntries"), context)) {
      // A structured message holds a body for each protocol.
      const body = context.field(message, "MessageStructure") ? undefined : context.field(message, "Message");
      recordSend({ messageBus: "aws.sns", channel, body }, context);
    }
  });
}
