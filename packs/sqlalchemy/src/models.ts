import { type Call, linesOfCall, type PackContext, type Row, type Slot, type Value } from "@suss/extractor";
import { backReference, describeAttribute, type Field, named } from "./columns.js";
import { newStatement } from "./statements.js";
import { addTable, columnValue, namesAskedFor, record, type Table, tableOf } from "./tables.js";

const DECLARATIVE = `{${named("DeclarativeBase,declarative_base(),generate_base()")},flask_sqlalchemy.SQLAlchemy().Model}`;
const BASE = `{${DECLARATIVE},sqlmodel.SQLModel}`;
const MIXINS = "{sqlalchemy,sqlmodel,flask_sqlalchemy,flask_login,builtins,typing}.**";
const DECLARES = /^(Column|mapped_column|relationship)$/;
const INHERITED = /^(_|model_|(metadata|registry|query_class|from_orm|parse_obj|schema|validate|construct|mro)$)/;

/** The names that a constructor was given, for each new row. */
export const constructedWith = new WeakMap<Value, readonly string[]>();
const backReferences = new WeakMap<object, Set<string>>();

export const modelRows: Row[] = [
  { type: "call", on: `${BASE}.__init_subclass__`, run: declareModel },
  { type: "call", on: DECLARATIVE, run: construct },
  { type: "read", on: `${BASE}.*`, run: missingAttribute },
  { type: "write", on: `${BASE}().*`, run: updateRow },
  { type: "returns", on: named("aliased,deferred"), value: "0" },
];

function declareModel({ receiver: cls, keywords }: Call, context: PackContext): Value | undefined {
  if (!cls) return undefined;
  const isSqlModel = context.is(cls, "sqlmodel.SQLModel");
  if (isSqlModel && !context.truth(keywords?.get("table"))) return undefined;
  const name = context.nameOf(cls) ?? "";
  const stated = context.get(cls, "__tablename__");
  const ancestors = context.ancestors(cls);
  const isAbstract = context.entries(cls)?.some(([member]) => member === "__abstract__");
  const namesItself = isSqlModel || context.is(cls, "flask_sqlalchemy.**");
  if (isAbstract || (!namesItself && stated.kind === "unknown" && !context.method(cls, "__table__"))) return undefined;

  const slots = attributesOf(cls, context);
  let fields: readonly Field[] | undefined;
  const sharers: Table[] = [];
  const table: Table = {
    name,
    cls,
    sharers,
    fields: () => (fields ??= slots.map((slot) => describeAttribute(slot, isSqlModel, context))),
  };
  const isWhole =
    ancestors.every((base) => base.kind === "class" || context.is(base, MIXINS)) && !context.method(cls, "__table__");
  const derivedName = isSqlModel ? name.toLowerCase() : name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  const computed = stated.kind === "function" ? context.call(stated, { args: [cls] }) : stated;
  const parent = ancestors.slice(1).find(tableOf);
  const hasOwnTable =
    context.entries(cls)?.some(([member]) => member === "__tablename__") || stated.kind === "function";
  // SQL text is held against the parent, which has the columns of all that share its table.
  const shared = context.isNothing(computed) || !hasOwnTable ? tableOf(parent) : undefined;
  shared?.sharers?.push(table);
  const physicalTable = shared ? undefined : (context.string(computed) ?? (namesItself ? derivedName : undefined));
  addTable(cls, table, { physicalTable, isWhole }, context);
  for (const { name: attribute, fallback } of slots) {
    const added = backReference(fallback, context);
    if (added) addedElsewhere(context).add(added);
    const isMapped = !fallback || fallback.kind === "unknown" || (isSqlModel && fallback.kind !== "function");
    if (isMapped) context.set(cls, attribute, columnValue(table, attribute, context));
  }
  return context.literal(null);
}

/** Annotated and plain attributes, the inherited ones first. */
function attributesOf(cls: Value, context: PackContext): Slot[] {
  const slots = new Map(context.declaredFields(cls).map((slot) => [slot.name, slot]));
  for (const ancestor of context.ancestors(cls).toReversed()) {
    for (const [name, value] of ancestor.kind === "class" ? (context.entries(ancestor) ?? []) : []) {
      const known = slots.get(name);
      if (known && tableOf(ancestor)) continue;
      slots.set(name, {
        name,
        kind: "field",
        fallback: declaredBy(value, cls, context),
        get annotation() {
          return known?.annotation;
        },
      });
    }
  }
  return [...slots.values()].filter(({ name }) => !name.startsWith("__") && name !== "model_config");
}

