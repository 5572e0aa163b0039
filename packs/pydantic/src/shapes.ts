import type { TypeShape } from "@suss/behavioral-ir";
import type { PackContext, Value } from "@suss/extractor";
import { computedFields, configOf, customizedIn, type Field, fieldsOf, MODEL, unwrap } from "./fields.js";

/** Whether a shape describes what a model accepts or what it is turned into. */
type Direction = "input" | "output";

const UNKNOWN: TypeShape = { type: "unknown" };
const FIELDLESS_BASE = "{pydantic,pydantic_settings,sqlmodel,typing,typing_extensions,abc,builtins,enum}.**";
const PAGE = "fastapi_pagination{,.default,.links,.limit_offset,.cursor}.{Page,LimitOffsetPage,CursorPage}";
const DEEPEST_MODEL = 3;
const LIBRARY_TYPES: readonly (readonly [RegExp, TypeShape])[] = [
  [/^pydantic\..*(Str|Url|Dsn|UUID\d|Datetime|Date|constr\(\))$/, { type: "text" }],
  [/^pydantic\..*(Int|conint\(\))$/, { type: "integer" }],
  [/^pydantic\..*(Float|confloat\(\))$/, { type: "number" }],
  [/^pydantic\..*StrictBool$/, { type: "boolean" }],
];

/** The JSON that a type stands for. `within` holds the models that are being described already. */
export function typeShape(
  written: Value | undefined,
  direction: Direction,
  context: PackContext,
  within: readonly Value[] = [],
): TypeShape {
  const { type, attached } = unwrap(written, context);
  const converter = direction === "input" ? /Validator\(\)$|^(datetime|decimal)\./ : /Serializer\(\)$|^decimal\./;
  if (!type || attached.some((value) => converter.test(context.libraryPath(value) ?? ""))) return UNKNOWN;
  const parameter = context.string(context.field(attached[0], "__type_parameter__"));
  if (parameter) return argumentShape(parameter, direction, context, within);
  if (direction === "output" && context.is(type, PAGE)) {
    const items: TypeShape = { type: "array", items: typeShape(attached[0], direction, context, within) };
    return { type: "record", properties: { items }, spreads: [{ sourceText: "Page" }] };
  }
  if (type.kind === "class") return modelShape(type, direction, context, within);
  const parts = context.typeParts(type);
  if (!parts) return LIBRARY_TYPES.find(([name]) => name.test(context.libraryPath(type) ?? ""))?.[1] ?? UNKNOWN;
  const inner = (arg: Value | undefined): TypeShape => typeShape(arg, direction, context, within);
  if (parts.form === "array") return { type: "array", items: inner(parts.args[0]) };
  if (parts.form === "dictionary") return { type: "dictionary", values: inner(parts.args[0]) };
  return parts.form === "union" ? union(parts.args.map(inner)) : context.shapeOfType(type);
}

/** What a generic model was given for a type parameter. That was written outside the model. */
function argumentShape(name: string, direction: Direction, context: PackContext, within: readonly Value[]): TypeShape {
  const model = within.at(-1);
  const [given] = (model ? context.ancestors(model) : []).flatMap(
    (cls) => (cls.kind === "class" && context.field(context.get(cls, "__type_arguments__"), name)) || [],
  );
  return typeShape(given, direction, context, within.slice(0, -1));
}

/** The shape of what may be sent for a field, which admits `undefined` unless it is required. */
export function fieldShape(field: Field, context: PackContext, within: readonly Value[] = []): TypeShape {
  const shape = typeShape(field.annotation, "input", context, within);
  return field.isRequired ? shape : optional(shape);
}

