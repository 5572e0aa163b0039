// https://mongoosejs.com/docs/guide.html
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const MODEL = "mongoose{,.connection,.createConnection()}.model()";
/** The calls of a query that may stand between a model and its document. */
const LONGEST_QUERY = 8;

export const mongooseRows: Row[] = [
  { type: "call", on: "mongoose.**.orFail", run: orFail },
  { type: "read", on: `${MODEL}.*`, run: staticOfModel },
  { type: "call", on: `${MODEL}{,.**}().*`, run: callMethodOfDocument },
];

function orFail({ args: [given] }: Call, context: PackContext): Value | undefined {
  if (!given || !context.inUnit) return undefined;
  // The query may also fail in ways that were not read.
  const found = context.call(context.library("mongoose.Query"), { args: [] });
  const fail = (): Value => context.raise(given.kind === "function" ? context.call(given, { args: [] }) : given);
  return context.promise(() => context.branch(context.undecided("no document is found"), fail, () => found));
}

/** A model has the statics of its schema, which often look a document up and throw when there is none. */
function staticOfModel(model: Value | undefined, name: string, context: PackContext): Value | undefined {
  const schema = context.madeBy(model)?.args[1];
  return schema && context.field(context.get(schema, "statics"), name);
}

/** A document has the methods of its schema. */
function callMethodOfDocument({ name, receiver, args }: Call, context: PackContext): Value | undefined {
  const schema = context.inUnit && !/^to(JSON|Object)$/.test(name) && schemaOf(receiver, context);
  const method = schema && context.field(context.get(schema, "methods"), name);
  return method && method.kind === "function" ? context.call(method, { args, receiver }) : undefined;
}

function schemaOf(document: Value | undefined, context: PackContext): Value | undefined {
  let call = context.madeBy(document);
  for (let links = 0; call && call.name !== "model" && links < LONGEST_QUERY; links++)
    call = context.madeBy(call.receiver ?? call.callee);
  return call?.name === "model" ? call.args[1] : undefined;
}
