// When a method with a bang raises `RecordInvalid`.
import type { Call, PackContext, Value } from "@suss/extractor";
import { attributes } from "./arguments.js";
import { associationOf, inherited } from "./model.js";
import { raise } from "./relation.js";

/** Stamping a row with the time is bookkeeping, which no request can make fail. */
const NOW = "{Time,Time.zone,Time.zone(),DateTime,Date}.{current,now,today}{,()}";

/** What a method with a bang does before it saves. */
export function validate(model: Value, context: PackContext): void {
  if (!inherited(model, context).some(({ validates }) => validates)) return;
  context.branch(context.undecided(`the ${context.nameOf(model)} is invalid`), () => raise("RecordInvalid", context));
}

/** Whether a request can decide if the record of `Model.create!` is valid. Constants were written to pass. */
export function mayBeInvalid(model: Value, call: Call, context: PackContext): boolean {
  const given = attributes(call, context);
  const isOpen = call.args.some((arg) => arg.kind !== "object" || context.classOf(arg) || context.isOpen(arg));
  if (isOpen || call.open || call.block || given.length === 0) return true;
  return given.some(([name, value]) => value?.kind !== "literal" && isValidated(model, name, context));
}

/** Whether `update!` can fail on a row that was valid when it was loaded, and has not been changed since. */
export function mayBecomeInvalid(model: Value, call: Call, context: PackContext): boolean {
  const given = attributes(call, context);
  const isNow = (value: Value | undefined): boolean => value !== undefined && context.is(value, NOW);
  if (given.length > 0 && !call.open && given.every(([, value]) => isNow(value))) return false;
  return mayBeInvalid(model, call, context) || given.some(([name]) => isValidated(model, name, context));
}

function isValidated(model: Value, name: string, context: PackContext): boolean {
  const all = inherited(model, context);
  const column = associationOf(model, name, context)?.foreignKey ?? name;
  const isIndirect =
    context.method(model, `${name}=`) !== undefined ||
    all.some(({ aliases, virtual }) => aliases.has(name) || virtual.has(name));
  const names = ["*", name, column, name.replace(/_id$/, "")];
  return isIndirect || all.some(({ validated }) => names.some((each) => validated.has(each)));
}

/** An application that loads no defaults of Rails 5 or later does not require what a record belongs to. */
export function requiresOwners(context: PackContext): boolean {
  const root = context.file.replace(/(^|\/)(app|lib)\/.*/, "$1");
  const settings = context.readText(`${root}config/application.rb`);
  if (settings === undefined) return true;
  const all = `${settings}\n${context.readText(`${root}config/initializers/new_framework_defaults.rb`) ?? ""}`;
  const [, stated] = /^[^#\n]*belongs_to_required_by_default\s*=\s*(\w+)/m.exec(all) ?? [];
  return stated ? stated !== "false" : /^[^#\n]*\bload_defaults\b/m.test(settings);
}
