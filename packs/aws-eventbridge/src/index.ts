import { batchOf, recordSend, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";

const MODULE = "@aws-sdk/client-eventbridge";

const pack: PatternPack = definePack({
  name: "aws-eventbridge",
  language: "typescript",
  sites: { pattern: /PutEventsCommand\(|\.putEvents\(/ },
  rows: serviceRows({ module: MODULE, client: "EventBridge", operations: { putEvents } }),
});

export default pack;

function putEvents(input: Value | undefined, context: PackContext): void {
  for (const entry of batchOf(context.field(input, "Entries"), context)) {
    const named = context.field(entry, "EventBusName");
    const bus = named || (entry && context.isOpen(entry)) ? (context.resourceName(named) ?? "{}") : "default";
    const type = context.resourceName(context.field(entry, "DetailType"));
    const routingKey = context.string(context.field(entry, "Source"));
    recordSend(
      {
        messageBus: "eventbridge",
        channel: type && `${bus}#${type}`,
        body: context.field(entry, "Detail"),
        routingKey,
      },
      context,
    );
  }
}
