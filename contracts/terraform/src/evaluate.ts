import type { Block, Expression } from "./hcl.js";

/** The value of a path such as `local.prefix`. Whatever is decided at deploy time is a `{hole}` in a string. */
export type Lookup = (root: string, keys: string[]) => unknown;

const MAX_TEXT = 100_000;
const META_BLOCKS = new Set(["lifecycle", "provisioner", "timeouts"]);
const PASSING_FUNCTIONS = new Set([
  "jsonencode",
  "tomap",
  "toset",
  "tolist",
  "tostring",
  "abspath",
  "sensitive",
  "trimspace",
]);

/** A block as plain data. Nested blocks are lists under their type, and a `dynamic` one is repeated where it can be. */
export function evaluateBlock(block: Block, lookup: Lookup): Record<string, unknown> {
  const attributes = [...block.attributes].filter(([name]) => name !== "depends_on" && name !== "for_each");
  const values = new Map(attributes.map(([name, expression]) => [name, evaluate(expression, lookup)]));
  for (const child of block.blocks.filter(({ type }) => !META_BLOCKS.has(type))) {
    const name = child.type === "dynamic" ? (child.labels[0] ?? "") : child.type;
    const items = child.type === "dynamic" ? repeat(child, name, lookup) : [evaluateBlock(child, lookup)];
    values.set(name, [values.get(name) ?? [], items].flat());
  }
  return Object.fromEntries(values);
}

function repeat({ attributes, blocks }: Block, name: string, lookup: Lookup): unknown[] {
  const [each, iterator, content] = [attributes.get("for_each"), attributes.get("iterator"), blocks[0]];
  const collection = each && evaluate(each, lookup);
  if (!content || typeof collection !== "object" || collection === null) return ["{dynamic}"];
  const variable = iterator?.type === "path" ? iterator.root : name;
  return Object.entries(collection).map(([key, value]) =>
    evaluateBlock(content, (root, keys) => (root === variable ? select({ key, value }, keys) : lookup(root, keys))),
  );
}

export function evaluate(expression: Expression, lookup: Lookup): unknown {
  const all = (parts: Expression[]): unknown[] => parts.map((part) => evaluate(part, lookup));
  switch (expression.type) {
    case "literal":
      return expression.value;
    case "list":
      return all(expression.parts);
    case "map":
      return Object.fromEntries(expression.entries.map(all));
    case "template": {
      const parts = all(expression.parts).filter((part) => part !== "");
      return parts.length === 1
        ? parts[0]
        : parts
            .map((part) => (typeof part === "object" ? unread([part]) : part))
            .join("")
            .slice(0, MAX_TEXT);
    }
    case "path": {
      const keys = all(expression.keys).map(String);
      return typeof expression.root === "string"
        ? lookup(expression.root, keys)
        : select(evaluate(expression.root, lookup), keys);
    }
    case "call":
      return call(expression.name, all(expression.args));
    case "choice": {
      const [a, b] = all(expression.parts);
      // An empty text stands for a resource that is switched off.
      if ((a === "" || b === "") && /^\{[^{}]+\}$/.test(`${a}${b}`)) return a || b;
      if (Array.isArray(a) && Array.isArray(b)) return [...new Set([...a, ...b])];
      return isMap(a) && isMap(b) ? { ...b, ...a } : a === null || b === null ? (a ?? b) : unread([a, b]);
    }
    case "unread":
      return unread(all(expression.parts));
  }
}

function call(name: string, args: unknown[]): unknown {
  if (PASSING_FUNCTIONS.has(name)) return args[0];
  if (name === "merge") return Object.assign({}, ...args.map((arg) => (isMap(arg) ? arg : { "{unread}": arg })));
  if (name === "lookup" && isKnownMap(args[0]) && !String(args[1]).includes("{"))
    return Object.hasOwn(args[0], String(args[1])) ? args[0][String(args[1])] : args[2];
  if (name === "concat") return args.flat();
  if (name === "join" && Array.isArray(args[1])) return args[1].join(String(args[0]));
  if (name !== "format") return unread(args);
  const values = args.slice(1);
  return String(args[0]).replace(/%[sdv]/g, () => String(values.shift()));
}

export function select(value: unknown, keys: string[]): unknown {
  const step = (parent: unknown, key: string): unknown => {
    if (typeof parent === "string") return parent;
    return typeof parent === "object" && parent && Object.hasOwn(parent, key)
      ? Reflect.get(parent, key)
      : unread([parent]);
  };
  return keys.reduce(step, value);
}

/** A hole that still shows the resources that it was computed from. */
export function unread(from: unknown[]): string {
  return `{}${[...new Set(JSON.stringify(from).match(/\{[\w.[\]-]+\.[\w[\]-]+\}/g))].join("")}`;
}

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isKnownMap = (value: unknown): value is Record<string, unknown> =>
  isMap(value) && !Object.keys(value).some((key) => key.includes("{"));
