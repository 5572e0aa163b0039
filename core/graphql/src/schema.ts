import { type Metadata, type Range, type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { DefinitionNode, FieldDefinitionNode, TypeNode } from "graphql";
import { type GraphqlDocument, linesOf } from "./parse.js";

export interface Field {
  typeName: string;
  fieldName: string;
  /** The name of its type, without lists and `!`. */
  resultName: string;
  range: Range;
  contract: NonNullable<NonNullable<Metadata["graphql"]>["declaredContract"]>;
}

const SCALARS = new Map<string, TypeShape>([
  ["ID", { type: "text" }],
  ["String", { type: "text" }],
  ["Int", { type: "integer" }],
  ["Float", { type: "number" }],
  ["Boolean", { type: "boolean" }],
]);

/** The types of some documents taken together. It need not be a valid schema: a part of one is read as far as it goes. */
export class Schema {
  readonly #roots: Record<string, string> = { query: "Query", mutation: "Mutation", subscription: "Subscription" };
  readonly #fields = new Map<string, Map<string, FieldDefinitionNode>>();
  readonly #defined = new Set<string>();

  constructor(documents: readonly GraphqlDocument[]) {
    for (const definition of documents.flatMap(({ definitions }) => definitions)) this.#add(definition);
  }

  rootOf(operationType: string): string {
    return this.#roots[operationType] ?? operationType;
  }

  rootFields(): Field[] {
    return Object.values(this.#roots).flatMap((root) => this.fieldsOf(root));
  }

  /** Whether the type itself was read, and not only an extension of it. */
  defines(typeName: string): boolean {
    return this.#defined.has(typeName);
  }

  fieldsOf(typeName: string): Field[] {
    return [...(this.#fields.get(typeName)?.keys() ?? [])].flatMap((name) => this.field(typeName, name) ?? []);
  }

  field(typeName: string, fieldName: string): Field | undefined {
    const node = this.#fields.get(typeName)?.get(fieldName);
    if (!node) return undefined;
    const args = (node.arguments ?? []).map(({ name, type, defaultValue }) => ({
      name: name.value,
      type: shapeOf(type),
      required: type.kind === "NonNullType" && !defaultValue,
    }));
    const contract = { returnType: shapeOf(node.type), args };
    return { typeName, fieldName, resultName: nameOf(node.type), range: linesOf(node, node.name.loc), contract };
  }

  #add(definition: DefinitionNode): void {
    if ("operationTypes" in definition) {
      for (const { operation, type } of definition.operationTypes ?? []) this.#roots[operation] = type.name.value;
    }
    if (!/^(Object|Interface|Union)Type/.test(definition.kind) || !("name" in definition) || !definition.name) return;
    const typeName = definition.name.value;
    if (definition.kind.endsWith("Definition")) this.#defined.add(typeName);
    const fields = this.#fields.get(typeName) ?? new Map();
    this.#fields.set(typeName, fields);
    for (const field of ("fields" in definition && definition.fields) || []) fields.set(field.name.value, field);
  }
}

function nameOf(type: TypeNode): string {
  return type.kind === "NamedType" ? type.name.value : nameOf(type.type);
}

function shapeOf(type: TypeNode): TypeShape {
  const inner = type.kind === "NonNullType" ? type.type : type;
  const name = nameOf(inner);
  const shape: TypeShape =
    inner.kind === "ListType"
      ? { type: "array", items: shapeOf(inner.type) }
      : (SCALARS.get(name) ?? { type: "ref", name });
  return inner === type ? unionOf([shape, { type: "null" }]) : shape;
}
