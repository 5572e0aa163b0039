import type { BehavioralSummary } from "@suss/behavioral-ir";
import { gatewaySummaries } from "@suss/contract-aws-apigateway";
import { readOperations } from "@suss/contract-openapi";
import type { ContractContext } from "@suss/extractor";
import { channelSummaries } from "./channels.js";
import { definitionOf, routesOf } from "./routes.js";
import { runtimeSummaries } from "./runtimes.js";
import { declarer, type Stack } from "./stack.js";
import { storeSummaries } from "./stores.js";

/** Everything that a stack declares. `recognition` is the reader's name. */
export async function summarizeStack(
  stack: Stack,
  recognition: string,
  context: ContractContext,
): Promise<BehavioralSummary[]> {
  const declare = declarer(recognition);
  const definitions = stack.resources.filter((api) => definitionOf(api).isMap);
  const operations = await Promise.all(definitions.map((api) => readOperations(definitionOf(api), context, api.label)));
  return [
    ...runtimeSummaries(stack, declare, Object(context.options.codeScope)),
    ...gatewaySummaries(routesOf(stack)),
    // Most inline definitions only wire a route, and their empty `responses` promise nothing.
    ...operations.flat().filter(({ transitions }) => transitions.length > 0),
    ...channelSummaries(stack, declare),
    ...storeSummaries(stack, declare),
  ];
}
