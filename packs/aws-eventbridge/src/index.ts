import { batchOf, eachResource, type Operations, recordSend, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";

const MODULE = "@aws-sdk/client-eventbridge";

/** By their names in the SDK for JavaScript. */
export const operations: Operations = { putEvents };

const pack: PatternPack = definePack({
  name: "aws-eventbridge",
  language: "typescript",
  sites: { pattern: /PutEventsCommand\(|\.putEvents\(/ },
  rows: serviceRows({ module: MODULE, client: "EventBridge", operations }),
});

export default pack;

function putEvents(input: Value | undefined, context: PackContext): void {
  for (const entry of batchOf(context.field(input, "Entries"), context)) {
    const named = context.field(entry, "EventBusName");
    const bus = named || (entry && context.isOpen(entry)) ? (context.resourceName(named) ?? "{}") : "default";
    eachResource(context.field(entry, "DetailType"), context, (type) => {
      const routingKey = context.string(context.field(entry, "Source"));
      const body = context.field(entry, "Detail");
      recordSend({ messageBus: "eventbridge", channel: type && `${bus}#${type}`, body, routingKey }, context);
    });
  }
}
