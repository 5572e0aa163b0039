import type { PackContext, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import type { Named } from "./store.js";

export interface Relation {
  readonly model: Value;
  readonly selector: Named;
  /** Other tables or aliases are in the query, so a bare name need not be a column of the model. */
  readonly loose: boolean;
  /** It selects from a subquery, so that not even a filter need name a column. */
  readonly isDerived?: boolean;
}

const relations = new ValueMap<Relation>();

export function createRelation(relation: Relation, context: PackContext): Value {
  const value = context.call(context.global("ActiveRecord::Relation"), { args: [], constructs: true });
  relations.set(value, relation);
  return value;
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

export function raise(error: string, context: PackContext): Value {
  return context.raise(context.call(context.global(`ActiveRecord::${error}`), { args: [], constructs: true }));
}
