import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import { ancestorsOf, findMember } from "../interpret/ancestry.js";
import { declaredFields } from "../interpret/declared-types.js";
import { mayMeet, not } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { isOlder } from "./cells.js";
import { mapChoice, narrow } from "./choice.js";
import { readNamed } from "./later-writes.js";
import { ABSENT } from "./make.js";
import { ADDERS, asLeftBy, describedShape, opened, SOME_MORE } from "./rows.js";
import type { Literal, Obj, Type, Unknown, Val } from "./types.js";

const UNKNOWN: TypeShape = { type: "unknown" };
const UNDEFINED: TypeShape = { type: "undefined" };
const DEPTH = 6;
const SIZE = 400;

export function shapeOf(run: Run, value: Val): TypeShape {
  return new Shaper(run).value(value, 0);
}

export function shapeOfType(run: Run, type: Val): TypeShape {
  return new Shaper(run).type(type, 0);
}

/** Writes one shape, and leaves unknown whatever lies past its depth or size. */
class Shaper {
  private size = 0;

  constructor(private readonly run: Run) {}

  value(given: Val, depth: number): TypeShape {
    const value = narrow(this.run, given);
    if (value.kind === "literal") return literalShape(value);
    if (depth > DEPTH || ++this.size > SIZE) return UNKNOWN;
    switch (value.kind) {
      case "text":
        return { type: "text" };
      case "test":
        return { type: "boolean" };
      case "choice":
        return unionOf(value.options.map((option) => this.value(option.value, depth)));
      case "list": {
        const items = value.items.slice(0, 8).map((item) => this.value(item.value, depth + 1));
        const areKnown = items.length > 0 && (!value.open || (value.isSampled && items.length === value.items.length));
        const shape: TypeShape = { type: "array", items: areKnown ? unionOf(items) : UNKNOWN };
        return value.open ? asLeftBy(this.run, shape) : shape;
      }
      case "object":
        return this.record(value, depth);
      case "unknown": {
        const rows = describedShape(value);
        if (rows && rows.type !== "unknown") return this.changed(asLeftBy(this.run, rows), value, depth);
        const type = value.type?.();
        return type ? this.changed(this.type(type, depth), value, depth) : value.sizeOf ? { type: "integer" } : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  type(type: Val | undefined, depth: number): TypeShape {
    if (!type || depth > DEPTH || ++this.size > SIZE) return UNKNOWN;
    if (type.kind === "literal") return literalShape(type);
    if (type.kind === "type") return type.shape ?? this.form(type, depth);
    const fields = type.kind === "class" ? declaredFields(type) : [];
    if (type.kind !== "class" || fields.length === 0) return UNKNOWN;
    const properties = Object.fromEntries(
      fields.map(({ name, annotation }) => [name, this.type(annotation, depth + 1)]),
    );
    // A class may compute or inherit more than it declares.
    return { type: "record", properties, spreads: [{ sourceText: type.name }] };
  }

  /** A type says what a value came with. The code may have added to that since. */
  private changed(shape: TypeShape, value: Unknown, depth: number): TypeShape {
    const { known, escaped, origin } = value;
    if (shape.type === "union") {
      const isPresent = known?.truth !== undefined && !mayMeet(this.run.path.bdd, not(known.truth));
      const possible = shape.variants.filter(({ type }) => !isPresent || (type !== "null" && type !== "undefined"));
      return unionOf(possible.map((each) => this.changed(each, value, depth)));
    }
    const isUpdated = ADDERS.some((name) => known?.derived?.get(name)?.called);
    const isLent = (escaped === true || isUpdated) && origin.isUnit && !this.run.unit?.pending;
    if (shape.type === "array" && isGrown(value) && describedShape(value)) return { type: "array", items: UNKNOWN };
    if (shape.type === "array" && isLent && describedShape(value)) return opened(shape);
    if (shape.type !== "record" || !(value.fields || isLent)) return shape;
    const properties = { ...shape.properties };
    for (const [name, field] of value.fields ?? []) {
      const held = mapChoice(this.run, field.value, (each) => (each === ABSENT ? undefined : each));
      const before = held === field.value ? [] : [properties[name] ?? UNDEFINED];
      if (held) properties[name] = unionOf([this.value(held, depth + 1), ...before]);
    }
    return { ...shape, properties, ...(isLent && { spreads: SOME_MORE }) };
  }

  private form(type: Type, depth: number): TypeShape {
    const { form } = type;
    switch (form) {
      case "literal":
      case "annotated":
        return this.type(type.args()[0], depth);
      case "array":
        return { type: "array", items: this.type(type.args()[0], depth + 1) };
      case "dictionary":
        return { type: "dictionary", values: this.type(type.args()[0], depth + 1) };
      case "union":
        return unionOf(type.args().map((each) => this.type(each, depth)));
      case "record": {
        const bases = type.args().map((base) => this.type(base, depth));
        const own = (type.fields ?? []).map((field): [string, TypeShape] => {
          const shape = this.type(field.type(), depth + 1);
          return [field.name, field.optional ? unionOf([shape, { type: "undefined" }]) : shape];
        });
        const inherited = bases.flatMap((base) => (base.type === "record" ? Object.entries(base.properties) : []));
        const isOpen = bases.some((base) => base.type !== "record" || base.spreads);
        return recordShape([...inherited, ...own], isOpen);
      }
      default:
        return { type: form };
    }
  }

  private record(value: Obj, depth: number): TypeShape {
    const { run } = this;
    const ancestors = value.cls ? ancestorsOf(value.cls) : [];
    const isSerialisedByHand = value.fields.has("toJSON") || findMember(run, ancestors, "toJSON") !== undefined;
    if (isSerialisedByHand || (value.cls && !value.cls.site)) return UNKNOWN;
    const row = value.spread && this.value(value.spread, depth);
    const inherited = row?.type === "record" ? row : undefined;
    const properties = Object.entries(inherited?.properties ?? {});
    let isOpen = (inherited ? inherited.spreads !== undefined : value.open) || value.lent || value.cls !== undefined;
    for (const [name, field] of value.fields) {
      if (
        name.startsWith("%") ||
        (name.startsWith("#") && value.cls) ||
        (field.value.kind === "function" && !field.getter)
      )
        continue;
      const held = field.getter ? undefined : readNamed(run, field, name, value);
      // Code that changes a lasting record's fields may add some too.
      isOpen ||= held?.kind === "unknown" && held.initial !== undefined && isOlder(run, value);
      properties.push([name, held ? this.value(held, depth + 1) : UNKNOWN]);
    }
    return recordShape(properties, isOpen);
  }
}

function isGrown({ known }: Unknown): boolean {
  return ["push", "unshift", "splice"].some((name) => known?.derived?.get(name)?.called);
}

function recordShape(properties: readonly [string, TypeShape][], isOpen: boolean): TypeShape {
  return {
    type: "record",
    properties: Object.fromEntries(properties),
    ...(isOpen && { spreads: SOME_MORE }),
  };
}

function literalShape({ value }: Literal): TypeShape {
  if (value === null || value === undefined) return { type: value === null ? "null" : "undefined" };
  if (typeof value === "number" && !Number.isFinite(value)) return { type: "number" };
  return typeof value === "string" && value.length > 200 ? { type: "text" } : { type: "literal", value };
}
