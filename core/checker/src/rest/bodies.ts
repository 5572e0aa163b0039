import { isOptionalShape, type ReliedField, type TypeShape, unionOf } from "@suss/behavioral-ir";

const UNKNOWN: TypeShape = { type: "unknown" };
const ABSENT: TypeShape = { type: "undefined" };
const LIST_MEMBERS = new Set(["first", "last", "size", "count"]);

/** The step of a field path that stands for a list's items. */
export const ITEMS = "[]";
/** An index, which may count from the end. */
export const POSITION = /^-?\d+$/;

export function variantsOf(shape: TypeShape): TypeShape[] {
  return shape.type === "union" ? shape.variants.flatMap(variantsOf) : [shape];
}

export function isNothing({ type }: TypeShape): boolean {
  return type === "null" || type === "undefined";
}

/** The shape of a field: `undefined` when the body provably lacks it, `unknown` when nothing is proved. */
export function fieldOf(body: TypeShape, path: readonly string[]): TypeShape {
  let shape = body;
  for (const name of path) {
    if (shape.type === "undefined") return shape === body ? UNKNOWN : shape;
    const holders = variantsOf(shape).filter((variant) => !isNothing(variant));
    const members = holders.map((holder) => memberOf(holder, name));
    shape = members.length === 1 ? (members[0] ?? UNKNOWN) : unionOf(members);
  }
  return shape;
}

function memberOf(holder: TypeShape, name: string): TypeShape {
  if (holder.type === "array") {
    if (name === ITEMS || POSITION.test(name)) return holder.items;
    return name in Array.prototype || LIST_MEMBERS.has(name) ? UNKNOWN : ABSENT;
  }
  if (holder.type !== "record" || name === ITEMS) return UNKNOWN;
  if (Object.hasOwn(holder.properties, name)) return holder.properties[name] ?? UNKNOWN;
  return holder.spreads?.length || POSITION.test(name) || name in Object.prototype ? UNKNOWN : ABSENT;
}

export function lacks(body: TypeShape, path: readonly string[]): boolean {
  return fieldOf(body, path).type === "undefined";
}

/** Lacks the field, and does not even name it. A name with no value may get one from code that was not followed. */
export function omits(body: TypeShape, path: readonly string[]): boolean {
  return lacks(body, path) && !namedIn(body, path).includes(true);
}

/** For each shape that a field's holder may have, whether it names the field. */
function namedIn(body: TypeShape, path: readonly string[]): boolean[] {
  return variantsOf(fieldOf(body, path.slice(0, -1))).map(
    (holder) => holder.type === "record" && Object.hasOwn(holder.properties, path.at(-1) ?? ""),
  );
}

export interface FieldRead {
  path: string[];
  /** The reader has a value to use when the field is missing. */
  hasFallback: boolean;
  /** The reader goes through its items. */
  isList: boolean;
}

/** Every field that a shape of reads names, each parent before its children. */
export function fieldsRead(reads: TypeShape, parent: string[] = []): FieldRead[] {
  return variantsOf(reads).flatMap((variant) => {
    if (variant.type === "array") return fieldsRead(variant.items, [...parent, ITEMS]);
    if (variant.type !== "record") return [];
    return Object.entries(variant.properties).flatMap(([name, shape]) => {
      const read = { path: [...parent, name], hasFallback: isOptionalShape(shape), isList: shape.type === "array" };
      return [read, ...fieldsRead(shape, read.path)];
    });
  });
}

export function fieldName(path: readonly string[]): string {
  return path.join(".").replaceAll(`.${ITEMS}`, ITEMS);
}

/** A failure whose body was not read is not known to hold what a success does. */
export function mayLack(body: TypeShape, path: string[]): boolean {
  return body.type === "unknown" || lacks(body, path);
}

/** The value of a field that always has the same one. */
export function literalAt(body: TypeShape, path: readonly string[]): unknown {
  const field = fieldOf(body, path);
  return field.type === "literal" ? field.value : undefined;
}

/** Whether a body may pass a test that guards a read. */
export function mayHold({ field, is, negated }: NonNullable<ReliedField["when"]>[number], body: TypeShape): boolean {
  if (lacks(body, field)) return is === false || negated === true;
  const value = literalAt(body, field);
  if (negated) return value !== is;
  if (is === false && value === undefined && isAlwaysSent(body, field)) return false;
  if (typeof is === "boolean") return value === undefined || Boolean(value) === is;
  // Code for several kinds of record tells them apart by a text, and this route may never send that kind.
  return variantsOf(fieldOf(body, field)).some((each) => each.type === "literal" && each.value === is);
}

/** What a client reads where such a field is missing is meant for another answer. A flag, a count or an error is often false. */
function isAlwaysSent(body: TypeShape, field: readonly string[]): boolean {
  return (
    !/^err/i.test(field.at(-1) ?? "") &&
    !namedIn(body, field).includes(false) &&
    variantsOf(fieldOf(body, field)).every(({ type }) => ["record", "array", "text", "unknown"].includes(type))
  );
}

/** Whether two paths end in one name, however it is cased: `icon_url` and `user.iconUrl` do. */
export function endAlike(a: readonly string[], b: readonly string[]): boolean {
  const plain = (path: readonly string[]): string | undefined => path.at(-1)?.replaceAll("_", "").toLowerCase();
  return plain(a) === plain(b);
}
