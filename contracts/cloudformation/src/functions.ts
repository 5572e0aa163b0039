import type { Metadata, SemanticsOf } from "@suss/behavioral-ir";
import { codeScopeOf, FUNCTION_TYPES } from "./code.js";
import { routesOf } from "./routes.js";
import type { Stack } from "./stack.js";
import { subscriptionsOf } from "./subscriptions.js";

/** A Lambda function, for the pack that reads its handler. */
export interface DeployedFunction {
  name: string;
  /** The file that declares it. */
  manifest: string;
  code: NonNullable<Metadata["codeScope"]>;
  /** Empty when the manifest does not say. */
  runtime: string;
  variables: string[];
  /** Code from outside its package runs with it. */
  hasLayers: boolean;
  /** `payload` is the version of API Gateway's event and response format. */
  routes: { method: string; path: string; payload: 1 | 2 }[];
  /** Those whose messages it is given as they were sent. */
  channels: SemanticsOf<"message-bus">[];
}

export function deployedFunctions(stack: Stack): DeployedFunction[] {
  const [routes, subscriptions] = [routesOf(stack), subscriptionsOf(stack)];
  return stack.ofType(...FUNCTION_TYPES).map((fn) => ({
    name: fn.id,
    manifest: fn.at.file,
    code: codeScopeOf(fn),
    runtime: fn.properties.get("Runtime").text ?? "",
    variables: fn.properties
      .get("Environment", "Variables")
      .entries()
      .map(([name]) => name),
    hasLayers: fn.properties.get("Layers").items().length > 0,
    routes: routes
      .filter(({ handler }) => handler === fn)
      .map(({ method, path, payload = 1 }) => ({ method, path, payload })),
    channels: subscriptions
      .filter(({ receiver, isRewritten }) => receiver === fn && !isRewritten)
      .map(({ semantics }) => semantics),
  }));
}
