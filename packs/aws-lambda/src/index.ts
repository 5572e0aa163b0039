import { payloadShape, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";
import { EVENT_ROWS } from "./events.js";
import { registerHandlers } from "./handlers.js";

const pack: PatternPack = definePack({
  name: "aws-lambda",
  language: "typescript",
  start: registerHandlers,
  rows: [
    ...EVENT_ROWS,
    ...serviceRows({ module: "@aws-sdk/client-lambda", client: "Lambda", operations: { invoke } }),
    // Each step of a middy chain gives back the handler that it wraps.
    { type: "call", on: "@middy/core**.{use,before,after,onError}", run: ({ receiver }) => receiver },
  ],
});

export default pack;

function invoke(input: Value | undefined, context: PackContext): void {
  const instanceName = context.resourceName(context.field(input, "FunctionName"));
  context.effect(
    { transport: "aws-sdk", semantics: { name: "unit-invocation", deploymentTarget: "lambda", instanceName } },
    { class: "unit-invoke", payload: payloadShape(context.field(input, "Payload"), context) },
  );
}
