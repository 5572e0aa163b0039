import type { Output, RenderNode } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Unit, Value } from "@suss/extractor";
import { type Definition, definitionsIn, functionOf } from "./definitions.js";

const BINDING = { transport: "in-process", semantics: { name: "function-call" } } as const;

interface Target {
  readonly file: string;
  readonly name: string;
}

/** What one evaluation of a component or hook has met so far. */
interface Rendering {
  readonly name: string;
  readonly elements: Map<Value, RenderNode | undefined>;
  /** Where each function that has become a sub-unit starts. */
  readonly subUnits: Set<number>;
  readonly labels: string[];
}

const registered = new WeakSet<Value>();
const renderings = new WeakMap<Unit, Rendering>();

/** Outside a component's own unit these pass, which leaves the search for requests as it is without this pack. */
export const rows: readonly Row[] = [
  { type: "call", on: "global.jsx", run: whileRendering(element) },
  { type: "call", on: "react.{useEffect,useLayoutEffect,useInsertionEffect}", run: whileRendering(effect) },
];

/** Makes one component a unit, and says which. Undefined when the value is no component of the project. */
export function registerComponent(value: Value | undefined, context: PackContext): Target | undefined {
  const found = locate(value, context);
  if (found) register(found, context);
  return found && { file: found.file, name: found.name };
}

export function register({ kind, name, fn }: Definition, context: PackContext): void {
  if (registered.has(fn)) return;
  registered.add(fn);
  const props = kind === "component" ? context.signature(fn)?.parameters[0]?.keys : undefined;
  const rendering: Rendering = { name, elements: new Map(), subUnits: new Set(), labels: [] };
  const unit: Unit = {
    kind,
    name,
    fn,
    binding: BINDING,
    shallow: true,
    metadata: props && { component: { props } },
    output: (returned) => renderOutput(rendering.elements.get(returned), context),
  };
  renderings.set(unit, rendering);
  context.unit(unit);
}

function locate(value: Value | undefined, context: PackContext): (Definition & Target) | undefined {
  const fn = functionOf(value, context);
  const signature = context.signature(fn);
  if (!fn || !signature) return undefined;
  const { file } = signature;
  const name = definitionsIn(file, context).find((each) => each.fn === fn)?.name ?? signature.name;
  return name ? { kind: "component", name, fn, file } : undefined;
}

function whileRendering(
  run: (call: Call, rendering: Rendering, context: PackContext) => Value,
): (call: Call, context: PackContext) => Value | undefined {
  return (call, context) => {
    const rendering = context.evaluating && renderings.get(context.evaluating);
    return rendering && run(call, rendering, context);
  };
}

function element({ args: [tag, attributes] }: Call, rendering: Rendering, context: PackContext): Value {
  for (const [name, value] of context.entries(attributes) ?? []) {
    if (!/^on[A-Z]/.test(name)) continue;
    for (const fn of context.possibleItems(value))
      addSubUnit(fn, "handler", context.nameOf(fn) ?? `${context.string(tag)}.${name}`, rendering, context);
  }
  const made = context.record([], true);
  rendering.elements.set(made, context.markup);
  return made;
}

function effect({ name, args: [fn] }: Call, rendering: Rendering, context: PackContext): Value {
  if (fn) addSubUnit(fn, "scheduled-callback", name, rendering, context);
  return context.literal(undefined);
}

function addSubUnit(fn: Value, kind: Unit["kind"], label: string, rendering: Rendering, context: PackContext): void {
  const start = context.outline(fn)?.start;
  if (start === undefined || rendering.subUnits.has(start) || context.signature(fn)?.file !== context.file) return;
  rendering.subUnits.add(start);
  rendering.labels.push(label);
  const count = rendering.labels.filter((each) => each === label).length;
  const name = `${rendering.name}.${label}${count > 1 ? `#${count}` : ""}`;
  context.unit({ kind, name, fn, binding: null, shallow: true });
}

function renderOutput(root: RenderNode | undefined, context: PackContext): Output | undefined {
  if (root?.type !== "element") return undefined;
  return { type: "render", component: root.tag, root: withTargets(root, context) };
}

function withTargets(node: RenderNode, context: PackContext): RenderNode {
  if (node.type === "conditional") {
    const whenFalse = node.whenFalse && withTargets(node.whenFalse, context);
    return { ...node, whenTrue: withTargets(node.whenTrue, context), whenFalse };
  }
  if (node.type !== "element") return node;
  const value = /^\p{Lu}/u.test(node.tag) ? context.variable(context.module(context.file), node.tag) : undefined;
  const found = locate(value, context);
  return {
    ...node,
    ...(found && { target: { file: found.file, name: found.name } }),
    children: node.children.map((child) => withTargets(child, context)),
  };
}
