import { z } from "zod";
import { stated, type Variant } from "./variant.js";

export const MessageBusSchema = z.object({
  name: z.literal("message-bus"),
  /** Such as `aws_sqs`, `eventbridge` or `kafka`. A pack may name any other. */
  messageBus: z.string().min(1),
  channel: stated,
});

/** A channel is `[bus#]subject`. The key holds the subject alone, since one side often leaves the bus out. */
export const messageBus: Variant<z.infer<typeof MessageBusSchema>> = {
  key: ({ messageBus, channel }) => (channel ? `bus:${messageBus} ${channel.slice(channel.indexOf("#") + 1)}` : null),
};
