import type { Call, PackContext, Value } from "@suss/extractor";

const OBJECT = /^(object|strictObject|looseObject)$/;
const SAME_FIELDS = /^(strict|strip|passthrough|loose|catchall|refine|superRefine|check|describe|meta|openapi)$/;

/** The schema of each field of an object schema, as its `shape` has them. Undefined unless all are known. */
export function fieldsOf(schema: Value | undefined, context: PackContext): Map<string, Value> | undefined {
  const call = context.madeBy(schema);
  if (!call) return undefined;
  const { name, receiver, args } = call;
  const [given] = args;
  const listed = given?.kind === "object" && !context.isOpen(given) ? context.entries(given) : undefined;
  if (OBJECT.test(name)) return listed && new Map(listed);
  const base = fieldsOf(receiver, context);
  if (!base || SAME_FIELDS.test(name)) return base;
  if (name === "pick" || name === "omit") {
    const isKept = ([key]: [string, Value]): boolean => listed?.some(([own]) => own === key) === (name === "pick");
    return listed && new Map([...base].filter(isKept));
  }
  const added = name === "merge" ? fieldsOf(given, context) : /^(safeE|e)xtend$/.test(name) ? listed : undefined;
  return added && new Map([...base, ...added]);
}

/** The calls that made a schema, the last one first. */
export function chainOf(schema: Value | undefined, context: PackContext): Call[] {
  const call = context.madeBy(schema);
  return call ? [call, ...chainOf(call.receiver, context)] : [];
}
