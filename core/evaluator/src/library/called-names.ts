import type { FunctionNode, Node } from "@suss/syntax";

const known = new WeakMap<FunctionNode, readonly string[]>();

/** The last name of each callee in a function, at any depth. */
export function calledNames(fn: FunctionNode): readonly string[] {
  const names = known.get(fn) ?? listNames(fn);
  known.set(fn, names);
  return names;
}

function listNames(fn: FunctionNode): string[] {
  const names = new Set<string>();
  const parts = new Set<object>([fn]);
  for (const part of parts) {
    const node = part as Node;
    if (node.type === "function") parts.add(node.body());
    if (node.type === "call" && "name" in node.callee && node.callee.name) names.add(node.callee.name);
    for (const child of Object.values(part)) if (typeof child === "object" && child !== null) parts.add(child);
  }
  return [...names];
}
