import { eventRows, registerHandlers } from "@suss/aws-functions";
import { invoke, serviceRows } from "@suss/aws-sdk";
import { definePack, type PatternPack } from "@suss/extractor";
import { CALLBACK_ROWS } from "./callbacks.js";
import { MIDDY_ROWS } from "./middy.js";
import { NODE } from "./runtime.js";
import { SETTING_ROWS } from "./settings.js";

const pack: PatternPack = definePack({
  name: "aws-lambda",
  language: "typescript",
  start: (sources, context) => registerHandlers(sources, NODE, context),
  rows: [
    ...eventRows,
    ...CALLBACK_ROWS,
    ...serviceRows({ module: "@aws-sdk/client-lambda", client: "Lambda", operations: { invoke } }),
    ...MIDDY_ROWS,
    ...SETTING_ROWS,
  ],
});

export default pack;
