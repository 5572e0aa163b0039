// The shape of the rows that a query gives: https://www.prisma.io/docs/orm/prisma-client/queries/select-fields
import type { TypeShape } from "@suss/behavioral-ir";
import { fieldsByModel, type ModelField } from "@suss/contract-prisma";
import { fieldsOf, type PackContext, type Value } from "@suss/extractor";
import { projectOf } from "./project.js";

const UNKNOWN: TypeShape = { type: "unknown" };
const MAX_DEPTH = 4;

const parsed = new WeakMap<PackContext, Map<string, Map<string, ModelField[]>>>();

/** The types of the columns are left unknown, and so is whether a row may be null. */
export function rowsShape(
  model: string,
  options: Value | undefined,
  isList: boolean,
  context: PackContext,
  depth = 0,
): TypeShape {
  const declared = depth <= MAX_DEPTH ? fieldsOfModel(model, context) : undefined;
  const given = new Map(fieldsOf(context, options).filter(([, value]) => !context.isNothing(value)));
  if (!declared || given.has("*") || options?.kind === "choice") return UNKNOWN;
  const { models, computed, omitted } = projectOf(context);
  const isRelation = ({ type }: ModelField): boolean =>
    models.get(type.toLowerCase())?.some(({ name }) => name === type) === true;
  const chosen = (key: string): [string, Value][] =>
    fieldsOf(context, given.get(key)).filter(([, value]) => context.truth(value) !== false);
  const omit = new Map(fieldsOf(context, given.get("omit")));
  const isOmitted = ({ name }: ModelField): boolean =>
    omit.has(name) ? context.truth(omit.get(name)) === true : omitted.has(`${model.toLowerCase()}.${name}`);
  const columns = given.has("select") ? [] : declared.filter((each) => !isRelation(each) && !isOmitted(each));
  const picked = [...chosen("select"), ...chosen("include")];
  const shapeOf = (name: string, value: Value): TypeShape => {
    const field = declared.find((each) => each.name === name);
    return field && isRelation(field) ? rowsShape(field.type, value, field.isList, context, depth + 1) : UNKNOWN;
  };
  const properties = [
    ...columns.map(({ name }) => [name, UNKNOWN]),
    ...picked.flatMap(([name, value]) => (name === "*" ? [] : [[name, shapeOf(name, value)]])),
  ];
  const isOpen =
    picked.some(([name]) => name === "*") ||
    given.get("select")?.kind === "choice" ||
    (computed.size > 0 && !given.has("select"));
  const row: TypeShape = {
    type: "record",
    properties: Object.fromEntries(properties),
    ...(isOpen && { spreads: [{ sourceText: model }] }),
  };
  return isList ? { type: "array", items: row } : row;
}

/** Undefined when two schemas declare the model, or its file is not valid, which the schema's reader reports. */
function fieldsOfModel(model: string, context: PackContext): ModelField[] | undefined {
  const [{ file } = {}, another] = projectOf(context).models.get(model.toLowerCase()) ?? [];
  if (!file || another) return undefined;
  const files = parsed.get(context) ?? new Map<string, Map<string, ModelField[]>>();
  parsed.set(context, files);
  if (!files.has(file)) files.set(file, modelsOf(file, context));
  return files.get(file)?.get(model.toLowerCase());
}

function modelsOf(file: string, context: PackContext): Map<string, ModelField[]> {
  try {
    return new Map(fieldsByModel(file, context.readText(file) ?? "").map(([name, all]) => [name.toLowerCase(), all]));
  } catch {
    return new Map();
  }
}
