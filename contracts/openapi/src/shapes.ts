import { posix } from "node:path";
import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { DocumentNode } from "@suss/extractor";
import { intersect, requiring } from "./intersect.js";
import type { References } from "./references.js";

const UNKNOWN: TypeShape = { type: "unknown" };
const PRIMITIVES = new Map<string | undefined, TypeShape>([
  ["string", { type: "text" }],
  ["integer", { type: "integer" }],
  ["number", { type: "number" }],
  ["boolean", { type: "boolean" }],
  ["null", { type: "null" }],
]);
const MAX_INHERITANCE = 100;

export const optional = (shape: TypeShape): TypeShape => unionOf([shape, { type: "undefined" }]);

/** Turns JSON Schema into shapes, for requests or for responses. A referenced schema becomes a named definition. */
export class Shapes {
  private readonly schemas = new Map<string, DocumentNode>();
  private readonly definitions = new Map<string, TypeShape>();
  private readonly open = new Set<string>();

  constructor(
    private readonly references: References,
    private readonly rootFile: string,
    private readonly direction: "request" | "response",
  ) {}

  of(schema: DocumentNode): TypeShape {
    if (!schema.isMap) return UNKNOWN;
    const alternatives = ["oneOf", "anyOf"].map((key) => schema.get(key).items()).filter(({ length }) => length > 0);
    const parts = [
      schema.get("$ref").text === undefined ? UNKNOWN : this.reference(schema),
      ...schema
        .get("allOf")
        .items()
        .map((part) => this.of(part)),
      ...alternatives.map((options) => unionOf(options.map((option) => this.of(option)))),
      this.own(schema),
    ].filter(({ type }) => type !== "unknown");
    const required = [schema, ...schema.get("allOf").items()].flatMap((part) => this.requiredIn(part));
    const merged =
      parts.length > 1
        ? requiring(parts.map((part) => this.expand(part)).reduce(intersect), required)
        : (parts[0] ?? UNKNOWN);
    const nullable = schema.get("nullable").value === true || schema.get("x-nullable").value === true;
    return nullable ? unionOf([merged, { type: "null" }]) : merged;
  }

  /** The definitions that these shapes lead to, and no others. */
  definitionsFor(shapes: TypeShape[]): [string, TypeShape][] {
    const names = new Set(shapes.flatMap(namesIn));
    for (const name of names) for (const next of namesIn(this.definition(name))) names.add(next);
    return [...names].map((name) => [name, this.definition(name)]);
  }

  private reference(schema: DocumentNode): TypeShape {
    const target = this.references.step(schema);
    if (!target.exists) return { type: "ref", name: schema.get("$ref").text ?? "" };
    const pointer = target.path.join("/").replace(/^(components\/schemas|definitions)\//, "");
    const place = target.file === this.rootFile ? pointer || "#" : `${target.file}#${pointer}`;
    const def = this.direction === "request" && this.references.hasOneWayFields ? `${place} (request)` : place;
    this.schemas.set(def, target);
    return { type: "ref", name: String(target.path.at(-1) ?? posix.parse(target.file).name), def };
  }

  private definition(name: string): TypeShape {
    const known = this.definitions.get(name);
    const schema = this.schemas.get(name);
    if (known || !schema || this.open.has(name) || this.open.size > MAX_INHERITANCE) return known ?? UNKNOWN;
    this.open.add(name);
    const shape = this.of(schema);
    this.open.delete(name);
    this.definitions.set(name, shape);
    return shape;
  }

  /** Opens the references at the top of a shape, so that it can be merged with another. */
  private expand(shape: TypeShape, seen = new Set<string>()): TypeShape {
    if (shape.type === "union") return unionOf(shape.variants.map((variant) => this.expand(variant, seen)));
    if (shape.type !== "ref" || shape.def === undefined || seen.has(shape.def)) return shape;
    return this.expand(this.definition(shape.def), seen.add(shape.def));
  }

  private own(schema: DocumentNode): TypeShape {
    const values = schema.get("const").exists ? [schema.get("const")] : schema.get("enum").items();
    if (values.length > 0) return unionOf(values.map(({ value }) => literal(value)));
    if (schema.get("format").text === "binary") return UNKNOWN;
    const types = schema.get("type").texts();
    if (types.length > 0) return unionOf(types.map((type) => this.typed(type, schema)));
    if (schema.get("properties").isMap || schema.get("additionalProperties").isMap) return this.object(schema);
    return schema.get("items").exists ? this.typed("array", schema) : UNKNOWN;
  }

  private typed(type: string, schema: DocumentNode): TypeShape {
    if (type === "object") return this.object(schema);
    if (type !== "array") return PRIMITIVES.get(type) ?? UNKNOWN;
    const items = [...schema.get("prefixItems").items(), ...schema.get("items").items()];
    return { type: "array", items: unionOf(items.map((item) => this.of(item))) };
  }

  private object(schema: DocumentNode): TypeShape {
    const extra = schema.get("additionalProperties");
    const required = new Set(this.requiredIn(schema));
    const properties = schema
      .get("properties")
      .entries()
      .map(([name, property]) => [name, required.has(name) ? this.of(property) : optional(this.of(property))]);
    const isOpen = extra.value === true || extra.isMap || schema.get("patternProperties").isMap;
    if (properties.length === 0 && extra.value !== false) return { type: "dictionary", values: this.of(extra) };
    return {
      type: "record",
      properties: Object.fromEntries(properties),
      ...(isOpen && { spreads: [{ sourceText: "additionalProperties" }] }),
    };
  }

  /** A `readOnly` field is required only in a response, and a `writeOnly` one only in a request. */
  private requiredIn(schema: DocumentNode): string[] {
    const otherWay = this.direction === "request" ? "readOnly" : "writeOnly";
    const isExempt = (property: DocumentNode): boolean =>
      [property, this.references.follow(property)].some((node) => node.get(otherWay).value === true);
    return schema
      .get("required")
      .texts()
      .filter((name) => !isExempt(schema.get("properties", name)));
  }
}

function literal(value: unknown): TypeShape {
  if (value === null) return { type: "null" };
  const isPrimitive = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isPrimitive ? { type: "literal", value } : UNKNOWN;
}

function namesIn(shape: TypeShape): string[] {
  switch (shape.type) {
    case "ref":
      return shape.def === undefined ? [] : [shape.def];
    case "record":
      return Object.values(shape.properties).flatMap(namesIn);
    case "union":
      return shape.variants.flatMap(namesIn);
    case "array":
      return namesIn(shape.items);
    case "dictionary":
      return namesIn(shape.values);
    default:
      return [];
  }
}
