import { finish } from "@suss/aws-functions";
import type { Call, PackContext, Row, Value } from "@suss/extractor";

export const CALLBACK_ROWS: Row[] = [
  { type: "call", on: "<context>.succeed", run: ({ args: [result] }, context) => finish(undefined, result, context) },
  { type: "call", on: "<context>.done", run: ({ args: [error, result] }, context) => finish(error, result, context) },
  { type: "call", on: "@aws-lambda-powertools/batch.processPartialResponse{,Sync}", run: processBatch },
];

/** The processor catches what the record's handler throws, and reports the record as failed. */
function processBatch({ args: [event, handler] }: Call, context: PackContext): Value | undefined {
  if (!event || !handler) return undefined;
  context.each(context.get(event, "Records"), (record) => {
    const run = (): Value => context.awaited(context.call(handler, { args: [record, context.unknown()] }));
    context.intercept(run, () => undefined);
  });
  return context.unknown();
}
