import type { BehavioralSummary } from "@suss/behavioral-ir";
import { gatewaySummaries } from "@suss/contract-aws-apigateway";
import { readOperations } from "@suss/contract-openapi";
import type { ContractContext } from "@suss/extractor";
import { channelSummaries } from "./channels.js";
import { definitionOf, routesOf } from "./routes.js";
import { routingSummaries } from "./routing.js";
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
  const routes = routesOf(stack);
  const definitions = stack.resources.filter((api) => definitionOf(api).isMap);
  const operations = await Promise.all(definitions.map((api) => readOperations(definitionOf(api), context, api.label)));
  return [
    ...runtimeSummaries(stack, declare, Object(context.options.codeScope)),
    ...gatewaySummaries(routes),
    // Most inline definitions only wire a route, and the gateway itself answers for one that has no function.
    ...operations.flat().filter((operation) => operation.transitions.length > 0 && isProxied(operation, routes)),
    ...channelSummaries(stack, declare),
    ...storeSummaries(stack, declare),
    ...routingSummaries(stack, context.source),
  ];
}

function isProxied({ identity }: BehavioralSummary, routes: ReturnType<typeof routesOf>): boolean {
  const semantics = identity.boundaryBinding?.semantics;
  return (
    semantics?.name === "rest" &&
    routes.some(({ method, path, handler }) => handler && method === semantics.method && path === semantics.path)
  );
}
