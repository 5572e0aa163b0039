// Declared types are read only when something asks, since evaluating one may load another file.
import type { Node, Slot, TypeNode } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { once } from "../once.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import type { Class, Fn, Type, Unknown, Val } from "../values/types.js";
import { ancestorsOf } from "./ancestry.js";
import { evaluate } from "./evaluate.js";
import { atSetUp } from "./modules.js";

const TYPE_DEPTH = 8;

/** Evaluates a node later, in the scope that it was written in, on no particular path. */
export function declaredIn(run: Run, node: Node, frame: Frame = run.frame.with()): () => Val {
  const computed = once(() =>
    atSetUp(run, () => ({ value: run.inFrame(frame, () => evaluate(run, node)), origin: run.origin })),
  );
  let isBusy = false;
  return () => {
    if (isBusy) return unknown(run);
    isBusy = true;
    try {
      const result = computed();
      if (result) run.origin.use(result.origin);
      return result?.value ?? unknown(run);
    } finally {
      isBusy = false;
    }
  };
}

/** The same for a part of a function's signature, once for all its calls. */
export function declaredBy(run: Run, fn: Fn, node: Node | undefined): (() => Val) | undefined {
  if (!node) return undefined;
  fn.scope.declared ??= new Map();
  const known = fn.scope.declared;
  if (!known.has(node)) known.set(node, declaredIn(run, node, fn.frame.with({ scope: fn.scope })));
  return known.get(node);
}

export function evaluateType(run: Run, node: TypeNode): Type {
  const frame = run.frame.with();
  const args = node.args.map((arg) => declaredIn(run, arg, frame));
  const fields = node.fields?.map(({ name, optional, annotation }) => ({
    name,
    optional,
    type: declaredIn(run, annotation, frame),
  }));
  return { kind: "type", form: node.form, args: () => args.map((arg) => arg()), fields };
}

/** Gives a fresh unknown the type that it is declared with. Any other, such as `app.state.users` or an item of a map, takes only a class. */
export function withType(run: Run, value: Val, annotation: Node | undefined, of?: Fn): Val {
  if (!annotation || (value.kind !== "unknown" && value.kind !== "choice")) return value;
  const isInRequest = run.unit?.current !== undefined || run.unit?.pending !== undefined;
  const declared = (): Unknown["type"] => (of ? declaredBy(run, of, annotation) : declaredIn(run, annotation));
  if (value.kind === "unknown" && !value.parent && !value.type && value.origin === run.origin) value.type = declared();
  else if (isInRequest)
    for (const each of alternatives(value)) if (each.kind === "unknown") withClass(run, each, declared());
  return value;
}

function withClass(run: Run, value: Unknown, declared: Unknown["type"]): void {
  const earlier = value.type?.bind(value);
  const asClass = (type: Val | undefined): Val | undefined => (coreOf(type)?.kind === "class" ? type : undefined);
  mark(run, value, "type", () => earlier?.() ?? asClass(declared?.()));
}

export function classOf(value: Val | undefined): Class | undefined {
  if (value?.kind === "object") return value.cls;
  const type = value?.kind === "unknown" ? coreOf(value.type?.()) : undefined;
  return type?.kind === "class" ? type : undefined;
}

/** A type without its annotations, and without null. */
export function coreOf(type: Val | undefined, depth = 0): Val | undefined {
  if (type?.kind !== "type" || depth > TYPE_DEPTH) return type;
  if (type.form === "annotated") return coreOf(type.args()[0], depth + 1);
  if (type.form !== "union") return type;
  const present = type.args().filter((each) => !isNullType(each));
  return present.length === 1 ? coreOf(present[0], depth + 1) : type;
}

export function declaredFields(cls: Class): Slot<Val>[] {
  const slots = ancestorsOf(cls)
    .toReversed()
    .flatMap((each) => (each.kind === "class" ? each.declared : []));
  return [...new Map(slots.map((slot) => [slot.name, slot])).values()];
}

export function fieldType(holder: Val, name: string): Val | undefined {
  if (holder.kind === "object") return holder.cls && typeOfField(holder.cls, name, 0);
  return holder.kind === "unknown" ? typeOfField(coreOf(holder.type?.()), name, 0) : undefined;
}

export function itemTypeOf(holder: Val): Unknown["type"] {
  return () => {
    const type = holder.kind === "unknown" ? coreOf(holder.type?.()) : undefined;
    return type?.kind === "type" && type.form === "array" ? type.args()[0] : undefined;
  };
}

export function typedUnknown(run: Run, type: Val | undefined): Val {
  const made = unknown(run);
  made.type = type && (() => type);
  return made;
}

function typeOfField(type: Val | undefined, name: string, depth: number): Val | undefined {
  if (type?.kind === "class") {
    for (const each of ancestorsOf(type)) {
      const slot = each.kind === "class" ? each.declared.find((field) => field.name === name) : undefined;
      if (slot) return slot.annotation;
    }
  }
  if (type?.kind !== "type" || type.form !== "record" || depth > TYPE_DEPTH) return undefined;
  const own = type.fields?.find((field) => field.name === name);
  return own
    ? own.type()
    : type
        .args()
        .map((base) => typeOfField(coreOf(base), name, depth + 1))
        .find(Boolean);
}

function isNullType(type: Val): boolean {
  if (type.kind === "literal") return type.value === null || type.value === undefined;
  return type.kind === "type" && (type.form === "null" || type.form === "undefined");
}
