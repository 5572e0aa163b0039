// The calls in the body of a model.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { BASE, type Declarations, declarationsOf, inflect, names } from "./model.js";
import { requiresOwners } from "./validation.js";

const KEEPS_TO_ITS_TABLE = /^acts_as_(list|paranoid|tenant|tree|nested_set|taggable(_on)?|votable|voter)$/;

const MACROS: Record<string, (own: Declarations, call: Call, context: PackContext) => void> = {
  "belongs_to,has_one,has_many,has_and_belongs_to_many": associate,
  scope(own, { args: [name, body] }, context) {
    own.scopes.set(context.string(name) ?? "", body);
  },
  enum(own, { args, keywords }, context) {
    const definitions: [string, Value][] = args[0]
      ? [[context.string(args[0]) ?? "", args[1] ?? context.record(keywords ?? [])]]
      : [...(keywords ?? [])].filter(([name]) => !name.startsWith("_"));
    for (const [name, values] of definitions) {
      const affix = (option: string): string | [] => {
        const given = keywords?.get(option) ?? keywords?.get(`_${option}`);
        return context.primitive(given) === true ? name : (context.string(given) ?? []);
      };
      for (const key of context.entries(values)?.map(([key]) => key) ?? names(context, [values])) {
        const scope = [affix("prefix"), key, affix("suffix")].flat().join("_");
        own.scopes.set(scope, undefined).set(`not_${scope}`, undefined);
      }
      if (keywords?.has("validate")) own.validated.add(name);
    }
  },
  alias_attribute(own, { args }, context) {
    const [alias, column] = names(context, args);
    if (alias && column) own.aliases.set(alias, column);
  },
  "attribute,store,store_accessor,has_one_attached,has_many_attached,has_rich_text,composed_of"(own, call, context) {
    const accessors = call.keywords?.get("accessors");
    for (const name of names(context, accessors ? [accessors] : call.args)) own.virtual.add(name);
    if (call.name === "attribute") for (const name of names(context, call.args.slice(0, 1))) own.attributes.add(name);
    own.hasOtherFields ||= call.name === "attribute" && context.string(call.args[0]) === undefined;
    own.isExtended ||= ["prefix", "suffix"].some((key) => call.keywords?.has(key));
  },
  default_scope(own, _, context) {
    own.hasOtherFields ||= /\bselect\b/.test(context.readText(context.file) ?? "");
  },
  "include_root_in_json="(own) {
    own.hasOtherFields = true;
  },
  delegate_missing_to(own) {
    own.isExtended = true;
  },
  accepts_nested_attributes_for(own, { args }, context) {
    for (const name of names(context, args)) own.virtual.add(`${name}_attributes`);
  },
  has_secure_password(own, { args }, context) {
    const [name = "password"] = names(context, args);
    for (const ending of ["", "_confirmation", "_challenge"]) own.virtual.add(name + ending);
    own.validates = true;
  },
  "validate,validates,validates_*"(own, call, context) {
    const { args } = call;
    own.validates = true;
    for (const name of looksAtOthers(call, context) ? ["*"] : names(context, args)) own.validated.add(name);
    // `confirmation` and `acceptance` define attributes.
    const isAccepted = call.name === "validates_acceptance_of" || call.keywords?.has("acceptance");
    for (const name of names(context, args)) {
      own.virtual.add(`${name}_confirmation`);
      if (isAccepted) own.virtual.add(name);
    }
  },
  // It may make a validated attribute from any other.
  before_validation(own) {
    own.validated.add("*");
  },
  "table_name="(own, { args: [table] }) {
    own.table = table;
  },
  // The tables of another database are not in this one's schema.
  "table_name_prefix=,table_name_suffix=,establish_connection,connects_to"(own, call, context) {
    if (context.string(context.pick(call, "database.writing")) !== "primary") own.table = context.unknown();
  },
  "abstract_class=,primary_abstract_class"(own, { args }, context) {
    own.isAbstract = context.primitive(args[0]) !== false;
  },
  // It lets queries name an attribute which is stored under another name.
  blind_index(own, { args }, context) {
    for (const name of names(context, args)) own.virtual.add(name);
  },
  // The name_of_person gem splits it into a first and a last name.
  has_person_name(own) {
    own.virtual.add("name");
  },
  // Gems that keep several attributes in one column.
  "has_ancestry,has_closure_tree,has_flags,typed_store,jsonb_accessor,attr_json,store_attribute"(own) {
    own.isExtended = true;
    own.hasOtherFields = true;
  },
  "devise,acts_as,acts_as_*,has_attached_file,mount_uploader,mount_uploaders,monetize,translates,has_encrypted,attr_encrypted,delegated_type"(
    own,
    { name },
  ) {
    own.usesDevise ||= name === "devise";
    own.hasOtherFields ||= name !== "devise";
    own.borrowsColumns ||= name.startsWith("acts_as") && !KEEPS_TO_ITS_TABLE.test(name);
    own.isExtended = true;
    own.validates = true;
    own.validated.add("*");
  },
};

export const macroRows: Row[] = [
  ...Object.entries(MACROS).map(
    ([macros, run]): Row => ({
      type: "call",
      on: `${BASE}.{${macros}}`,
      run(call, context) {
        if (call.receiver?.kind !== "class") return call.receiver;
        const own = declarationsOf(call.receiver);
        own.files.add(context.file);
        run(own, call, context);
        return call.receiver;
      },
    }),
  ),
  {
    type: "call",
    on: `${BASE}.with_options`,
    run: ({ receiver, block }, context) => receiver && block && context.call(block, { args: [receiver] }),
  },
];

function associate(own: Declarations, { name: macro, args, keywords }: Call, context: PackContext): void {
  const name = context.string(args[0]);
  if (!name) return;
  const option = (key: string): string | undefined => context.string(keywords?.get(key));
  const isMany = macro.endsWith("many");
  const isOwner = macro === "belongs_to";
  const usual = inflect(context, option("source") ?? name, isMany ? "classify" : "camelize");
  const through = keywords?.has("class_name") || keywords?.has("source_type") ? undefined : option("through");
  const source = option("source");
  const sources = source ? [source] : [inflect(context, name, "singularize"), name];
  own.associations.set(name, {
    isMany,
    hasScope: args.length > 1,
    through: through ? { name: through, sources } : undefined,
    mayJoin: macro !== "has_many" || args.length > 1 || keywords?.has("through") === true,
    className: keywords?.has("polymorphic") ? undefined : (option("class_name") ?? option("source_type") ?? usual),
    foreignKey: isOwner ? (option("foreign_key") ?? `${name}_id`) : undefined,
  });
  if (isMany) own.virtual.add(`${inflect(context, name, "singularize")}_ids`);
  if (!isOwner || !isRequired(keywords, context)) return;
  own.validates = true;
  own.validated.add(name).add(option("foreign_key") ?? name);
}

function isRequired(options: Call["keywords"], context: PackContext): boolean {
  if (options?.has("optional")) return context.primitive(options.get("optional")) !== true;
  if (options?.has("required")) return context.primitive(options.get("required")) !== false;
  return requiresOwners(context);
}

/** Whether a validation may depend on attributes that it does not name. */
function looksAtOthers(call: Call, context: PackContext): boolean {
  const options = [...(call.keywords ?? [])].flatMap(([key, value]) => [
    key,
    ...(context.entries(value) ?? []).map(([inner]) => inner),
  ]);
  return (
    ["validate", "validates_with", "validates_each", "validates_comparison_of"].includes(call.name) ||
    options.some((key) => ["if", "unless", "scope", "comparison"].includes(key))
  );
}
