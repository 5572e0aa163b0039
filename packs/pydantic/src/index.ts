// https://docs.pydantic.dev/latest/
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";
import { type Field, fieldsOf, isValidated, MODEL, noteDecorator, noteRebuild, SETTINGS } from "./fields.js";
import { readSettings } from "./settings.js";
import { typeShape } from "./shapes.js";

export { describeField, type Field, unwrap, validatorsOf } from "./fields.js";
export { fieldShape, typeShape } from "./shapes.js";

const VALIDATES = /^(model_validate|parse_obj|from_orm)/;

const rows: Row[] = [
  { type: "call", on: SETTINGS, run: readSettings },
  {
    type: "call",
    on: "{pydantic,pydantic_core}.ValidationError.from_exception_data",
    run: ({ receiver }, context) => receiver && context.call(receiver, { args: [] }),
  },
  // Settings often take their fields from plain models, which then come first among their bases.
  {
    type: "call",
    on: MODEL,
    run: (call, context) => (context.is(call.receiver, SETTINGS) ? readSettings : construct)(call, context),
  },
  { type: "call", on: `${MODEL}.model_rebuild`, run: noteRebuild },
  {
    type: "call",
    on: `${MODEL}.{model_validate,model_validate_json,model_construct,parse_obj,from_orm}`,
    run: instance,
  },
  { type: "call", on: `${MODEL}().{model_copy,copy}`, run: copy },
  { type: "call", on: `${MODEL}().{model_dump,dict}`, run: dump },
  {
    type: "call",
    on: "pydantic.**.{computed_field,model_serializer,field_serializer,model_validator,field_validator,root_validator,validator}",
    run: noteDecorator,
  },
  {
    type: "call",
    on: "pydantic.{computed_field,model_serializer,field_serializer,model_validator,field_validator,root_validator,validator}",
    run: noteDecorator,
  },
];

export default definePack({ name: "pydantic", language: "python", rows });

function construct({ receiver, keywords, open }: Call, context: PackContext): undefined {
  const cls = context.classOf(receiver);
  if (!receiver || !cls) return;
  const fields = fieldsOf(cls, context);
  const isPlain = !open && [...(keywords?.keys() ?? [])].every((key) => fields.some(({ name }) => name === key));
  for (const field of fields) {
    const value = keywords?.get(field.name) ?? defaultOf(field, isPlain ? cls : undefined, open, context);
    context.set(receiver, field.name, value ?? context.unknown(field.annotation));
  }
}

/** While a request is served, a field that is not named may still come from `**data`, an alias or a validator. */
function defaultOf(
  { name, fallback }: Field,
  cls: Value | undefined,
  open: boolean | undefined,
  context: PackContext,
): Value | undefined {
  // A configuration file may turn any switch, also in a nested model. A text, such as a prefix, is taken to stay.
  if (!context.inUnit) return open && fallback ? withoutSwitches(fallback, context) : fallback;
  return cls && fallback?.kind === "literal" && !isValidated(cls, name, context) ? fallback : undefined;
}

function withoutSwitches(value: Value, context: PackContext): Value {
  if (typeof context.primitive(value) === "boolean") return context.unknown(context.type("boolean"));
  const cls = value.kind === "object" && context.is(value, MODEL) ? context.classOf(value) : undefined;
  if (!cls) return value;
  const copied = context.allocate(cls);
  for (const [name, held] of context.entries(value) ?? []) context.set(copied, name, withoutSwitches(held, context));
  return copied;
}

function instance({ receiver, name }: Call, context: PackContext): Value | undefined {
  const cls = receiver?.kind === "class" ? receiver : context.classOf(receiver);
  if (!cls) return undefined;
  return VALIDATES.test(name) ? context.enforceType(context.unknown(cls)) : context.unknown(cls);
}

function copy(call: Call, context: PackContext): Value | undefined {
  const { receiver } = call;
  const [cls, update] = [context.classOf(receiver), call.keywords?.get("update")];
  if (!cls || receiver?.kind !== "object" || context.isOpen(receiver) || (update && context.isOpen(update)))
    return instance(call, context);
  const made = context.allocate(cls);
  for (const [name, value] of [receiver, update].flatMap((each) => context.entries(each) ?? []))
    context.set(made, name, value);
  return made;
}

function dump({ receiver, keywords }: Call, context: PackContext): Value | undefined {
  const cls = context.classOf(receiver);
  if (!receiver || !cls) return undefined;
  if ([...(keywords?.keys() ?? [])].some((option) => option !== "mode")) return context.record([], true);
  const shape = typeShape(cls, "output", context);
  const names = fieldsOf(cls, context).map(({ name }) => name);
  const hasAliases = shape.type !== "record" || Object.keys(shape.properties).some((name) => !names.includes(name));
  return hasAliases ? context.record([], true) : context.unknown(context.typeFromShape(shape));
}
