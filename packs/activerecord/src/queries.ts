// The methods of model classes and relations.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { attributes, conditions, isAlias, joinsLater, listed } from "./arguments.js";
import { listOf } from "./json.js";
import { BASE, inherited } from "./model.js";
import { createRelation, found, type Relation, recordOf, relationOf } from "./relation.js";
import { type Access, type Named, recordAccess } from "./store.js";
import { mayBeInvalid, validate } from "./validation.js";

type Query = (relation: Relation, call: Call, context: PackContext) => Value | undefined;

const EVERYTHING: Named = [["*", undefined]];
const ERRORS = ["RecordNotFound", "RecordInvalid", "RecordNotSaved", "RecordNotDestroyed", "Rollback"];
const SUBJECT = `{${BASE},ActiveRecord.Relation()}`;

const QUERIES: Record<string, Query> = {
  "where,not,rewhere"(relation, call, context) {
    const selector = [...relation.selector, ...conditions(call, context)];
    if (call.args.length > 0 || call.keywords?.size)
      read(relation, call, context, { selector: conditions(call, context) });
    return createRelation({ ...relation, selector }, context);
  },
  "order,reorder,group"(relation, call, context) {
    const selector = [...listed(call, context), ...conditions(call, context)].filter(
      ([name]) => name !== "*" && !isAlias(name, context),
    );
    // A model's own method may be called on a relation that selects the name as an alias.
    const isChained = call.receiver === relation.model && /\bmodels\//.test(context.file);
    const files = inherited(relation.model, context).flatMap((own) => [...own.files]);
    const isModelsAlias = selector.some(([name]) => files.some((file) => isAlias(name, context, file)));
    read(relation, call, context, {
      selector,
      loose: relation.loose || isChained || isModelsAlias || joinsLater(context),
    });
    return createRelation(relation, context);
  },
  "select,reselect"(relation, call, context) {
    if (call.block) return iterate(relation, call, context);
    const fields = listed(call, context);
    read(relation, call, context, { fields, loose: relation.loose || joinsLater(context) });
    const loose = relation.loose || fields.some(([name]) => name === "*");
    return createRelation({ ...relation, loose, hasOtherFields: true }, context);
  },
  "joins,left_joins,left_outer_joins,eager_load,includes,from,merge,with": (relation, { name }, context) =>
    createRelation(
      {
        ...relation,
        loose: true,
        isDerived: relation.isDerived || name === "from",
        hasOtherFields: relation.hasOtherFields || name === "from" || name === "merge",
      },
      context,
    ),
  "all,limit,offset,distinct,preload,references,lock,readonly,unscope,unscoped,or,and,none,having,reverse_order,missing,associated,excluding,without,extending,strict_loading,load,reload,page,per,paginate,friendly"(
    relation,
    call,
    context,
  ) {
    if (call.name === "all") read(relation, call, context);
    return call.block ? context.call(call.block, { args: [] }) : createRelation(relation, context);
  },
  "find,find_signed!,first!,last!,take!,sole"(relation, call, context) {
    if (call.block) return iterate(relation, call, context);
    const byId = call.name === "find" && call.args[0];
    read(relation, call, context, byId ? { selector: relation.selector } : {});
    const asked = byId && relation.selector.length === 0 && context.field(byId, askedKey(relation, context));
    const record = found(asked && asked.kind === "unknown" ? asked : recordOf(relation, context), context);
    return byId && byId.kind === "list" ? context.list([record], true) : record;
  },
  "find_by,find_by!,find_sole_by,find_or_initialize_by,find_or_create_by,find_or_create_by!,create_or_find_by,create_or_find_by!"(
    relation,
    call,
    context,
  ) {
    const selector = conditions(call, context);
    read(relation, call, context, { selector });
    const record = recordOf(relation, context);
    if (call.name === "find_by") return record;
    if (!call.name.includes("_or_")) return found(record, context);
    return context.branch(
      record,
      () => record,
      () => build(relation, call, context),
    );
  },
  "first,last,take,second,find_signed"(relation, call, context) {
    read(relation, call, context);
    const record = recordOf(relation, context);
    return call.args.length > 0 && call.name !== "find_signed" ? context.list([record], true) : record;
  },
  "new,build,create,create!,first_or_create,first_or_create!,first_or_initialize": build,
  "pluck,pick,sum,minimum,maximum,average,count"(relation, call, context) {
    if (call.block) return iterate(relation, call, context);
    const fields = listed(call, context).filter(([name]) => name !== "all");
    read(relation, call, context, { fields, loose: relation.loose });
    return undefined;
  },
  "exists?"(relation, call, context) {
    read(relation, call, context, { fields: [], selector: conditions(call, context) });
    const id = call.args[0] ?? call.keywords?.get("id");
    if (id?.kind !== "unknown") return undefined;
    // Where the answer is yes, a `find` of the same id succeeds.
    const record = recordOf(relation, context);
    context.set(id, askedKey(relation, context), record);
    const exists = context.not(context.not(record));
    const isExact = relation.selector.length === 0 && (call.keywords?.size ?? 0) <= 1;
    return isExact
      ? exists
      : context.branch(
          exists,
          () => context.undecided("the record fits"),
          () => exists,
        );
  },
  "update_all,insert,insert!,insert_all,insert_all!,upsert,upsert_all,update,update!"(relation, call, context) {
    const fields =
      call.name === "update_all"
        ? conditions(call, context)
        : attributes(
            { ...call, keywords: call.args.length > 0 && !call.name.startsWith("update") ? undefined : call.keywords },
            context,
          );
    const access = {
      fields: fields.length > 0 ? fields : EVERYTHING,
      selector: relation.selector,
      assigns: /^update!?$/.test(call.name),
    };
    if (access.assigns) findById(relation.model, call, context);
    recordAccess(relation.model, { kind: "write", operation: call.name, ...access }, context);
    return context.unknown();
  },
  "delete,destroy,delete_all,destroy_all,delete_by,destroy_by"({ model, selector }, call, context) {
    if (call.name === "destroy") findById(model, call, context);
    recordAccess(
      model,
      { kind: "write", operation: call.name, selector: [...selector, ...conditions(call, context)] },
      context,
    );
    return context.unknown();
  },
  "each,find_each,map,flat_map,filter_map,each_with_index,reject,filter,detect,to_a": iterate,
  "as_json,to_json": (relation, call, context) =>
    listOf(context.callMethod(recordOf(relation, context), "as_json", call), context),
  "klass,model": ({ model }, { receiver }) => (receiver === model ? undefined : model),
  "transaction,with_lock": (_, { block }, context) => block && transaction(block, context),
  "*": named,
};

