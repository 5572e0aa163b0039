// The resources that have no counterpart in the CloudFormation reader.
import { posix } from "node:path";
import type { BehavioralSummary, Metadata } from "@suss/behavioral-ir";
import { type Resource, Stack } from "@suss/contract-cloudformation";
import type { DocumentNode } from "@suss/extractor";
import { json } from "./aws.js";
import { declare } from "./declare.js";

/** A store's system, and the attribute that names its container. A whole server has none, and pairs with nothing. */
const STORES = new Map<string, [string | null, string?]>([
  ["google_storage_bucket", ["gcs", "name"]],
  ["google_bigquery_table", ["gcp.bigquery", "table_id"]],
  ["google_bigtable_table", ["gcp.bigtable", "name"]],
  ["google_spanner_database", ["gcp.spanner"]],
  ["google_firestore_database", ["gcp.firestore"]],
  ["google_redis_instance", ["redis"]],
  ["google_sql_database_instance", [null]],
  ["aws_elasticache_cluster", ["redis"]],
  ["aws_elasticache_replication_group", ["redis"]],
  ["aws_db_instance", [null]],
  ["aws_rds_cluster", [null]],
]);
const RUNTIMES = /^google_(cloud_run(_v2)?_(service|job)|cloudfunctions2?_function)$/;
const PROVIDED = [
  "PORT",
  "K_SERVICE",
  "K_REVISION",
  "K_CONFIGURATION",
  "FUNCTION_TARGET",
  "CLOUD_RUN_JOB",
  "CLOUD_RUN_EXECUTION",
  "CLOUD_RUN_TASK_INDEX",
  "CLOUD_RUN_TASK_COUNT",
  "NODE_ENV",
];

export function serviceSummaries(resources: Resource[], scopes: Record<string, unknown>): BehavioralSummary[] {
  const stack = new Stack(resources);
  return resources.flatMap((resource) => [
    ...store(resource),
    ...pubSub(resource, stack),
    ...runtime(resource, scopes[resource.id]),
  ]);
}

function store(resource: Resource): BehavioralSummary[] {
  const [storageSystem, nameKey] = STORES.get(resource.type) ?? [];
  if (storageSystem === undefined) return [];
  const physicalTable = nameKey && resource.properties.get(nameKey).text;
  const fields = json(resource.properties.get("schema"))
    .items()
    .flatMap((field) =>
      field
        .get("name")
        .texts()
        .map((name) => ({ name, type: field.get("type").text })),
    );
  const storageContract: Metadata["storageContract"] = {
    ...(fields.length > 0 ? { fieldSet: "exhaustive", fields } : { fieldSet: "none" }),
    ...(physicalTable && { physicalTable }),
  };
  const container = nameKey ? resource.id : null;
  return [
    declare(
      resource,
      "library",
      { name: "storage", storageSystem, scope: "default", container, accessPath: null },
      { storageContract },
    ),
  ];
}

/** No pack reads Pub/Sub's clients, so `wiring` keeps these from being called idle. */
function pubSub(resource: Resource, stack: Stack): BehavioralSummary[] {
  const { type, id, properties } = resource;
  const on = (channel: string | undefined) =>
    ({ name: "message-bus", messageBus: "gcp_pubsub", channel: channel || null }) as const;
  if (type === "google_pubsub_topic")
    return [
      declare(resource, "library", on(id), { messageBus: { wiring: type, physicalName: properties.get("name").text } }),
    ];
  if (type !== "google_pubsub_subscription") return [];
  return [
    declare(resource, "consumer", on(stack.target(properties.get("topic"))?.id ?? properties.get("topic").text), {
      messageBus: { wiring: type },
    }),
  ];
}

function runtime(resource: Resource, scope: unknown): BehavioralSummary[] {
  if (!RUNTIMES.test(resource.type)) return [];
  const names = variablesIn(resource.properties);
  const runtimeContract: Metadata["runtimeContract"] = {
    envVars: [...new Set([...names.filter((name) => !name.includes("{")), ...PROVIDED])],
    envVarSources: Object.fromEntries(PROVIDED.map((name) => [name, "platform"])),
    ...(names.some((name) => name.includes("{")) && { unlisted: "any" }),
  };
  const codeScope: Metadata["codeScope"] =
    typeof scope === "string" ? { kind: "codeUri", path: posix.join(scope, ".") } : { kind: "unknown" };
  return [
    declare(
      resource,
      "library",
      { name: "runtime-config", deploymentTarget: "container", instanceName: resource.id },
      { runtimeContract, codeScope },
    ),
  ];
}

/** Each product, and each version of one, nests its variables at another depth. */
function variablesIn(node: DocumentNode): string[] {
  return node
    .items()
    .flatMap((item) => item.entries())
    .flatMap(([key, child]) => {
      if (key === "build_config") return [];
      if (key === "environment_variables") return child.text ?? child.entries().map(([name]) => name);
      if (key !== "env" && key !== "secret_environment_variables") return variablesIn(child);
      return child.items().map((one) => one.get(key === "env" ? "name" : "key").text ?? "{}");
    });
}
