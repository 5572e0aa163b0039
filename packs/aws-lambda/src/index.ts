import { eachResource, payloadShape, serviceRows } from "@suss/aws-sdk";
import { definePack, type PackContext, type PatternPack, type Value } from "@suss/extractor";
import { EVENT_ROWS } from "./events.js";
import { registerHandlers } from "./handlers.js";
import { MIDDY_ROWS } from "./middy.js";
import { SETTING_ROWS } from "./settings.js";

const pack: PatternPack = definePack({
  name: "aws-lambda",
  language: "typescript",
  start: registerHandlers,
  rows: [
    ...EVENT_ROWS,
    ...serviceRows({ module: "@aws-sdk/client-lambda", client: "Lambda", operations: { invoke } }),
    ...MIDDY_ROWS,
    ...SETTING_ROWS,
  ],
});

export default pack;

function invoke(input: Value | undefined, context: PackContext): void {
  eachResource(context.field(input, "FunctionName"), context, (instanceName) =>
    context.effect(
      { transport: "aws-sdk", semantics: { name: "unit-invocation", deploymentTarget: "lambda", instanceName } },
      { class: "unit-invoke", payload: payloadShape(context.field(input, "Payload"), context) },
    ),
  );
}