function askedKey({ model }: Relation, context: PackContext): string {
  return `%record of ${context.nameOf(model)}`;
}

/** What each record that is not saved yet was given. */
export const builtWith = new ValueMap<Named>();

export const queryRows: Row[] = [
  ...ERRORS.map(
    (name): Row => ({ type: "extends", on: `ActiveRecord.${name}`, base: "ActiveRecord.ActiveRecordError" }),
  ),
  {
    type: "call",
    on: BASE,
    run: (call, context) => void (call.receiver && builtWith.set(call.receiver, attributes(call, context))),
  },
  ...Object.entries(QUERIES).map(
    ([methods, query]): Row => ({
      type: "call",
      on: `${SUBJECT}.{${methods}}`,
      run(call, context) {
        const relation = relationOf(call.receiver);
        return relation && query(relation, call, context);
      },
    }),
  ),
];

/** `Model.update(id, ...)` and `Model.destroy(id)` first find the record. */
function findById(model: Value, { receiver, args: [id] }: Call, context: PackContext): void {
  const isId = id !== undefined && id.kind !== "object" && context.string(id) !== "all";
  if (receiver === model && isId && !context.classOf(id)) found(context.unknown(model), context);
}

/** A transaction swallows the `Rollback` that ends it. */
export function transaction(block: Value, context: PackContext): Value {
  return context.attempt(
    () => context.call(block, { args: [] }),
    (error) =>
      context.split(error, (one) =>
        context.is(one, "ActiveRecord.Rollback") ? context.literal(null) : context.raise(one),
      ),
  );
}

/** A filter names a column of the model's own table, whatever is joined to it. */
function read({ model, isDerived }: Relation, call: Call, context: PackContext, access: Partial<Access> = {}): void {
  const loose = isDerived || access.loose;
  recordAccess(model, { kind: "read", operation: call.name, fields: EVERYTHING, ...access, loose }, context);
}

function iterate(relation: Relation, call: Call, context: PackContext): Value {
  const records = context.list([], true);
  const method = call.name === "find_each" ? "each" : call.name;
  const { block } = call;
  if (!block) return context.callMethod(records, method, call);
  const typed = context.native(method, ({ args }) =>
    context.call(block, { args: [recordOf(relation, context), ...args.slice(1)] }),
  );
  return context.callMethod(records, method, { ...call, block: typed });
}

function build({ model }: Relation, call: Call, context: PackContext): Value {
  const record = context.allocate(model);
  if (call.block) context.call(call.block, { args: [record] });
  // A relation adds attributes of its own.
  if (call.name.endsWith("!") && (call.receiver !== model || mayBeInvalid(model, call, context)))
    validate(model, context);
  if (call.name.includes("create")) {
    const fields = [
      ...attributes(call, context),
      ...(call.args.some((arg) => arg.kind !== "object") ? EVERYTHING : []),
    ];
    recordAccess(model, { kind: "write", operation: call.name, fields, assigns: true }, context);
  } else if (!context.method(model, "initialize")) builtWith.set(record, attributes(call, context));
  return record;
}

/** A scope, a class method that is called on a relation, or a finder such as `find_by_email`. */
function named(relation: Relation, call: Call, context: PackContext): Value | undefined {
  const { model } = relation;
  const scopes = inherited(model, context).find((own) => own.scopes.has(call.name))?.scopes;
  if (scopes) {
    const [body, receiver] = [scopes.get(call.name), createRelation(relation, context)];
    const result = body && context.callOn(body, { ...call, receiver });
    return result && relationOf(result)
      ? result
      : createRelation(body ? { ...relation, loose: true, hasOtherFields: true } : relation, context);
  }
  if (call.receiver !== model && context.get(model, call.name).kind === "function") {
    return context.callMethod(model, call.name, call);
  }
  const [, columns, bang] = /^find_by_(\w+)(!)?$/.exec(call.name) ?? [];
  if (!columns) return undefined;
  const selector = columns.split("_and_").map((column, position) => [column, call.args[position]] as const);
  read(relation, call, context, { selector, loose: true });
  return bang ? found(recordOf(relation, context), context) : recordOf(relation, context);
}
