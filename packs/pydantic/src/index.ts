// https://docs.pydantic.dev/latest/
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";
import { type Field, fieldsOf, MODEL, noteDecorator, SETTINGS } from "./fields.js";
import { readSettings } from "./settings.js";
import { typeShape } from "./shapes.js";

export { describeField, type Field, unwrap } from "./fields.js";
export { fieldShape, typeShape } from "./shapes.js";

const rows: Row[] = [
  { type: "call", on: SETTINGS, run: readSettings },
  { type: "call", on: MODEL, run: construct },
  {
    type: "call",
    on: `${MODEL}.{model_validate,model_validate_json,model_construct,parse_obj,from_orm}`,
    run: instance,
  },
  { type: "call", on: `${MODEL}().{model_copy,copy}`, run: instance },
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

function construct({ receiver, keywords }: Call, context: PackContext): undefined {
  const cls = context.classOf(receiver);
  if (!receiver || !cls) return;
  for (const field of fieldsOf(cls, context)) {
    context.set(receiver, field.name, keywords?.get(field.name) ?? unsetValue(field, context));
  }
}

/** While a request is served, a field that is not named may still come from `**data` or a validator. */
function unsetValue(field: Field, context: PackContext): Value {
  return (context.inUnit ? undefined : field.fallback) ?? context.unknown(field.annotation);
}

function instance({ receiver }: Call, context: PackContext): Value | undefined {
  const cls = receiver?.kind === "class" ? receiver : context.classOf(receiver);
  return cls && context.unknown(cls);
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
