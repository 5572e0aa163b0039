// What a `ValidationPipe` accepts, from the class-validator decorators of a class.
// The fields' TypeScript types play no part, since nothing checks them at run time.
import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { PackContext, Value } from "@suss/extractor";
import { type Mark, ownMarks } from "./decorators.js";

interface Field {
  readonly marks: readonly Mark[];
  /** Something other than a decorator lets a request leave it out. */
  readonly optional?: boolean;
}

const MAX_DEPTH = 4;
const UNKNOWN: TypeShape = { type: "unknown" };
const MAPPED = "{@nestjs/swagger,@nestjs/mapped-types}.{PartialType,PickType,OmitType,IntersectionType}()";
const ALLOWS_ABSENCE = /^(IsEmpty|IsNotIn|ValidateNested|Allow|Type|Transform)$/;
const PIPE_EXEMPTIONS = ["skipMissingProperties", "skipUndefinedProperties", "groups", "expectedType"];
const TYPES: readonly [RegExp, TypeShape][] = [
  [/^IsInt$/, { type: "integer" }],
  [/^(IsNumber|Min|Max|IsPositive|IsNegative)$/, { type: "number" }],
  [/^IsBoolean$/, { type: "boolean" }],
  [/^(IsString|IsEmail|IsUUID|IsUrl|IsDateString|IsMongoId|Matches|(Min|Max)?Length)$/, { type: "text" }],
];

/** `options` are the pipe's. With `lenient`, no field is required. */
export function acceptedShape(
  cls: Value,
  options: Value | undefined,
  lenient: boolean,
  context: PackContext,
): TypeShape {
  const isSet = (value: Value | undefined): boolean => value !== undefined && context.truth(value) !== false;
  const converts = isSet(context.field(context.field(options, "transformOptions"), "enableImplicitConversion"));
  const skips =
    lenient ||
    (options && context.isOpen(options)) ||
    PIPE_EXEMPTIONS.some((key) => isSet(context.field(options, key)));

  const shapeOf = (owner: Value | undefined, depth: number): TypeShape => {
    const fields = owner && depth < MAX_DEPTH ? [...fieldsOf(owner, context)] : [];
    const properties = fields.map(([name, field]) => {
      const type = typeOf(field.marks, converts, (nested) => shapeOf(nested, depth + 1), context);
      const mayLack = skips || field.optional || !isRequired(field.marks, context);
      return [name, mayLack ? unionOf([type, { type: "null" }, { type: "undefined" }]) : type];
    });
    return properties.length > 0 ? { type: "record", properties: Object.fromEntries(properties) } : UNKNOWN;
  };
  return shapeOf(cls, 0);
}

function fieldsOf(cls: Value, context: PackContext): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const each of context.ancestors(cls).toReversed()) {
    if (context.is(each, MAPPED) && each.kind !== "class")
      for (const [name, field] of mappedFields(each, context)) fields.set(name, field);
    const marks = ownMarks(each);
    for (const name of new Set(marks.toReversed().flatMap(({ member }) => member ?? []))) {
      // A subclass's checks replace those of its parent, but what made the field optional stays.
      const inherited = fields.get(name);
      const optional = inherited?.optional || (inherited && isConditional(inherited.marks, context));
      fields.set(name, { marks: marks.filter(({ member }) => member === name), optional });
    }
  }
  const instance = fields.size > 0 ? context.call(cls, { args: [], constructs: true }) : undefined;
  for (const [name, field] of fields)
    if (!context.isNothing(context.field(instance, name)) || context.method(cls, name))
      fields.set(name, { ...field, optional: true });
  return fields;
}

function mappedFields(base: Value, context: PackContext): [string, Field][] {
  const { name, args = [] } = context.madeBy(base) ?? {};
  const sources = name === "IntersectionType" ? args : args.slice(0, 1);
  const fields = sources.flatMap((source) =>
    source.kind === "class" ? [...fieldsOf(source, context)] : mappedFields(source, context),
  );
  if (name === "IntersectionType") return fields;
  if (name === "PartialType") return fields.map(([key, field]) => [key, { ...field, optional: true }]);
  const keys = context.items(args[1])?.map((key) => context.string(key));
  return keys ? fields.filter(([key]) => keys.includes(key) === (name === "PickType")) : [];
}

function isRequired(marks: readonly Mark[], context: PackContext): boolean {
  return !isConditional(marks, context) && marks.some(({ name }) => !ALLOWS_ABSENCE.test(name));
}

function isConditional(marks: readonly Mark[], context: PackContext): boolean {
  return marks.some(({ name }) => name === "IsOptional") || isUnchecked(marks, context);
}

/** The checks apply to some requests only, or `Expose` fills the field from another one. */
function isUnchecked(marks: readonly Mark[], context: PackContext): boolean {
  return marks.some(
    (mark) =>
      /^(ValidateIf|Expose)$/.test(mark.name) || ["groups", "validateIf"].some((key) => option(mark, key, context)),
  );
}

function typeOf(
  marks: readonly Mark[],
  converts: boolean,
  nested: (cls: Value | undefined) => TypeShape,
  context: PackContext,
): TypeShape {
  const named = (name: string): Mark | undefined => marks.find((mark) => mark.name === name);
  if (named("Transform") || isUnchecked(marks, context)) return UNKNOWN;
  const target = named("Type")?.args[0];
  const cls = target && context.call(target, { args: [] });
  const isConverted = cls ? cls.kind !== "class" : converts;
  const scalar =
    literalsOf(named("IsEnum") ?? named("IsIn"), context) ??
    TYPES.find(([pattern]) => marks.some(({ name }) => pattern.test(name)))?.[1];
  // A value that is converted first may be sent as anything. An enum of strings is the exception.
  const value = isConverted && !isTextEnum(scalar) ? undefined : scalar;
  const item = (named("ValidateNested") && cls?.kind === "class" ? nested(cls) : value) ?? UNKNOWN;
  const hasEach = marks.some((mark) => option(mark, "each", context));
  const list: TypeShape = { type: "array", items: item };
  if (named("IsArray")) return list;
  return hasEach ? unionOf([item, list]) : item;
}

function isTextEnum(shape: TypeShape | undefined): boolean {
  const variants = shape?.type === "union" ? shape.variants : [shape];
  return variants.every((variant) => variant?.type === "literal" && typeof variant.value === "string");
}

function literalsOf(mark: Mark | undefined, context: PackContext): TypeShape | undefined {
  const source = mark?.args[0];
  if (!source) return undefined;
  const values = context.isOpen(source)
    ? []
    : (context.items(source) ?? context.entries(source)?.map(([, value]) => value));
  return values?.length && values.every(({ kind }) => kind === "literal")
    ? unionOf(values.map((value) => context.shape(value)))
    : UNKNOWN;
}

function option({ args }: Mark, key: string, context: PackContext): boolean {
  return !context.isNothing(context.field(args.at(-1), key));
}
