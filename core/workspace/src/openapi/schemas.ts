import { isOptionalShape, type TypeShape } from "@suss/behavioral-ir";

export type Schema = Record<string, unknown>;
type Definitions = Record<string, TypeShape>;

/** Turns shapes into JSON Schema, and collects the named ones as one document's components. */
export class Schemas {
  readonly components: Record<string, Schema> = {};
  readonly #names = new Map<string, string>();

  /** What is unknown stays open: no record forbids other fields, and an unread value is `{}`. */
  of(shape: TypeShape, definitions: Definitions = {}): Schema {
    switch (shape.type) {
      case "record": {
        const fields = Object.entries(shape.properties).filter(([, field]) => field.type !== "undefined");
        const required = fields.filter(([, field]) => !isOptionalShape(field)).map(([name]) => name);
        const properties = Object.fromEntries(fields.map(([name, field]) => [name, this.of(field, definitions)]));
        return { type: "object", ...(fields.length > 0 && { properties }), ...(required.length > 0 && { required }) };
      }
      case "dictionary":
        return { type: "object", additionalProperties: this.of(shape.values, definitions) };
      case "array":
        return { type: "array", items: this.of(shape.items, definitions) };
      case "union":
        return anyOf(
          shape.variants.filter(({ type }) => type !== "undefined").map((each) => this.of(each, definitions)),
        );
      case "literal":
        return { type: typeof shape.value, const: shape.value };
      case "ref":
        return this.#reference(shape, definitions);
      case "text":
        return { type: "string" };
      case "unknown":
      case "undefined":
        return {};
      default:
        return { type: shape.type };
    }
  }

  #reference({ name, def }: Extract<TypeShape, { type: "ref" }>, definitions: Definitions): Schema {
    const defined = def !== undefined && Object.hasOwn(definitions, def) ? definitions[def] : undefined;
    if (!defined) return {};
    const identity = JSON.stringify([name, defined]);
    let component = this.#names.get(identity);
    if (component === undefined) {
      component = unused(name.replace(/[^\w.-]+/g, "_") || "Shape", (taken) => taken in this.components);
      this.#names.set(identity, component);
      this.components[component] = {};
      this.components[component] = this.of(defined, definitions);
    }
    return { $ref: `#/components/schemas/${component}` };
  }
}

export function anyOf(schemas: readonly Schema[]): Schema {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
  const [first = {}] = distinct;
  if (distinct.length < 2) return first;
  if (distinct.some((schema) => Object.keys(schema).length === 0)) return {};
  const isEnum = distinct.every((schema) => "const" in schema && schema.type === first.type);
  return isEnum ? { type: first.type, enum: distinct.map((schema) => schema.const) } : { anyOf: distinct };
}

export function unused(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let use = 2; isTaken(candidate); use++) candidate = `${name}${use}`;
  return candidate;
}
