import type { Call, PackContext, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import type { Named } from "./store.js";

export interface Relation {
  readonly model: Value;
  readonly selector: Named;
  /** Other tables or aliases are in the query, so a bare name need not be a column of the model. */
  readonly loose: boolean;
  /** It selects from a subquery, so that not even a filter need name a column. */
  readonly isDerived?: boolean;
  /** It selects something else than the table's columns. */
  readonly hasOtherFields?: boolean;
}

const relations = new ValueMap<Relation>();

export function createRelation(relation: Relation, context: PackContext): Value {
  const value = context.call(context.global("ActiveRecord::Relation"), { args: [], constructs: true });
  relations.set(value, relation);
  return value;
}

const reshaped = new ValueMap<boolean>();

/** One of the records that a relation gives. */
export function recordOf(
  { model, hasOtherFields }: Pick<Relation, "model" | "hasOtherFields">,
  context: PackContext,
  record = context.unknown(model),
): Value {
  if (hasOtherFields) reshaped.set(record, true);
  return record;
}

export function hasOtherFields(record: Value | undefined): boolean {
  return record !== undefined && reshaped.get(record) === true;
}

/** The relation that a query method is called on. A model class stands for all its records. */
export function relationOf(receiver: Value | undefined): Relation | undefined {
  if (receiver?.kind === "class") return { model: receiver, selector: [], loose: false };
  return receiver && relations.get(receiver);
}

/** Gives the record where there is one, and raises `RecordNotFound` elsewhere. */
export function found(record: Value, context: PackContext): Value {
  return context.branch(
    record,
    () => record,
    () => raise("RecordNotFound", context),
  );
}

/**
 * A finder of a gem's model, or of a relation that was not read. Other classes have a `find` too, so that one must be
 * given a parameter of the request.
 */
export function findInUnknown({ name, args: [id], block }: Call, context: PackContext): Value | undefined {
  const isParameter = id !== undefined && context.is(id, "<request>.parameters**");
  return !block && (name !== "find" || isParameter) ? found(context.unknown(), context) : undefined;
}

export function raise(error: string, context: PackContext): Value {
  return context.raise(context.call(context.global(`ActiveRecord::${error}`), { args: [], constructs: true }));
}
