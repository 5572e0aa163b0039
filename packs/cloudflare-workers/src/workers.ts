import { type Worker, workersOf } from "@suss/contract-wrangler";
import { parseContract, UserError } from "@suss/documents";
import { DocumentNode, type PackContext, type Value } from "@suss/extractor";
import { declareBindings, declareOptional } from "./bindings.js";
import { type Entrypoint, entrypointsOf } from "./entrypoints.js";
import { scopeOf } from "./scope.js";

export function registerWorkers(sources: readonly string[], context: PackContext): void {
  const configs = context.filesUnder(".").filter((file) => /(^|\/)wrangler\.(toml|jsonc?)$/.test(file));
  for (const worker of configs.flatMap((file) => workersIn(file, context))) {
    if (!worker.entry || !sources.includes(worker.entry)) continue;
    declareBindings(worker, context);
    register(worker, worker.entry, context);
  }
}

/** What is wrong with a configuration is left to its reader to report. */
function workersIn(file: string, context: PackContext): Worker[] {
  try {
    return workersOf(DocumentNode.of(parseContract(context.readText(file) ?? "", file), file));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

function register(worker: Worker, entry: string, context: PackContext): void {
  const { name, consumers } = worker;
  const codeScope = scopeOf(worker, entry, context);
  const source = (codeScope.loads ?? []).map(({ file }) => context.readText(file)).join("\n");
  declareOptional(source, context);
  const deployableUnit = { deploymentTarget: "worker", instanceName: name } as const;
  const common = { deployableUnit, metadata: { codeScope } };
  const invoked = { transport: "cloudflare", semantics: { name: "unit-invocation", ...deployableUnit } } as const;
  const entrypoints = entrypointsOf(context.module(entry), source, context);
  const takesQueue = (one: Entrypoint): boolean => one.isDefault && one.name === "queue";

  for (const { fn, roles, call } of entrypoints.filter((one) => !takesQueue(one))) {
    const run = (): Value => call(context.role("request"));
    context.unit({ ...common, kind: "worker", fn, binding: invoked, roles: ["request", ...roles], run });
  }
  const queues = consumers.flatMap((consumer) => consumer.get("queue").texts());
  for (const { fn, roles, call } of entrypoints.filter(takesQueue)) {
    for (const channel of queues) {
      const binding = {
        transport: "cloudflare",
        semantics: { name: "message-bus", messageBus: "cloudflare-queues", channel },
      } as const;
      const batch = (): Value => {
        const message = context.record([["body", context.receive(binding)]], true);
        return context.record(
          Object.entries({ queue: context.literal(channel), messages: context.list([message]) }),
          true,
        );
      };
      context.unit({ ...common, kind: "consumer", fn, binding, roles: ["batch", ...roles], run: () => call(batch()) });
    }
  }
  // The export is an application of some framework, whose routes are units of their own.
  if (!entrypoints.some((one) => one.isDefault && !takesQueue(one)))
    context.declare({
      ...common,
      kind: "worker",
      name,
      binding: invoked,
      place: { file: entry, range: { start: 1, end: 1 } },
    });
}
