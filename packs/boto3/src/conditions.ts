// `Key("id").eq(1) & Key("at").gt(2)` says what an expression would say as text.
import { type PackContext, type Row, type Value, ValueMap } from "@suss/extractor";

const OPERAND = "boto3.dynamodb.conditions.{Key,Attr}";

export const conditionRows: Row[] = [
  {
    type: "call",
    on: `${OPERAND}().*`,
    run({ receiver }, context) {
      const made = context.unknown();
      attributes.set(made, context.string(context.madeBy(receiver)?.args[0]));
      return made;
    },
  },
];

const attributes = new ValueMap<string | undefined>();

/** The text of an expression that names the same attributes. Anything else is given back. */
export function asExpression(condition: Value, context: PackContext): Value {
  return context.split(condition, (one) => {
    const names = namesIn(one, context);
    return names ? context.literal(names.join(" AND ")) : one;
  });
}

function namesIn(condition: Value | undefined, context: PackContext): string[] | undefined {
  const name = condition && attributes.get(condition);
  if (name !== undefined) return /^[\w.]+$/.test(name) ? [name] : undefined;
  const joined = context.madeBy(condition);
  if (joined?.name !== "&" && joined?.name !== "|") return undefined;
  const [left, right] = [namesIn(joined.receiver, context), namesIn(joined.args[0], context)];
  return left && right && [...left, ...right];
}
