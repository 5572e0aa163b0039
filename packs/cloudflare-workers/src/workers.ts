import { type Worker, workersOf } from "@suss/contract-wrangler";
import { parseContract, UserError } from "@suss/documents";
import { DocumentNode, deployedScope, type PackContext, type Value } from "@suss/extractor";
import { declareBindings } from "./bindings.js";

const HANDLERS = ["fetch", "scheduled", "email", "tail"];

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

function register({ name, at, vars, secrets, bindings, consumers }: Worker, entry: string, context: PackContext): void {
  const exported = context.get(context.module(entry), "default");
  const variables = [...vars, ...secrets, ...bindings.map((binding) => binding.name)];
  // A variable may hold the name of a binding, for code that picks one at run time.
  const settings = JSON.stringify(
    at
      .get("vars")
      .entries()
      .map(([, { value }]) => value),
  );
  const readBy = (_: string, variable: string): boolean => settings.includes(variable);
  const deployableUnit = { deploymentTarget: "worker", instanceName: name } as const;
  const common = {
    deployableUnit,
    metadata: { codeScope: deployedScope({ entry, manifest: at.file, variables, readBy }, context) },
  };
  const invoked = { transport: "cloudflare", semantics: { name: "unit-invocation", ...deployableUnit } } as const;
  const methods = (names: string[]): Value[] =>
    names.flatMap((method) => context.field(exported, method) ?? []).filter(({ kind }) => kind === "function");
  const call = (fn: Value, first: Value): Value =>
    context.call(fn, { receiver: exported, args: [first, context.role("env"), context.role("context")] });

  for (const fn of methods(HANDLERS)) {
    context.unit({
      ...common,
      kind: "worker",
      fn,
      binding: invoked,
      roles: ["request", "env", "context"],
      run: () => call(fn, context.role("request")),
    });
  }
  const queues = consumers.flatMap((consumer) => consumer.get("queue").texts());
  for (const fn of methods(["queue"])) {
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
      context.unit({
        ...common,
        kind: "consumer",
        fn,
        binding,
        roles: ["batch", "env", "context"],
        run: () => call(fn, batch()),
      });
    }
  }
  // The export is an application of some framework, whose routes are units of their own.
  if (methods(HANDLERS).length === 0)
    context.declare({
      ...common,
      kind: "worker",
      name,
      binding: invoked,
      place: { file: entry, range: { start: 1, end: 1 } },
    });
}
