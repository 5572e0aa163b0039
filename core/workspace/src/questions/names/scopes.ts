import type { AssignNode, FunctionNode, Module, Node, Span } from "@suss/syntax";

/** What gives a name its value: one assignment, or a parameter. Several assignments give it no single value. */
export type Binding = { assignments: [AssignNode, ...AssignNode[]] } | { parameterOf: FunctionNode };

/** The binding of a name in the innermost scope around `within`, or at the top level. */
export function findBinding(module: Module, name: string, within?: Span): Binding | undefined {
  const surrounds = ({ start, end }: Span): boolean =>
    within !== undefined && start <= within.end && within.start <= end;
  const search = (body: readonly Node[], owner?: FunctionNode): Binding | undefined => {
    const nodes = body.flatMap((node) => inScope(node, surrounds));
    const inner = nodes.flatMap(
      (node) => (node.type === "function" && surrounds(node) && search([node.body()], node)) || [],
    );
    const [first, ...others] = nodes.filter(
      (node): node is AssignNode => node.type === "assign" && node.target.type === "name" && node.target.name === name,
    );
    const isParameter = owner?.parameters.some(({ target }) => target.type === "name" && target.name === name);
    if (inner[0]) return inner[0];
    if (owner && isParameter) return { parameterOf: owner };
    return first && { assignments: [first, ...others] };
  };
  return search(module.body);
}

/** A node and what it holds, without the bodies of functions, or of classes that are elsewhere. */
function inScope(root: Node, surrounds: (span: Span) => boolean): Node[] {
  const seen = new Set<object>([root]);
  for (const part of seen) {
    const { type } = part as Node;
    if (type === "function" || (type === "class" && !surrounds(part as Node))) continue;
    for (const child of Object.values(part)) if (typeof child === "object" && child !== null) seen.add(child);
  }
  return [...seen].filter((part): part is Node => "type" in part);
}

export function lineAt({ text }: Module, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Where a word stands on a line, or the whole line if it is not there. */
export function spanOn({ text }: Module, line: number, word: string): Span {
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const own = lines[line - 1] ?? "";
  const column = own.indexOf(word);
  return column < 0 ? { start, end: start + own.length } : { start: start + column, end: start + column };
}
