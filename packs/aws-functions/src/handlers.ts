import { posix } from "node:path";
import type { BoundaryBinding } from "@suss/behavioral-ir";
import type { DeployedFunction } from "@suss/contract-cloudformation";
import type { PackContext, Value } from "@suss/extractor";
import { runHandler, type Trigger } from "./events.js";
import { functionsOf } from "./manifests.js";
import type { LambdaRuntime } from "./runtime.js";
import { scopeOf } from "./scope.js";

type Binding = Omit<BoundaryBinding, "recognition">;

export function registerHandlers(sources: readonly string[], runtime: LambdaRuntime, context: PackContext): void {
  const byStem = new Map(sources.map((file) => [file.replace(runtime.extension, ""), file]));
  for (const deployed of functionsOf(context)) {
    const mayBeOurs = runtime.name.test(deployed.runtime) || /^(\{|$)/.test(deployed.runtime);
    const entry = mayBeOurs ? entryOf(deployed, byStem, runtime, context) : undefined;
    const handler = entry && context.get(context.module(entry), deployed.code.entryExport ?? "handler");
    if (entry && handler) register(deployed, entry, handler, runtime, context);
  }
}

/** A manifest may name what a build makes of the source. Terraform may name only a zip, which could hold any folder. */
function entryOf(
  { code: { entry, entryExport = "handler", path = "." }, manifest }: DeployedFunction,
  byStem: ReadonlyMap<string, string>,
  { extension, offers }: LambdaRuntime,
  context: PackContext,
): string | undefined {
  if (!entry) return undefined;
  const stemOf = (file: string): string => file.replace(extension, "");
  const stem = stemOf(entry);
  const built = /(^|\/)\.?(dist|build|out|lib)\//;
  const near = [
    stem,
    stem.replace(built, "$1src/"),
    stem.replace(built, "$1"),
    posix.join(path, "src", posix.relative(path, stem)),
  ];
  const found = near.map((one) => byStem.get(one)).find(Boolean);
  if (found || !manifest.endsWith(".tf")) return found;
  // The sources are one package's, so the other packages of the repository are asked too.
  const name = `/${posix.relative(path, stem)}`;
  const [only, ...others] = context
    .filesUnder(".")
    .filter((file) => file.includes(name.slice(1)) && file !== stemOf(file) && `/${stemOf(file)}`.endsWith(name))
    .filter((file) => offers(context.readText(file) ?? "", entryExport));
  return only && others.length === 0 ? byStem.get(stemOf(only)) : undefined;
}

function register(
  deployed: DeployedFunction,
  entry: string,
  handler: Value,
  runtime: LambdaRuntime,
  context: PackContext,
): void {
  const { name, routes, channels } = deployed;
  const deployableUnit = { deploymentTarget: "lambda", instanceName: name } as const;
  const metadata = { codeScope: scopeOf(deployed, entry, runtime, context) };
  const invoked: Binding = { transport: "aws-sdk", semantics: { name: "unit-invocation", ...deployableUnit } };
  if (!holdsFunction(handler, context) || runtime.isAdapter?.(handler, context)) {
    // An adapter around a web framework, whose routes are units of their own.
    context.declare({
      kind: "handler",
      name,
      binding: invoked,
      deployableUnit,
      metadata,
      place: { file: entry, range: { start: 1, end: 1 } },
    });
    return;
  }
  const triggers: Trigger[] = [
    ...routes.map((route): Trigger => {
      const { method, path } = route;
      return { route, binding: { transport: "http", semantics: { name: "rest", method, path } } };
    }),
    ...channels.map((semantics) => ({ binding: { transport: semantics.messageBus, semantics } })),
  ];
  for (const trigger of triggers.length > 0 ? triggers : [{ binding: invoked }]) {
    const { binding } = trigger;
    const kind = binding.semantics.name === "message-bus" ? "consumer" : "handler";
    context.unit({
      kind,
      fn: handler,
      binding,
      deployableUnit,
      metadata,
      roles: runtime.roles,
      run: () => runHandler(handler, trigger, runtime, context),
    });
  }
}

function holdsFunction(value: Value, context: PackContext): boolean {
  return value.kind === "function" || (context.madeBy(value)?.args.some((arg) => holdsFunction(arg, context)) ?? false);
}