function modelShape(cls: Value, direction: Direction, context: PackContext, within: readonly Value[]): TypeShape {
  if (within.includes(cls) || within.length >= DEEPEST_MODEL) return { type: "ref", name: context.nameOf(cls) ?? "" };
  const custom = customizedIn(cls, direction, context);
  const fields = fieldsOf(cls, context);
  if (custom.includes("*") || fields.length === 0 || context.is(cls, "pydantic.RootModel")) return UNKNOWN;
  if (direction === "input" && isTable(cls, context)) return UNKNOWN;
  // Version 1 can give a field its alias there.
  if (configOf(cls, "fields", context)?.kind === "object") return UNKNOWN;

  const inside = [...within, cls];
  const generator = configOf(cls, "alias_generator", context);
  const isLenient = context.is(cls, "{typing,typing_extensions}.TypedDict");
  const properties: Record<string, TypeShape> = {};
  let isOpen = direction === "output" && (allowsExtra(cls, context) || hasBareField(cls, context));
  // A base from another library has fields of its own.
  isOpen ||= context.ancestors(cls).some((base) => base.kind === "unknown" && !context.is(base, FIELDLESS_BASE));
  const add = (name: string | undefined, shape: TypeShape): void => {
    if (name === undefined) isOpen = true;
    else properties[name] = shape;
  };
  for (const field of fields.filter(({ isExcluded }) => direction === "input" || !isExcluded)) {
    const stated = field.options.get(direction === "input" ? "validation_alias" : "serialization_alias");
    const alias = stated ?? field.options.get("alias");
    const name = alias ? context.string(alias) : generatedName(field.name, generator, context);
    const shape = custom.includes(field.name) ? UNKNOWN : typeShape(field.annotation, direction, context, inside);
    const hasTwoNames = name !== field.name && acceptsFieldNames(cls, context);
    add(name, direction === "input" && (!field.isRequired || hasTwoNames || isLenient) ? optional(shape) : shape);
  }
  for (const { method, alias } of direction === "output" ? computedFields(cls, context) : []) {
    const { name = "", returns } = context.signature(method) ?? {};
    add(alias ?? generatedName(name, generator, context), typeShape(returns, direction, context, inside));
  }
  return { type: "record", properties, ...(isOpen && { spreads: [{ sourceText: context.nameOf(cls) ?? "" }] }) };
}

/** SQLModel validates nothing that is sent for a class with `table=True`. */
function isTable(cls: Value, context: PackContext): boolean {
  if (!context.is(cls, "sqlmodel.SQLModel")) return false;
  return context.primitive(context.field(context.get(cls, "__class_keywords__"), "table")) === true;
}

function allowsExtra(cls: Value, context: PackContext): boolean {
  const extra = configOf(cls, "extra", context);
  return context.string(extra) === "allow" || context.is(extra, "pydantic.**.allow");
}

/** In version 1, `page = 1` is a field too. Version 2 refuses it. */
function hasBareField(cls: Value, context: PackContext): boolean {
  const isBare = ([name, { kind }]: readonly [string, Value]): boolean =>
    kind === "literal" && !name.startsWith("_") && !fieldsOf(cls, context).some((field) => field.name === name);
  const mayBeVersion1 = context.is(cls, MODEL) && context.majorVersion("pydantic") !== 2;
  return mayBeVersion1 && context.ancestors(cls).some((each) => context.entries(each)?.some(isBare));
}

function acceptsFieldNames(cls: Value, context: PackContext): boolean {
  return ["populate_by_name", "validate_by_name", "allow_population_by_field_name"].some((setting) =>
    context.truth(configOf(cls, setting, context)),
  );
}

function generatedName(name: string, generator: Value | undefined, context: PackContext): string | undefined {
  if (!generator) return name;
  if (generator.kind === "function") return context.string(context.call(generator, { args: [context.literal(name)] }));
  const camel = name.replace(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());
  const style = /\.(?:to_)?(camel|pascal)(?:ize)?$/.exec(context.libraryPath(generator) ?? "")?.[1];
  if (style === "pascal") return camel.charAt(0).toUpperCase() + camel.slice(1);
  return style && camel;
}

const optional = (shape: TypeShape): TypeShape => union([shape, { type: "undefined" }]);

function union(shapes: readonly TypeShape[]): TypeShape {
  return { type: "union", variants: shapes.flatMap((shape) => (shape.type === "union" ? shape.variants : shape)) };
}
