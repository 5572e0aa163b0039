// What `render json:` makes of records.
import type { PackContext, Reply, Value } from "@suss/extractor";
import type { Options } from "../calls.js";
import { implicitShape, serializedShape } from "../gems/serializers.js";

const NARROWING = ["only", "except", "methods", "include"];
const RESHAPING = ["serializer", "each_serializer", "adapter", "root"];
/** How many hashes deep records are looked for. */
const DEPTH = 2;

export function jsonReply(json: Value, options: Options, context: PackContext): Reply {
  if (json.kind === "text" || context.string(json) !== undefined) return { shape: { type: "unknown" } };
  if (RESHAPING.some((key) => options.has(key))) return { shape: serializedShape(options, context) };
  const model = modelOf(json, context);
  const shape = model && implicitShape(model, isRelation(json, context), options, context);
  if (shape) return { shape };
  const keywords = new Map([...options].filter(([key]) => NARROWING.includes(key)));
  if (keywords.size > 0) return { body: context.callMethod(json, "as_json", { args: [], keywords }) };
  return { body: withRecordsAsHashes(json, DEPTH, context) };
}

function withRecordsAsHashes(value: Value, depth: number, context: PackContext): Value {
  if (modelOf(value, context)) return context.callMethod(value, "as_json");
  const isHash = depth > 0 && value.kind === "object" && !context.classOf(value) && !context.isOpen(value);
  const entries = (isHash && context.entries(value)) || [];
  const sent = entries.map(([key, each]) => [key, withRecordsAsHashes(each, depth - 1, context)] as const);
  return sent.some(([, each], at) => each !== entries[at]?.[1]) ? context.record(sent) : value;
}

/** Of a record or a relation. */
function modelOf(value: Value, context: PackContext): Value | undefined {
  const cls = isRelation(value, context) ? context.callMethod(value, "klass") : context.classOf(value);
  return cls?.kind === "class" && context.is(cls, "ActiveRecord.Base") ? cls : undefined;
}

function isRelation(value: Value, context: PackContext): boolean {
  return context.is(value, "ActiveRecord.Relation()");
}
