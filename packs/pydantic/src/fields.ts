import type { Call, PackContext, Slot, Value } from "@suss/extractor";

export const MODEL = "{pydantic.BaseModel,pydantic.main.BaseModel,pydantic.v1.BaseModel,sqlmodel.SQLModel}";
export const SETTINGS = "{pydantic_settings,pydantic,pydantic.v1}.BaseSettings";
const FIELD = "{pydantic,pydantic.fields,pydantic.v1,sqlmodel,dataclasses}.{Field,field}()";

/** A model's field, or a parameter that is declared in the same way. */
export interface Field {
  readonly name: string;
  readonly annotation: Value | undefined;
  /** The keywords of its `Field(...)`, wherever that is written. */
  readonly options: ReadonlyMap<string, Value>;
  readonly fallback: Value | undefined;
  readonly isRequired: boolean;
  readonly isExcluded: boolean;
}

interface Computed {
  readonly method: Value;
  readonly alias: string | undefined;
}

/** What decorated methods do to the fields of the class that they are in. */
interface Customized {
  computed: Computed[];
  /** The fields that code converts on the way in or out. `*` is the whole model. */
  input: string[];
  output: string[];
  /** The fields that a validator of any mode is given. */
  validated: string[];
  validators: Value[];
}

const knownFields = new WeakMap<Value, readonly Field[]>();
const customized = new WeakMap<Value, Customized>();

export function fieldsOf(cls: Value, context: PackContext): readonly Field[] {
  const known = knownFields.get(cls);
  if (known) return known;
  const declared = context
    .declaredFields(cls)
    .filter(({ name }) => !name.startsWith("_") && name !== "model_config")
    .filter(({ fallback }) => !context.is(fallback, "sqlmodel.Relationship()"))
    .map((slot) => describeField(slot, FIELD, context));
  // In version 1, a field that may be None needs no default.
  const nullable = declared.filter((field) => field.isRequired && mayBeNone(field, context));
  const lenient = nullable.length > 0 && isVersion1(cls, context) ? nullable : [];
  const fields = declared.map((field) => (lenient.includes(field) ? { ...field, isRequired: false } : field));
  knownFields.set(cls, fields);
  return fields;
}

function mayBeNone({ annotation }: Field, context: PackContext): boolean {
  const parts = context.typeParts(unwrap(annotation, context).type);
  const isNone = (type: Value): boolean => context.isNothing(type) || context.typeParts(type)?.form === "null";
  return parts?.form === "union" && parts.args.some(isNone);
}

function isVersion1(cls: Value, context: PackContext): boolean {
  return context.is(cls, "pydantic.v1.BaseModel") || context.majorVersion("pydantic") === 1;
}

/** `marker` is the pattern of the calls that hold a field's default and options. */
export function describeField(slot: Slot, marker: string, context: PackContext): Field {
  const { name, annotation, fallback: written } = slot;
  const isMarker = (value: Value | undefined): boolean => context.is(value, marker) || context.is(value, FIELD);
  const calls = [...unwrap(annotation, context).attached, written]
    .filter(isMarker)
    .map((value) => context.madeBy(value));
  const options = new Map(calls.flatMap((call) => [...(call?.keywords ?? [])]));
  const stated = written && !isMarker(written) ? written : (calls.at(-1)?.args[0] ?? options.get("default"));
  const fallback = context.is(stated, "builtins.Ellipsis") ? undefined : stated;
  const isExcluded = context.primitive(options.get("exclude")) === true;
  return { name, annotation, options, fallback, isRequired: !fallback && !options.has("default_factory"), isExcluded };
}

/** A type without its `Annotated` layers, and what they attach. */
export function unwrap(type: Value | undefined, context: PackContext): { type: Value | undefined; attached: Value[] } {
  const parts = context.typeParts(type);
  if (parts?.form !== "annotated") return { type, attached: [] };
  const inner = unwrap(parts.args[0], context);
  return { type: inner.type, attached: [...inner.attached, ...parts.args.slice(1)] };
}

/** One setting of a model's config, from the nearest class that states it. */
export function configOf(cls: Value, name: string, context: PackContext): Value | undefined {
  for (const ancestor of context.ancestors(cls).filter(({ kind }) => kind === "class")) {
    const [config, legacy] = [context.get(ancestor, "model_config"), context.get(ancestor, "Config")];
    const value =
      context.madeBy(config)?.keywords?.get(name) ??
      context.field(config, name) ??
      context.field(context.get(ancestor, "__class_keywords__"), name) ??
      (legacy.kind === "class" ? context.get(legacy, name) : undefined);
    if (!context.isNothing(value)) return value;
  }
  return undefined;
}

export function customizedIn(cls: Value, what: "input" | "output", context: PackContext): string[] {
  const names = context.ancestors(cls).flatMap((ancestor) => customized.get(ancestor)?.[what] ?? []);
  return what === "input" && context.method(cls, "__init__") ? ["*"] : names;
}

/** Whether code may fill a field. A base class that lacks the field is taken to leave it alone. */
export function isValidated(cls: Value, field: string, context: PackContext): boolean {
  return context.ancestors(cls).some((ancestor) => {
    const names = customized.get(ancestor)?.validated ?? [];
    const seesAll = names.includes("*") || context.method(ancestor, "model_post_init") !== undefined;
    return names.includes(field) || (seesAll && fieldsOf(ancestor, context).some(({ name }) => name === field));
  });
}

export function validatorsOf(cls: Value, context: PackContext): Value[] {
  return context.ancestors(cls).flatMap((ancestor) => customized.get(ancestor)?.validators ?? []);
}

export function computedFields(cls: Value, context: PackContext): Computed[] {
  return context.ancestors(cls).flatMap((ancestor) => customized.get(ancestor)?.computed ?? []);
}

function customizationsOf(cls: Value): Customized {
  const known = customized.get(cls) ?? { computed: [], input: [], output: [], validated: [], validators: [] };
  customized.set(cls, known);
  return known;
}

/** Code forces a model to be built again after it has changed its fields, as to make them all optional. */
export function noteRebuild({ receiver, keywords }: Call, context: PackContext): undefined {
  if (receiver && context.truth(keywords?.get("force")) && !context.inUnit) customizationsOf(receiver).input.push("*");
}

export function noteDecorator(call: Call, context: PackContext, path: string): Value {
  const names = call.args.flatMap((arg) => context.string(arg) ?? []);
  const mode = context.string(call.keywords?.get("mode")) ?? (call.keywords?.has("pre") ? "before" : "after");
  const note = (method: Value | undefined): Value | undefined => {
    const owner = context.signature(method)?.owner;
    if (!method || !owner) return method;
    const known = customizationsOf(owner);
    const fields = names.length > 0 ? names : ["*"];
    if (path.endsWith("validator")) {
      known.validated.push(...fields);
      known.validators.push(method);
    }
    if (path.endsWith("computed_field"))
      known.computed.push({ method, alias: context.string(call.keywords?.get("alias")) });
    else if (path.endsWith("serializer")) known.output.push(...fields);
    else if (mode !== "after") known.input.push(...fields);
    return method;
  };
  const [first] = call.args;
  return (first?.kind === "function" && note(first)) || context.native(call.name, ({ args }) => note(args[0]));
}
