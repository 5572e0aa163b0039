// What a stretch of code names, found without running it.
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

const tested = new WeakMap<Node, readonly Node[]>();

/** What stands on the right of each test for an instance's class. */
export function classesTestedIn(code: Node): readonly Node[] {
  const classes = tested.get(code) ?? nodesIn(code).flatMap((node) => (node.type === "instanceOf" ? node.class : []));
  tested.set(code, classes);
  return classes;
}

export function nodesIn(code: Node): Node[] {
  const parts = new Set<object>([code]);
  for (const part of parts) {
    const node = part as Node;
    if (node.type === "function") parts.add(node.body());
    for (const child of Object.values(part)) if (typeof child === "object" && child !== null) parts.add(child);
  }
  return [...parts] as Node[];
}
