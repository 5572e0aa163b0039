// https://github.com/rails-api/active_model_serializers/blob/0-10-stable/docs/general/serializers.md
import type { TypeShape } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { rootOf } from "../application.js";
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

/** The gem finds a model's serializer by its name. Undefined when it leaves the body to `as_json`. */
export function implicitShape(
  model: Value,
  isMany: boolean,
  options: Options,
  context: PackContext,
): TypeShape | undefined {
  const root = rootOf(context.file);
  if (!/^\s*gem\W+active_model_serializers/m.test(context.readText(`${root}Gemfile`) ?? "")) return undefined;
  if (!sendsPlainAttributes(context)) return UNKNOWN;
  const name = context.nameOf(model) ?? "";
  const stems = context
    .ancestors(model)
    .map((cls) => `${context.nameOf(cls)?.split("::").at(-1)}serializer.rb`.toLowerCase());
  const isCandidate = (file: string): boolean => stems.includes(file.replace(/^.*\/|_/g, ""));
  const candidates = context.filesUnder(`${root}app`).filter(isCandidate);
  if (candidates.length === 0) return undefined;
  // One in a namespace is preferred by the controllers of that namespace.
  if (candidates.length > 1 || !/app\/serializers\/[^/]*$/.test(candidates[0] ?? "")) return UNKNOWN;
  const named = [isMany ? "each_serializer" : "serializer", context.global(`${name}Serializer`)] as const;
  return serializedShape(new Map([...options, named]), context);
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
  const root = rootOf(context.file);
  if (!/^ +active_model_serializers \(0\.10\./m.test(context.readText(`${root}Gemfile.lock`) ?? "")) return false;
  return !context.filesUnder(`${root}config`).some((file) => {
    const text = file.endsWith(".rb") ? (context.readText(file) ?? "") : "";
    return /ActiveModel(::)?Serializer/.test(text) && /\.(adapter|key_transform)\s*=/.test(text);
  });
}
