import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const MessageBusSchema = z.object({
  name: z.literal("message-bus"),
  messageBus: z.enum([
    "aws_sqs",
    "aws.sns",
    "s3",
    "eventbridge",
    "aws_kinesis",
    "aws_firehose",
    "gcp_pubsub",
    "bullmq",
    "kafka",
    "nats",
    "cloudflare-queues",
    "cloudflare-cron",
    "cloudflare-tail",
  ]),
  channel: stated,
});

/** A channel is `[bus#]subject`. The key holds the subject alone, since one side often leaves the bus out. */
export const messageBus: Variant<z.infer<typeof MessageBusSchema>> = {
  key: ({ messageBus, channel }) => (channel ? `bus:${messageBus} ${channel.slice(channel.indexOf("#") + 1)}` : null),
};
