import type { PackContext, Value } from "@suss/extractor";

export const BASE = "ActiveRecord.Base";

export interface Association {
  readonly isMany: boolean;
  /** It goes through another table, or has a scope that may. */
  readonly mayJoin: boolean;
  readonly hasScope: boolean;
  /** Undefined when it may be any class. */
  readonly className: string | undefined;
  /** The association that it goes through, and what that one's class may call it. */
  readonly through?: { readonly name: string; readonly sources: readonly string[] };
  /** The column of this table that holds the other record's id. */
  readonly foreignKey: string | undefined;
}

/** What the body of one model class declares. */
export class Declarations {
  readonly associations = new Map<string, Association>();
  /** A scope that an enum adds has no body. */
  readonly scopes = new Map<string, Value | undefined>();
  readonly aliases = new Map<string, string>();
  /** Attributes that may have no column. */
  readonly virtual = new Set<string>();
  /** Those of them that are sent with the columns. */
  readonly attributes = new Set<string>();
  /** The attributes whose values decide whether a record is valid. `*` is any. */
  readonly validated = new Set<string>();
  /** The files that call its macros. */
  readonly files = new Set<string>();
  table: Value | undefined;
  isAbstract = false;
  validates = false;
  /** It calls a macro of another library, which may define any attribute. */
  isExtended = false;
  /** Its records may be sent with fields that neither the table nor `attributes` has. */
  hasOtherFields = false;
  usesDevise = false;
  /** It acts as another model, whose columns its queries may name. */
  borrowsColumns = false;
}

const declared = new WeakMap<Value, Declarations>();

export function declarationsOf(model: Value): Declarations {
  const own = declared.get(model) ?? new Declarations();
  declared.set(model, own);
  return own;
}

/** Those of the model, then those of its parents. */
export function inherited(model: Value, context: PackContext): Declarations[] {
  return context
    .ancestors(model)
    .map((cls) => declared.get(cls))
    .filter((own) => own !== undefined);
}

/** Whether it includes a module of a gem, beside the library's own base class. */
export function hasLibraryModule(model: Value, context: PackContext): boolean {
  return context.ancestors(model).filter((cls) => cls.kind !== "class").length > 1;
}

export function associationOf(model: Value, name: string, context: PackContext): Association | undefined {
  return inherited(model, context)
    .find(({ associations }) => associations.has(name))
    ?.associations.get(name);
}

/** The class is looked for in the model's own namespace, and then outwards. */
export function targetOf(model: Value, { className, through }: Association, context: PackContext): Value | undefined {
  const first = through && associationOf(model, through.name, context);
  const between = first && targetOf(model, { ...first, through: undefined }, context);
  const [source] = between ? through.sources.flatMap((name) => associationOf(between, name, context) ?? []) : [];
  if (between && source?.className) return targetOf(between, { ...source, through: undefined }, context);
  const namespace = className?.startsWith("::") ? [] : (context.nameOf(model)?.split("::") ?? []);
  for (let length = namespace.length; className && length >= 0; length -= 1) {
    const found = context.global([...namespace.slice(0, length), className].join("::"));
    if (found.kind === "class" && context.is(found, BASE)) return found;
  }
  return undefined;
}

/** A subclass of a model shares its table. */
export function tableOf(model: Value, context: PackContext): string | undefined {
  const classes = context.ancestors(model).filter((cls) => cls.kind === "class" && context.is(cls, BASE));
  const named = classes.map((cls) => declared.get(cls)?.table).find((table) => table !== undefined);
  if (named) return context.string(named);
  // An initializer may have reopened the library's own class.
  const base = classes.findLast(
    (cls) => !declared.get(cls)?.isAbstract && context.nameOf(cls) !== "ActiveRecord::Base",
  );
  const name = base && context.nameOf(base);
  if (!name || context.get(model, "table_name").kind === "function") return undefined;

  const [, namespace, own = name] = /^(.*)::(\w+)$/.exec(name) ?? [];
  const prefix = prefixOf(namespace, base, context);
  return prefix === undefined ? undefined : prefix + inflect(context, own, "tableize");
}

function prefixOf(namespace: string | undefined, model: Value, context: PackContext): string | undefined {
  const parent = namespace === undefined ? undefined : context.global(namespace);
  if (parent?.kind === "class" && context.is(parent, BASE)) {
    const table = tableOf(parent, context);
    return table && `${inflect(context, table, "singularize")}_`;
  }
  const owner = [parent, model].find(
    (cls) => cls?.kind === "class" && context.get(cls, "table_name_prefix").kind === "function",
  );
  if (owner) return context.string(context.callMethod(owner, "table_name_prefix"));
  return namespace?.includes("::") ? prefixOf(namespace.replace(/::\w+$/, ""), model, context) : "";
}

export function inflect(context: PackContext, word: string, method: string): string {
  return context.string(context.callMethod(context.literal(word), method)) ?? word;
}

export function names(context: PackContext, values: readonly Value[]): string[] {
  return values.flatMap((value) => context.possibleItems(value)).flatMap((item) => context.string(item) ?? []);
}
