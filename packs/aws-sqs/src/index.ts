import { batchOf, eachResource, type Operations, recordSend, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";

const MODULE = "@aws-sdk/client-sqs";

/** By their names in the SDK for JavaScript. */
export const operations: Operations = { sendMessage: send, sendMessageBatch: send, receiveMessage: receive };

const pack: PatternPack = definePack({
  name: "aws-sqs",
  language: "typescript",
  sites: { pattern: /(?:Send|Receive)Message(?:Batch)?Command\(|\.sendMessage(?:Batch)?\(/ },
  rows: serviceRows({ module: MODULE, client: "SQS", operations }),
});

export default pack;

function send(input: Value | undefined, context: PackContext, name: string): void {
  eachResource(context.field(input, "QueueUrl"), context, (channel) => {
    for (const message of name === "sendMessage" ? [input] : batchOf(context.field(input, "Entries"), context)) {
      recordSend({ messageBus: "aws_sqs", channel, body: context.field(message, "MessageBody") }, context);
    }
  });
}

function receive(input: Value | undefined, context: PackContext): void {
  const channel = context.resourceName(context.field(input, "QueueUrl"));
  context.effect(
    { transport: "aws_sqs", semantics: { name: "message-bus", messageBus: "aws_sqs", channel } },
    { class: "message-receive" },
  );
}
