// https://github.com/rails-api/active_model_serializers/blob/0-10-stable/docs/general/serializers.md
import type { TypeShape } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { hook, type Options, withOptions } from "../calls.js";

/** What the body of one serializer class declares. */
interface Declared {
  readonly fields: Map<string, TypeShape>;
  isWhole: boolean;
}

const BASE = "ActiveModel.Serializer";
const UNKNOWN: TypeShape = { type: "unknown" };
const OPTIONAL: TypeShape = { type: "union", variants: [UNKNOWN, { type: "undefined" }] };
const RESHAPING_OPTIONS = ["adapter", "root", "fields", "include", "key_transform"];
const RESHAPING_METHODS = ["attributes", "associations", "serializable_hash", "as_json", "to_hash"];

const declared = new WeakMap<Value, Declared>();

export const serializerRows: Row[] = [hook(`${BASE}.{attributes,attribute,has_many,has_one,belongs_to}`, declare)];

/** The keys of what `render json:` sends with these options. Their values are not read. */
export function serializedShape(options: Options, context: PackContext): TypeShape {
  const cls = options.get("each_serializer") ?? options.get("serializer");
  if (cls?.kind !== "class" || RESHAPING_OPTIONS.some((key) => options.has(key))) return UNKNOWN;
  const line = context.ancestors(cls).flatMap((each) => declared.get(each) ?? []);
  const isRead = line.length > 0 && line.every(({ isWhole }) => isWhole);
  if (!isRead || RESHAPING_METHODS.some((name) => context.method(cls, name))) return UNKNOWN;
  const properties = Object.fromEntries(line.toReversed().flatMap(({ fields }) => [...fields]));
  const record: TypeShape = { type: "record", properties };
  return options.has("each_serializer") ? { type: "array", items: record } : record;
}

function declare(call: Call, context: PackContext): Value | undefined {
  const cls = call.receiver;
  if (cls?.kind !== "class") return undefined;
  const own = declared.get(cls) ?? { fields: new Map(), isWhole: sendsPlainAttributes(context) };
  declared.set(cls, own);
  const { args, options } = withOptions(call, context);
  const names =
    call.name === "attributes" ? args.flatMap((arg) => context.items(arg) ?? arg) : [options.get("key") ?? args[0]];
  for (const name of names.map((each) => context.string(each))) {
    if (name === undefined) own.isWhole = false;
    else own.fields.set(name, options.has("if") || options.has("unless") ? OPTIONAL : UNKNOWN);
  }
  return cls;
}

/** Versions before 0.10, and the other adapters, wrap the attributes in a root key. */
function sendsPlainAttributes(context: PackContext): boolean {
  if (!/^ +active_model_serializers \(0\.10\./m.test(context.readText("Gemfile.lock") ?? "")) return false;
  return !context.filesUnder("config").some((file) => {
    const text = file.endsWith(".rb") ? (context.readText(file) ?? "") : "";
    return /ActiveModel(::)?Serializer/.test(text) && /\.(adapter|key_transform)\s*=/.test(text);
  });
}
