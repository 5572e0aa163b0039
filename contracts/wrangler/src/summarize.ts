import { posix } from "node:path";
import type { BehavioralSummary, BoundaryBinding, Metadata } from "@suss/behavioral-ir";
import { type DocumentNode, declaredSummary } from "@suss/extractor";
import type { Worker } from "./workers.js";

const STORES = new Map([
  ["kv_namespaces", "cloudflare-kv"],
  ["r2_buckets", "cloudflare-r2"],
  ["d1_databases", "cloudflare-d1"],
]);

/** `secrets` may be set on any of the Workers, and need not be read. */
export function summarizeWorkers(workers: Worker[], secrets: string[]): BehavioralSummary[] {
  const all = workers.flatMap((worker) => [runtimeOf(worker, secrets), ...storesOf(worker), ...queuesOf(worker)]);
  // Environments repeat the bindings of a store or queue, which is still one boundary.
  const keyOf = ({ identity }: BehavioralSummary): string => JSON.stringify(identity);
  return all.filter((summary, index) => all.findIndex((other) => keyOf(other) === keyOf(summary)) === index);
}

function runtimeOf(worker: Worker, secrets: string[]): BehavioralSummary {
  const { name, at, entry, vars, bindings } = worker;
  const listed = [...vars, ...worker.secrets, ...bindings.map((binding) => binding.name)];
  // Declaring these has an effect of its own, whether or not code reads them.
  const implied = bindings
    .filter(({ section }) => ["assets", "durable_objects", "workflows"].includes(section))
    .map((binding) => binding.name);
  const optional = [
    ...implied,
    ...[...secrets, ...worker.built].filter((secret) => !listed.includes(secret)),
    "NODE_ENV",
  ];
  const envVars = [...new Set([...listed, ...optional])];
  const queues = bindings.flatMap((binding) =>
    binding.at
      .get("queue")
      .texts()
      .map((logicalId) => [binding.name, { kind: "ref", logicalId }] as const),
  );
  const runtimeContract: Metadata["runtimeContract"] = {
    envVars,
    envVarSources: Object.fromEntries(envVars.map((key) => [key, optional.includes(key) ? "platform" : "template"])),
    envVarValues: Object.fromEntries(
      vars.flatMap((key) =>
        at
          .get("vars", key)
          .texts()
          .map((value) => [key, value]),
      ),
    ),
    envVarTargets: Object.fromEntries(queues),
    ...(worker.secrets.length === 0 && { unlisted: "secrets" }),
    ...(at.get("keep_vars").value === true && { unlisted: "any" }),
  };
  const codeScope: Metadata["codeScope"] = entry
    ? { kind: "codeUri", path: posix.dirname(at.file), entry }
    : { kind: "unknown" };
  const semantics = { name: "runtime-config", deploymentTarget: "worker", instanceName: name } as const;
  return declare("library", name, at, semantics, { runtimeContract, codeScope }, worker);
}

function storesOf({ bindings }: Worker): BehavioralSummary[] {
  return bindings.flatMap(({ name, section, at }) => {
    const storageSystem = STORES.get(section);
    if (!storageSystem) return [];
    const semantics = { name: "storage", storageSystem, scope: "default", container: name, accessPath: null } as const;
    return declare("library", name, at, semantics, { storageContract: { fieldSet: "none" } });
  });
}

function queuesOf(worker: Worker): BehavioralSummary[] {
  const on = (channel: string) => ({ name: "message-bus", messageBus: "cloudflare-queues", channel }) as const;
  const producers = worker.bindings.filter(({ section }) => section === "queues");
  return [
    ...producers.flatMap(({ at }) =>
      at
        .get("queue")
        .texts()
        .map((queue) => declare("library", queue, at, on(queue), {})),
    ),
    ...worker.consumers.flatMap((at) => [
      ...at
        .get("queue")
        .texts()
        .map((queue) => declare("consumer", `${worker.name} on ${queue}`, at, on(queue), {}, worker)),
      ...at
        .get("dead_letter_queue")
        .texts()
        .map((queue) =>
          declare("client", `dead letters to ${queue}`, at, on(queue), { messageBus: { wiring: "dead_letter_queue" } }),
        ),
    ]),
  ];
}

function declare(
  kind: string,
  name: string,
  at: DocumentNode,
  semantics: BoundaryBinding["semantics"],
  metadata: Metadata,
  worker?: Worker,
): BehavioralSummary {
  return declaredSummary({
    kind,
    name,
    file: `wrangler:${at.file}`,
    range: at.lines,
    binding: { transport: "cloudflare", semantics, recognition: "wrangler" },
    ...(worker && { deployableUnit: { deploymentTarget: "worker", instanceName: worker.name } }),
    metadata,
  });
}