/** A `declared_attr` method that returns a column or a relationship stands for it. */
function declaredBy(value: Value, cls: Value, context: PackContext): Value {
  const method = context.is(value, named("declared_attr()")) ? context.madeBy(value)?.args[0] : value;
  if (method?.kind !== "function") return value;
  const isMarked = context.is(context.field(method, "__unread_decorator__"), `${named("declared_attr")}{,.*}()`);
  const isDeclaration = isMarked || context.outline(method)?.calls.some((name) => DECLARES.test(name));
  return isDeclaration ? context.call(method, { args: [cls] }) : value;
}

function addedElsewhere(context: PackContext): Set<string> {
  const key = context.global("str");
  const names = backReferences.get(key) ?? new Set();
  backReferences.set(key, names);
  return names;
}

/** Whether a name that is no declared field may still be valid on a model. */
export function mayExist({ cls, fields }: Table, name: string, context: PackContext): boolean {
  if (fields().some((field) => field.name === name)) return false;
  if (addedElsewhere(context).has(name)) return true;
  return cls !== undefined && (context.method(cls, name) !== undefined || isAddedLast(cls, name, context));
}

/** SQLAlchemy calls these hooks once every model is there, and they may add attributes to their class. */
function isAddedLast(cls: Value, name: string, context: PackContext): boolean {
  return ["__declare_first__", "__declare_last__"].some((hook) => {
    const file = context.signature(context.method(cls, hook))?.file;
    return file !== undefined && new RegExp(String.raw`\bcls\.${name} *=`).test(context.readText(file) ?? "");
  });
}

function missingAttribute(cls: Value | undefined, name: string, context: PackContext): Value | undefined {
  const table = tableOf(cls);
  if (!cls || !table || name === "" || INHERITED.test(name)) return undefined;
  if (name === "query") return newStatement("select", [cls], context);
  const text = context.readText(context.file) ?? "";
  // `hasattr` and `getattr` ask whether an attribute is there, which is no fault when it is not.
  const isNamed = new RegExp(`\\b${table.name}\\.${name}\\b`).test(text);
  const isAsked = namesAskedFor(context).includes(name);
  // No column can be called.
  if (text.includes(`${table.name}.${name}(`) || isSpeltOut(`.${name}(`, context)) return context.unknown();
  // Set-up code that goes through the classes of a package reads what only some of them have.
  const isMeant = isNamed || (context.inUnit && isSpeltOut(`.${name}`, context));
  if (isAsked || mayExist(table, name, context) || !isMeant) return context.unknown();
  record(table.name, { kind: "read", fields: [], selector: [name] }, context);
  return context.unknown();
}

/** Whether the running call's source has this text. */
export function isSpeltOut(text: string, context: PackContext): boolean {
  return linesOfCall(context).some((line) => line.includes(text));
}

function construct({ receiver, keywords = new Map(), open }: Call, context: PackContext): undefined {
  const table = tableOf(context.classOf(receiver));
  if (!receiver || !table) return;
  for (const [name, value] of keywords) context.set(receiver, name, value);
  // A key that only some paths put into a spread dictionary may be meant for another model, which those paths pick.
  const isMeant = ([name, value]: [string, Value]): boolean =>
    value.kind !== "choice" ||
    table.fields().some((field) => field.name === name) ||
    context.truth(context.isNull(value)) === false;
  constructedWith.set(receiver, [...[...keywords].filter(isMeant).map(([name]) => name), ...(open ? ["*"] : [])]);
}

/** The session writes a loaded row's changed columns. Any other attribute is only kept on the object. */
function updateRow(row: Value, name: string, _value: Value, context: PackContext): void {
  const table = tableOf(context.classOf(row));
  const isColumn = name === "*" || table?.fields().some((field) => field.name === name && !field.derived);
  if (table && isColumn) record(table.name, { kind: "write", fields: [name], operation: "update" }, context);
}
