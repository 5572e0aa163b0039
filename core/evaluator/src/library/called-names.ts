import type { CallNode, FunctionNode, Node } from "@suss/syntax";

const known = new WeakMap<FunctionNode, readonly string[]>();

/** The last name of each callee in a function, at any depth. */
export function calledNames(fn: FunctionNode): readonly string[] {
  const names = known.get(fn) ?? [
    ...new Set(callsIn(fn).flatMap(({ callee }) => ("name" in callee && callee.name) || [])),
  ];
  known.set(fn, names);
  return names;
}

export function callsIn(fn: FunctionNode): CallNode[] {
  return nodesIn(fn).filter((node) => node.type === "call");
}

export function nodesIn(fn: FunctionNode): Node[] {
  const parts = new Set<object>([fn]);
  for (const part of parts) {
    const node = part as Node;
    if (node.type === "function") parts.add(node.body());
    for (const child of Object.values(part)) if (typeof child === "object" && child !== null) parts.add(child);
  }
  return [...parts] as Node[];
}
