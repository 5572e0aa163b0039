// A wrapper that lets a request through in several ways ends each with `return handler(request)`. The handler would run
// once for each, and a stack of such wrappers would multiply that. So the ways meet first, and it is called once.

import type { CallNode, FunctionNode, Node } from "@suss/syntax";
import { groupBy } from "../group-by.js";

type Return = Extract<Node, { type: "return" }>;

const LABEL = "%call";
const bodies = new WeakMap<FunctionNode, Node>();

export function bodyWithOneCall(fn: FunctionNode): Node {
  const body = bodies.get(fn) ?? rewritten(fn);
  bodies.set(fn, body);
  return body;
}

function rewritten(fn: FunctionNode): Node {
  const body = fn.body();
  const statements = statementsIn(body);
  const locals = new Set(statements.flatMap(declaredBy));
  const parameters = new Set(fn.parameters.flatMap(({ target }) => (target.type === "name" ? target.name : [])));
  const spelling = ({ value }: Return): string | undefined => {
    const call = value?.type === "await" ? value.value : value;
    if (call?.type !== "call" || call.callee.type !== "name" || call.block || call.constructs) return undefined;
    const given = call.args.map(nameIn);
    const isForwarded = given.every((name) => parameters.has(name) && !locals.has(name));
    const { name } = call.callee;
    return isForwarded && !locals.has(name) && !parameters.has(name)
      ? `${value?.type} ${name} ${given} ${call.args.map((arg) => (arg.type === "keyword" ? arg.name : arg.type))}`
      : undefined;
  };
  const returns = statements.filter(
    (each): each is Return => each.type === "return" && !each.outer && !!spelling(each),
  );
  const [alike = []] = groupBy(returns, (each) => spelling(each) ?? "").sort((a, b) => b.length - a.length);
  const last = alike.at(-1);
  if (!last || alike.length < 2) return body;
  const { start, end } = body;
  const ways: Node[] = [breakingAt(body, alike), { type: "return", start: end, end }];
  return { type: "block", start, end, body: [{ type: "block", start, end, label: LABEL, body: ways }, last] };
}

/** Not those in a loop or a `try`, after which more of the function may run. */
function statementsIn(node: Node | undefined): Node[] {
  if (node?.type === "block") return node.body.flatMap(statementsIn);
  if (node?.type === "if") return [node.whenTrue, node.whenFalse].flatMap(statementsIn);
  return node ? [node] : [];
}

function breakingAt(node: Node, returns: readonly Node[]): Node {
  if (returns.includes(node)) return { type: "break", start: node.start, end: node.end, label: LABEL };
  if (node.type === "block") return { ...node, body: node.body.map((each) => breakingAt(each, returns)) };
  if (node.type !== "if") return node;
  const { whenTrue, whenFalse } = node;
  return { ...node, whenTrue: breakingAt(whenTrue, returns), whenFalse: whenFalse && breakingAt(whenFalse, returns) };
}

function declaredBy(node: Node): string[] {
  return node.type === "assign" && node.declares ? namesIn(node.target) : [];
}

function namesIn(target: Extract<Node, { type: "assign" }>["target"]): string[] {
  if (target.type === "name") return [target.name];
  const items = target.type === "listPattern" ? target.items : target.type === "recordPattern" ? target.entries : [];
  return items.flatMap((item) => (item ? namesIn(item.target) : []));
}

function nameIn(arg: CallNode["args"][number]): string {
  const value = arg.type === "spread" || arg.type === "keyword" ? arg.value : arg;
  return value.type === "name" ? value.name : "";
}
