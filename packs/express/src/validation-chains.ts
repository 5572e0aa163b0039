// https://express-validator.github.io/docs/api/validation-chain
// A chain only records its errors. A route requires a field if it succeeds only where `validationResult` has none.
import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const LIBRARY = "express-validator{,/check}";
const START = `${LIBRARY}.{check,body,param,query,header,cookie,checkSchema,checkExact,oneOf}`;
const CHAIN = `${START}(){,**()}`;
const PLAIN_NAME = /^(?!authorization$)[\w$]+$/i;
/** After one of these, a missing field may have a value or go unchecked. */
const MAY_FILL = /^(default|replace|customSanitizer|normalizeEmail|to(Array|Boolean|Date|Float|Int))$/;
/** These make an empty text of a missing field. */
const MAKES_TEXT = /^([lr]?trim|(un)?escape|(black|white)list|stripLow|to(Lower|Upper)Case)$/;
const TAKES_EMPTY_TEXT = /^is(Base58|Base64|Empty|(Byte)?Length|Lowercase|Uppercase|Whitelisted|String)$/;

/** The chains that a handler builds for itself, which it may run for some requests only. */
const builtInUnit = new WeakSet<Call>();

export const VALIDATION_CHAINS: readonly Row[] = [
  { type: "call", on: START, run: (call, context) => void (context.inUnit && builtInUnit.add(call)) },
  { type: "call", on: `${CHAIN}.run`, run: ({ receiver }, context) => void noteChain(receiver, context) },
  { type: "middleware", on: CHAIN, itself: true, onStep: noteChain },
  {
    type: "call",
    on: `${LIBRARY}.validationResult{,.withDefaults()}(){,.formatWith()}.isEmpty`,
    run: (_call, context) => (context.inUnit ? hasNoErrors(context) : undefined),
  },
];

function hasNoErrors(context: PackContext): Value {
  return context.derive(context.derive(context.role("request"), "validationResult"), "isEmpty");
}

function noteChain(chain: Value | undefined, context: PackContext): void {
  const [start, ...links] = callsOf(chain, context);
  if (!start || !context.inUnit || builtInUnit.has(start)) return;
  const names = context.possibleItems(start.args[0]).flatMap((name) => context.string(name) ?? []);
  const fields = names.filter((name) => PLAIN_NAME.test(name) && !(start.name === "check" && isInPath(name, context)));
  const part = start.name === "check" ? "body" : start.name;
  const shape = requiredShape(links, context);
  if (!shape || fields.length === 0 || (part !== "body" && part !== "query")) return;
  // `check` also looks in the query.
  if (start.name === "check") context.annotate("http", { accepts: { merged: true } });
  const accepted: TypeShape = { type: "record", properties: Object.fromEntries(fields.map((name) => [name, shape])) };
  context.validated(context.get(context.role("request"), part), () => accepted, hasNoErrors(context), {
    coerces: true,
  });
}

/** In the order in which they are written. */
function callsOf(chain: Value | undefined, context: PackContext): Call[] {
  const call = context.is(chain, CHAIN) ? context.madeBy(chain) : undefined;
  return call ? [...callsOf(call.receiver, context), call] : [];
}

function isInPath(name: string, context: PackContext): boolean {
  return context.current?.path.includes(`:${name}`) ?? true;
}

/** Undefined unless the chain fails for a missing field. */
function requiredShape(links: readonly Call[], context: PackContext): TypeShape | undefined {
  if (links.some(({ name }) => name === "optional" || name === "if")) return undefined;
  const filledAt = links.findIndex(({ name }) => MAY_FILL.test(name));
  const checked = filledAt < 0 ? links : links.slice(0, filledAt);
  const refusesMissing = ({ name, args }: Call, at: number): boolean => {
    if (checked[at - 1]?.name === "not") return name === "isEmpty";
    if (name === "exists" || name === "isString") return !isSanitised(checked.slice(0, at));
    if (name === "isLength") return (context.number(context.field(args[0], "min")) ?? 0) > 0;
    if (name === "isIn") return context.items(args[0])?.every((item) => context.primitive(item)) === true;
    return name === "notEmpty" || (/^is[A-Z]/.test(name) && !TAKES_EMPTY_TEXT.test(name));
  };
  const refusing = checked.filter(refusesMissing);
  if (refusing.length === 0) return undefined;
  const choice = isSanitised(checked) ? undefined : refusing.find(({ name }) => name === "isIn");
  const words = context.items(choice?.args[0]);
  return words ? unionOf(words.map((word) => context.shape(word))) : { type: "unknown" };
}

function isSanitised(links: readonly Call[]): boolean {
  return links.some(({ name }) => MAKES_TEXT.test(name));
}
