// https://marshmallow.readthedocs.io/en/stable/marshmallow.schema.html
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const SCHEMA =
  "{marshmallow,marshmallow_sqlalchemy,flask_marshmallow}.**{Schema,SQLAlchemySchema,SQLAlchemyAutoSchema}()";
const ERROR = "marshmallow.ValidationError";

export default definePack({
  name: "marshmallow",
  language: "python",
  rows: [
    { type: "alias", on: "marshmallow.exceptions.ValidationError", to: ERROR },
    { type: "extends", on: ERROR, base: "marshmallow.exceptions.MarshmallowError" },
    { type: "extends", on: "marshmallow.exceptions.MarshmallowError", base: "builtins.Exception" },
    { type: "call", on: `${SCHEMA}.{load,loads}`, run: load },
  ],
});

function load(_call: Call, context: PackContext): Value | undefined {
  if (!context.inUnit) return undefined;
  return context.branch(
    context.undecided("the data fits its schema"),
    () => context.unknown(),
    () => context.raise(context.error(ERROR, { status: 500 })),
  );
}
