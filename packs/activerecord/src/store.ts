// Records what a query does to a table.
import type { PackContext, Value } from "@suss/extractor";
import { associationOf, hasLibraryModule, inherited, tableOf } from "./model.js";
import { hasOnlyKeyFor } from "./schema.js";

const SYSTEMS: Record<string, string> = { postgis: "postgresql", mysql2: "mysql", trilogy: "mysql", sqlite3: "sqlite" };

const COLUMN_TEST =
  /\b(column_names|attribute_names|columns_hash|column_exists\?|has_attribute\?|respond_to\?)[^)\]\n]*/g;

export type Named = readonly (readonly [string, Value | undefined])[];

export interface Access {
  readonly kind: "read" | "write";
  readonly operation: string;
  readonly fields?: Named;
  readonly selector?: Named;
  /** The names go to the model's writers, rather than straight to the database. */
  readonly assigns?: boolean;
  /** The names may belong to another table, or be aliases. */
  readonly loose?: boolean;
}

/** The storage system, by the `ActiveRecord` constant of each evaluation in which this pack is on. */
const systems = new WeakMap<Value, string | null>();
const schemaFiles = new WeakMap<Value, string>();

export function startRecording(gemfile: string, context: PackContext): void {
  const [schema = "", dump = ""] = ["db/schema.rb", "db/structure.sql"].map((file) =>
    gemfile.replace(/Gemfile$/, file),
  );
  const schemaFile = context.fileExists(schema) ? schema : dump;
  // A plugin may have a Gemfile of its own, and uses the application's database.
  if (schemaFiles.has(context.global("ActiveRecord")) && !context.fileExists(schemaFile)) return;
  const settings = context.readText(gemfile.replace(/Gemfile$/, "config/database.yml")) ?? "";
  const adapters = new Set(
    Array.from(settings.matchAll(/^\s*adapter:\s*["']?(\w*)/gm), ([, name = ""]) => SYSTEMS[name] ?? name),
  );
  const { storageSystem } = context.options;
  const [only = null] = adapters.size === 1 ? adapters : [];
  schemaFiles.set(context.global("ActiveRecord"), schemaFile);
  systems.set(context.global("ActiveRecord"), typeof storageSystem === "string" ? storageSystem : only || null);
}

export function systemOf(context: PackContext): string | null | undefined {
  return systems.get(context.global("ActiveRecord"));
}

export function schemaFileOf(context: PackContext): string {
  return schemaFiles.get(context.global("ActiveRecord")) ?? "";
}

export function bindingOf(container: string | null, context: PackContext): Parameters<PackContext["effect"]>[0] {
  const storageSystem = systemOf(context) ?? null;
  return {
    transport: storageSystem ?? "storage",
    semantics: { name: "storage", storageSystem, scope: "default", container, accessPath: null },
  };
}

export function recordAccess(model: Value, access: Access, context: PackContext): void {
  if (!context.inUnit || systemOf(context) === undefined) return;
  const possibleFields: string[] = [];
  const table = tableOf(model, context);
  const schemaFile = schemaFileOf(context);
  const columns = (named: Named = []): Named =>
    named.flatMap(([name, value]) => {
      const { column, isCertain } = columnOf(model, name, access, context);
      const isAssociation = isCertain && column && table && hasOnlyKeyFor(column, table, schemaFile, context);
      if (column && isCertain && !isAssociation) return [[column, value] as const];
      if (column) possibleFields.push(isAssociation ? `${column}_id` : column);
      return [];
    });
  const [fields, selector] = [columns(access.fields), columns(access.selector)];
  // Views, serializers, callbacks and jobs are not read, so no column may be called unused for lack of a query.
  if (access.kind === "write" || !fields.some(([name]) => name === "*")) possibleFields.push("*");
  const interaction = {
    class: "storage-access" as const,
    kind: access.kind,
    operation: access.operation,
    fields: fields.map(([name]) => name),
    ...(selector.length > 0 && { selector: selector.map(([name]) => name) }),
    ...(possibleFields.length > 0 && { possibleFields }),
  };
  const sources = (named: Named): (readonly [string, Value])[] =>
    named.flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  const binding = bindingOf(table ?? null, context);
  context.effect(binding, interaction, { fields: sources(fields), selector: sources(selector) });
}

function columnOf(
  model: Value,
  name: string,
  access: Access,
  context: PackContext,
): { column?: string; isCertain?: boolean } {
  if (name === "*") return { column: name, isCertain: true };
  const association = associationOf(model, name, context);
  // `with_options` may have named another key, so it is not certain.
  if (association) return { column: association.foreignKey };

  const all = inherited(model, context);
  const column = all.find(({ aliases }) => aliases.has(name))?.aliases.get(name) ?? name;
  const hasWriter = (): boolean =>
    [`${name}=`, "method_missing"].some((method) => context.method(model, method) !== undefined) ||
    all.some(({ isExtended }) => isExtended) ||
    hasLibraryModule(model, context);
  const isVirtual =
    all.some(({ virtual, borrowsColumns }) => borrowsColumns || virtual.has(name)) || (access.assigns && hasWriter());
  return { column, isCertain: !isVirtual && !access.loose && !isTestedFor(column, context) };
}

/** Code that asks whether a column exists is ready for a schema without it. */
function isTestedFor(column: string, context: PackContext): boolean {
  const tests = (context.readText(context.file) ?? "").match(COLUMN_TEST) ?? [];
  return tests.some((test) => test.split(/\W+/).includes(column));
}
