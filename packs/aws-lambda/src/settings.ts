import type { Call, PackContext, Row } from "@suss/extractor";

/** Options that the library fills in from Lambda's own variables, or from a default, when they are undefined. */
export const SETTING_ROWS: Row[] = [
  optional("@aws-sdk/client-**.*", "region", "endpoint"),
  optional("aws-sdk.{*,config.update,DynamoDB.DocumentClient}", "region", "endpoint"),
  optional("aws-sdk/clients/**", "region", "endpoint"),
  optional(
    "@aws-lambda-powertools/{logger.Logger,tracer.Tracer,metrics.Metrics}",
    "logLevel",
    "serviceName",
    "namespace",
  ),
];

function optional(on: string, ...options: string[]): Row {
  const run = ({ args: [given] }: Call, context: PackContext): undefined => {
    for (const option of options) {
      const variable = /^\{(\w+)\}$/.exec(context.resourceName(context.field(given, option)) ?? "")?.[1];
      if (variable) context.environment(context.literal(variable), context.unknown());
    }
  };
  return { type: "call", on, run };
}
