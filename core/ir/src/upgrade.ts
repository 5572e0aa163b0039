// Rewrites a summary of an earlier version, before validation. Anything malformed is left for the schema to report.
import { SCHEMA_VERSION } from "./schema/summary.js";

type Json = Record<string, unknown>;

const SYSTEM_NAMES = { postgres: "postgresql", dynamodb: "aws.dynamodb", sqs: "aws_sqs", sns: "aws.sns" };
const METRIC_WORDS = { spread: "histogram", point: "gauge", interval: "delta", sinceStart: "cumulative" };

/** Keyed by the version that a step leads to. Version 3 only widened a type. */
const STEPS: Record<number, (semantics: Json[], metadata: Json) => void> = {
  2(semantics) {
    for (const one of semantics) translate(one, ["method", "path", "typeName", "channel"], { "": null });
  },
  4(semantics, { storageContract }) {
    for (const one of semantics.filter(({ name }) => name === "storage-relational")) {
      Object.assign(one, { name: "storage", container: one.table || null, accessPath: null });
      delete one.table;
    }
    if (!isObject(storageContract) || !("columns" in storageContract)) return;
    Object.assign(storageContract, { fields: storageContract.columns, fieldSet: "exhaustive" });
    delete storageContract.columns;
  },
  5(semantics, { messageBus }) {
    for (const one of semantics) translate(one, ["storageSystem", "messageBus"], SYSTEM_NAMES);
    translate(messageBus, ["deliveredThrough"], SYSTEM_NAMES);
  },
  6(_semantics, { metricContract, metricReading }) {
    translate(metricContract, ["values", "accumulates"], METRIC_WORDS);
    translate(metricReading, ["comparesTo", "reducesTo"], METRIC_WORDS);
  },
};

export function upgradeSummary(stored: unknown): unknown {
  if (!isObject(stored)) return stored;
  const version = stored.schemaVersion ?? 1;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1 || version >= SCHEMA_VERSION)
    return stored;
  const summary = structuredClone(stored);
  const metadata = isObject(summary.metadata) ? summary.metadata : {};
  for (let next = version + 1; next <= SCHEMA_VERSION; next++) STEPS[next]?.(allSemantics(summary), metadata);
  return { ...summary, schemaVersion: SCHEMA_VERSION };
}

function allSemantics(summary: Json): Json[] {
  const effects = objects(summary.transitions).flatMap((transition) => objects(transition.effects));
  const own = isObject(summary.identity) ? summary.identity.boundaryBinding : undefined;
  const bindings = objects([own, ...effects.map((effect) => effect.binding)]);
  return objects(bindings.map((binding) => binding.semantics));
}

function translate(target: unknown, fields: string[], words: Record<string, string | null>): void {
  if (!isObject(target)) return;
  for (const field of fields) {
    const word = target[field];
    if (typeof word === "string" && Object.hasOwn(words, word)) target[field] = words[word];
  }
}

const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const objects = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);
