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
  routes: { method: string; path: string }[];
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
    routes: routes.filter(({ handler }) => handler === fn).map(({ method, path }) => ({ method, path })),
    channels: subscriptions.filter(({ receiver }) => receiver === fn).map(({ semantics }) => semantics),
  }));
}
