// What a record is sent as: its table's columns, as `as_json` narrows and extends them.
import type { Call, PackContext, Value } from "@suss/extractor";
import { associationOf, hasLibraryModule, inherited, names, tableOf, targetOf } from "./model.js";
import { hasOtherFields, recordOf } from "./relation.js";
import { columnsOf } from "./schema.js";
import { schemaFileOf } from "./store.js";

type Options = ReadonlyMap<string, Value>;

const OPTIONS = ["only", "except", "methods", "include"];
/** What `as_json` is built on, the outermost first. */
const SERIALISERS = ["as_json", "serializable_hash", "attributes"];
/** https://github.com/heartcombo/devise/blob/v4.9.4/lib/devise/models/authenticatable.rb#L59 */
const HIDDEN_BY_DEVISE =
  /^(encrypted_password|password_salt|(reset_password|confirmation|remember|unlock)_token|(reset_password_sent|remember_created|confirmed|confirmation_sent|locked)_at|sign_in_count|(current|last)_sign_in_(at|ip)|unconfirmed_email|failed_attempts)$/;

/** The hash that one of `SERIALISERS` gives for a record. */
export function serialised(model: Value, call: Call, context: PackContext): Value {
  const [given] = call.args;
  const isRead = !given || context.isNothing(given) || (given.kind === "object" && !context.isOpen(given));
  // The method itself may be the project's too, which then called this one through `super`.
  const inner = SERIALISERS.slice(SERIALISERS.indexOf(call.name) + 1);
  if (!isRead || inner.some((name) => context.method(model, name))) return context.unknown();
  const options = new Map([...(context.entries(given) ?? []), ...(call.keywords ?? [])]);
  const columns = hasOtherFields(call.receiver) ? undefined : attributesOf(model, context);
  const isHiding = call.name !== "attributes" && inherited(model, context).some((own) => own.usesDevise);
  return hashOf(
    model,
    columns?.filter((name) => !(isHiding && HIDDEN_BY_DEVISE.test(name))),
    options,
    context,
  );
}

function hashOf(model: Value, columns: readonly string[] | undefined, options: Options, context: PackContext): Value {
  const [only, except, methods, include] = OPTIONS.map((key) => options.get(key));
  const listed = (list: Value | undefined): string[] => (list ? names(context, [list]) : []);
  const own = only ? listed(only) : columns?.filter((name) => !listed(except).includes(name));
  if (!own || options.has("root") || wrapsInRoot(context)) return context.unknown();
  const included = includedBy(include, context);
  return context.record(
    [
      ...[...own, ...listed(methods)].map((name): [string, Value] => [name, context.unknown()]),
      ...(included ?? []).map(([name, inner]): [string, Value] => [name, associated(model, name, inner, context)]),
    ],
    !included || [only, methods].some((list) => list && !isWhole(list, context)),
  );
}

export function isWhole(list: Value, context: PackContext): boolean {
  return context.string(list) !== undefined || context.items(list)?.length === names(context, [list]).length;
}

/** The associations that `include:` names, each with its own options. Undefined when some were not read. */
function includedBy(include: Value | undefined, context: PackContext): [string, Value | undefined][] | undefined {
  const parts = (include ? (context.items(include) ?? [include]) : []).map(
    (part): [string, Value | undefined][] | undefined => {
      const name = context.string(part);
      if (name !== undefined) return [[name, undefined]];
      return part.kind === "object" && !context.isOpen(part)
        ? context.entries(part)?.map(([key, value]) => [key, value])
        : undefined;
    },
  );
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function associated(model: Value, name: string, options: Value | undefined, context: PackContext): Value {
  const association = associationOf(model, name, context);
  const target = association && targetOf(model, association, context);
  if (!target || context.method(model, name) || context.method(target, "serializable_hash")) return context.unknown();
  const receiver = recordOf({ model: target, hasOtherFields: association.hasScope }, context);
  const hash = serialised(target, { name: "serializable_hash", receiver, args: options ? [options] : [] }, context);
  return association.isMany ? listOf(hash, context) : hash;
}

/** Any number of values like this one. */
export function listOf(item: Value, context: PackContext): Value {
  const block = context.native("each", () => item);
  return context.callMethod(context.list([], true), "map", { args: [], block });
}

/** Undefined where a subclass or a gem may add some. */
function attributesOf(model: Value, context: PackContext): string[] | undefined {
  const all = inherited(model, context);
  if (hasLibraryModule(model, context) || all.some((own) => own.hasOtherFields)) return undefined;
  const table = tableOf(model, context);
  const columns = table === undefined ? undefined : columnsOf(table, schemaFileOf(context), context);
  if (!columns || columns.has("type")) return undefined;
  return [...new Set([...columns, ...all.flatMap(({ attributes }) => [...attributes])])];
}

function wrapsInRoot(context: PackContext): boolean {
  const root = schemaFileOf(context).replace(/db\/[^/]*$/, "");
  return ["config/application.rb", "config/initializers/wrap_parameters.rb", "app/models/application_record.rb"].some(
    (file) => /^[^#\n]*include_root_in_json\s*=\s*true/m.test(context.readText(`${root}${file}`) ?? ""),
  );
}
