import type { FieldDeclaration, SchemaAttribute } from "@loancrate/prisma-schema-parser";
import type { Metadata, Range } from "@suss/behavioral-ir";
import { attributesNamed, fieldList, textArgument } from "./attributes.js";
import { type Model, modelsIn } from "./schema.js";

type Contract = NonNullable<Metadata["storageContract"]>;
type Field = NonNullable<Contract["fields"]>[number];

interface Table {
  name: string;
  file: string;
  range: Range;
  contract: Contract;
}

/** A table for each model and view, and for each many-to-many relation that has no model of its own. */
export function tablesOf(models: Model[]): Table[] {
  const byName = new Map(models.map((model) => [model.name.value, model]));
  const joins = new Map(models.flatMap((model) => joinTables(model, byName)).map((table) => [table.name, table]));
  return [...models.map((model) => modelTable(model, byName)), ...joins.values()];
}

function modelTable(model: Model, models: ReadonlyMap<string, Model>): Table {
  const block = (name: string): SchemaAttribute[] =>
    attributesNamed(
      model.members.filter((member) => member.kind === "blockAttribute"),
      name,
    );
  const primary = block("id").flatMap((key) => fieldList(key));
  const declared = fieldsOf(model).map((field) =>
    models.has(typeOf(field)) ? relation(field) : column(field, primary),
  );
  const keys = [...block("id"), ...block("unique")];
  const compoundKeys = keys.map((key): Field => {
    const relationKey = fieldList(key);
    return { name: textArgument(key, "name", false) ?? relationKey.join("_"), derived: true, relationKey };
  });
  const counts: Field[] = declared.some((field) => field.relation) ? [{ name: "_count", derived: true }] : [];
  const physicalTable = textArgument(block("map")[0], "name");
  return {
    ...placeOf(model),
    name: model.name.value,
    contract: {
      fieldSet: "exhaustive",
      fields: [
        ...declared,
        ...compoundKeys.filter(({ name }) => !declared.some((field) => field.name === name)),
        ...counts,
      ],
      indexes: [
        ...keys.map((key) => ({ fields: fieldList(key), unique: true })),
        ...block("index").map((index) => ({ fields: fieldList(index) })),
      ],
      ...(physicalTable && { physicalTable }),
    },
  };
}

function column(field: FieldDeclaration, primary: string[]): Field {
  const has = (name: string): boolean => attributesNamed(field.attributes, name).length > 0;
  const mapped = textArgument(attributesNamed(field.attributes, "map")[0], "name");
  return {
    name: field.name.value,
    ...(mapped && { column: mapped }),
    type: typeOf(field) + (field.type.kind === "list" ? "[]" : ""),
    nullable: field.type.kind === "optional",
    ...((has("id") || primary.includes(field.name.value)) && { primary: true }),
    ...(has("unique") && { unique: true }),
    ...((has("default") || has("updatedAt")) && { hasDefault: true }),
  };
}

function relation(field: FieldDeclaration): Field {
  const relationKey = fieldList(relationOf(field));
  return {
    name: field.name.value,
    derived: true,
    relation: typeOf(field),
    ...(relationKey.length > 0 && { relationKey }),
  };
}

function joinTables(model: Model, models: ReadonlyMap<string, Model>): Table[] {
  const lists = (owner: Model | undefined): FieldDeclaration[] =>
    owner ? fieldsOf(owner).filter(({ type }) => type.kind === "list") : [];
  const labelOf = (field: FieldDeclaration): string | undefined => textArgument(relationOf(field), "name");
  return lists(model).flatMap((field): Table[] => {
    const isOtherEnd = (other: FieldDeclaration): boolean =>
      other !== field && typeOf(other) === model.name.value && labelOf(other) === labelOf(field);
    if (relationOf(field)?.args?.some((arg) => arg.kind === "namedArgument" && arg.name.value === "fields")) return [];
    if (!lists(models.get(typeOf(field))).some(isOtherEnd)) return [];
    const name = `_${labelOf(field) ?? [model.name.value, typeOf(field)].sort().join("To")}`;
    const fields = ["A", "B"].map((side) => ({ name: side, nullable: false, primary: true }));
    return [{ ...placeOf(model), name, contract: { fieldSet: "exhaustive", fields } }];
  });
}

function typeOf({ type }: FieldDeclaration): string {
  const base = type.kind === "typeId" || type.kind === "unsupported" ? type : type.type;
  return base.kind === "typeId" ? base.name.value : base.type.value;
}

function placeOf({ file, location }: Model): Pick<Table, "file" | "range"> {
  return { file, range: { start: location?.start.line ?? 1, end: location?.end.line ?? 1 } };
}

const fieldsOf = (model: Model): FieldDeclaration[] => model.members.filter((member) => member.kind === "field");
const relationOf = (field: FieldDeclaration): SchemaAttribute | undefined =>
  attributesNamed(field.attributes, "relation")[0];

export interface ModelField {
  readonly name: string;
  /** A scalar, an enum or another model. */
  readonly type: string;
  readonly isList: boolean;
}

/** The fields that the client has for each model of a file. */
export function fieldsByModel(file: string, text: string): [model: string, fields: ModelField[]][] {
  return modelsIn(file, text).map((model) => [
    model.name.value,
    fieldsOf(model)
      .filter(({ attributes }) => attributesNamed(attributes, "ignore").length === 0)
      .map((field) => ({ name: field.name.value, type: typeOf(field), isList: field.type.kind === "list" })),
  ]);
}
