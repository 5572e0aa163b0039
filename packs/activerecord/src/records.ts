// The methods of one record.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { attributes } from "./arguments.js";
import { isWhole, serialised } from "./json.js";
import { associationOf, BASE, names, targetOf } from "./model.js";
import { builtWith, transaction } from "./queries.js";
import { createRelation, recordOf } from "./relation.js";
import { type Named, recordAccess } from "./store.js";
import { mayBecomeInvalid, validate } from "./validation.js";

type Method = (model: Value, call: Call, context: PackContext) => Value | undefined;

/** The records that were assigned to. */
const changed = new ValueMap<boolean>();

const METHODS: Record<string, Method> = {
  "save,save!,update,update!,update_attributes,update_attributes!"(model, call, context) {
    const isSave = call.name.startsWith("save");
    const validates = context.primitive(isSave ? call.keywords?.get("validate") : undefined) !== false;
    const isAsLoaded = !isSave && call.receiver?.kind === "unknown" && !changed.get(call.receiver);
    if (call.name.endsWith("!") && validates && (!isAsLoaded || mayBecomeInvalid(model, call, context)))
      validate(model, context);
    const isOpen = isSave || call.args.some((arg) => arg.kind !== "object" || context.isOpen(arg));
    const fields: Named = [
      ...((call.receiver && builtWith.get(call.receiver)) ?? []),
      ...(isSave ? [] : attributes(call, context)),
      ...(isOpen ? [["*", undefined] as const] : []),
    ];
    recordAccess(model, { kind: "write", operation: call.name, fields, assigns: true }, context);
    return call.name.endsWith("!") ? context.literal(true) : context.unknown();
  },
  "*=,assign_attributes,write_attribute,increment,decrement"(_, { receiver }) {
    if (receiver) changed.set(receiver, true);
    return undefined;
  },
  "validate!"(model, _, context) {
    validate(model, context);
    return context.literal(true);
  },
  "update_column,update_columns,update_attribute,increment!,decrement!,toggle!,touch"(model, call, context) {
    const given = names(context, call.name === "touch" ? call.args : call.args.slice(0, 1));
    const fields =
      call.name === "update_columns" ? attributes(call, context) : given.map((name) => [name, call.args[1]] as const);
    recordAccess(
      model,
      { kind: "write", operation: call.name, fields, assigns: call.name === "update_attribute" },
      context,
    );
    return context.unknown();
  },
  "destroy,destroy!,delete"(model, call, context) {
    recordAccess(model, { kind: "write", operation: call.name }, context);
    return context.unknown();
  },
  "reload,lock!": (_, { receiver }) => receiver,
  "transaction,with_lock": (_, { block }, context) => block && transaction(block, context),
  slice: (_, { args }, context) =>
    context.record(
      names(context, args).map((name) => [name, context.unknown()]),
      !args.every((arg) => isWhole(arg, context)),
    ),
  "as_json,serializable_hash,attributes": serialised,
  to_json: (_, call, context) => call.receiver && context.callMethod(call.receiver, "as_json", call),
  "*": associated,
};

export const recordRows: Row[] = Object.entries(METHODS).map(([methods, method]) => ({
  type: "call",
  on: `${BASE}().{${methods}}`,
  run(call, context) {
    const model = context.classOf(call.receiver);
    return model && method(model, call, context);
  },
}));

/** The relation behind each association that was read, so that reading one twice gives the same thing. */
const loaded = new ValueMap<Value>();

function associated(model: Value, call: Call, context: PackContext): Value | undefined {
  const [, verb, built = call.name, bang = ""] = /^(build|create)_(\w+)(!)?$/.exec(call.name) ?? [];
  const association = associationOf(model, built, context);
  const target = association && targetOf(model, association, context);
  if (!target || !call.receiver) return undefined;
  if (verb)
    return context.callMethod(
      createRelation({ model: target, selector: [], loose: false }, context),
      verb + bang,
      call,
    );

  const read = context.derive(call.receiver, built, [], target);
  const source = { model: target, hasOtherFields: association.hasScope };
  if (!association.isMany) return recordOf(source, context, read);
  const relation = loaded.get(read) ?? createRelation({ ...source, selector: [], loose: association.mayJoin }, context);
  loaded.set(read, relation);
  return relation;
}
