import type { FunctionNode, Node, Parameter } from "@suss/syntax";
import { lowerAnnotation } from "./annotations.js";
import { lowerExpression } from "./expressions.js";
import { block, intrinsic } from "./nodes.js";
import { childrenOf, field, Scope, type Syntax } from "./scope.js";
import { lowerBlock } from "./statements.js";

const COMPUTING_CALLS =
  /^(len|str|int|float|round|min|max|abs|divmod|range|enumerate|isinstance|[lr]?strip|split|join|replace|lower|upper|(starts|ends)with|append|items|format)$/;

export interface Role {
  readonly hasReceiver: boolean;
  readonly isAbstract: boolean;
}

/** Awaiting always hands an error to the caller, so `async def` is lowered as `def` is. */
export function lowerFunction(node: Syntax, outer: Scope, { hasReceiver, isAbstract }: Role): FunctionNode {
  const at = outer.at(node);
  const scope = new Scope(outer.source, "function");
  const body = field(node, "body");
  const declared = field(node, "return_type");
  const returns = declared && lowerAnnotation(declared, outer);
  const parameters = lowerParameters(field(node, "parameters"), outer, scope);
  const [first] = parameters;
  if (hasReceiver && first?.kind === "positional") parameters[0] = { target: first.target, kind: "receiver" };
  return {
    type: "function",
    ...at,
    name: outer.textOf(field(node, "name")),
    parameters,
    ownSelf: outer.kind !== "function",
    coroutine: outer.source.text.startsWith("async", at.start),
    generator: body !== undefined && /\byield\b/.test(outer.textOf(body)) && yields(body),
    returns,
    body: once(() => {
      if (isAbstract || (hasReceiver && isPlaceholder(body, declared, scope))) {
        const name = scope.at(field(node, "name") ?? node);
        // The subclass's method runs in its place, and is not read.
        const overriding: Node = { type: "call", ...name, callee: intrinsic("unknown", [], name), args: [] };
        return block(
          [overriding, { type: "return", ...at, value: intrinsic("unknown", returns ? [returns] : [], name) }],
          at,
        );
      }
      const lowered = lowerBlock(body, scope);
      scope.close();
      if (!onlyComputes(outer.textOf(body))) return lowered;
      const names = parameters.flatMap(({ kind, target }) =>
        kind !== "receiver" && target.type === "name" ? target : [],
      );
      const whenTrue: Node = { type: "return", ...at, value: intrinsic("unknown", returns ? [returns] : [], at) };
      return { type: "if", ...at, test: intrinsic("areUnread", names, at), whenTrue, whenFalse: lowered };
    }),
  };
}

export function lowerLambda(node: Syntax, outer: Scope): FunctionNode {
  const at = outer.at(node);
  const scope = new Scope(outer.source, "function");
  return {
    type: "function",
    ...at,
    name: undefined,
    parameters: lowerParameters(field(node, "parameters"), outer, scope),
    ownSelf: false,
    body: once(() => ({ type: "return", ...at, value: lowerExpression(field(node, "body"), scope) })),
  };
}

/** A default is worked out where the function is made. That matters in a loop, as in `lambda error, code=code: …`. */
export function withDefaultsFixed(fn: FunctionNode, node: Syntax): Node {
  if (!fn.parameters.some(({ fallback }) => fallback?.type === "name") || !isInLoop(node)) return fn;
  const { start, end } = fn;
  const kept: Node[] = [];
  const parameters = fn.parameters.map((parameter, position): Parameter => {
    if (parameter.fallback?.type !== "name") return parameter;
    const target = { ...parameter.fallback, name: `%default${position}` };
    kept.push({ type: "assign", start, end, target, value: parameter.fallback, declares: "block" });
    return { ...parameter, fallback: target };
  });
  return { type: "block", start, end, body: [...kept, { ...fn, parameters }], scoped: true };
}

function isInLoop({ parent }: Syntax): boolean {
  if (!parent || parent.type === "function_definition") return false;
  return /^for_statement$|_comprehension$/.test(parent.type) || isInLoop(parent);
}

function lowerParameters(list: Syntax | undefined, outer: Scope, scope: Scope): Parameter[] {
  const parameters: Parameter[] = [];
  let plain: Parameter["kind"] = "positional";
  for (const node of childrenOf(list)) {
    const written = outer.textOf(field(node, "name") ?? (node.type === "typed_parameter" ? childrenOf(node)[0] : node));
    const name = written.replace(/^[*/\s]+/, "");
    const kind = written.startsWith("**") ? "keywordRest" : written.startsWith("*") ? "rest" : plain;
    if (kind === "rest") plain = "keyword";
    if (name === "") continue;
    const [declared, fallback] = [field(node, "type"), field(node, "value")];
    parameters.push({
      target: scope.write(name, outer.at(node)),
      kind,
      fallback: fallback && lowerExpression(fallback, outer),
      annotation: declared && kind === plain ? lowerAnnotation(declared, outer) : undefined,
    });
  }
  return parameters;
}

function yields(body: Syntax): boolean {
  const nested = body.descendantsOfType(["function_definition", "lambda"]);
  return body
    .descendantsOfType("yield")
    .some(({ startIndex }) => !nested.some((inner) => inner.startIndex <= startIndex && startIndex < inner.endIndex));
}

/** A method that only holds the place of a subclass's, so that what it gives is unknown. */
function isPlaceholder(body: Syntax | undefined, returns: Syntax | undefined, scope: Scope): boolean {
  const statements = childrenOf(body).map((statement) => scope.textOf(statement));
  // Its message may have a line of its own.
  const [only = "", ...others] = statements.filter((text) => !/^(\w+ = \(?\s*f?|r?)["']/.test(text));
  const promisesValue = returns !== undefined && scope.textOf(returns) !== "None";
  if (only === "" && promisesValue) return true;
  return others.length === 0 && /^(\.\.\.$|raise NotImplementedError\b)/.test(only);
}

/** A loop that only works on strings and numbers. On unknown input it is slow to follow, and decides nothing. */
function onlyComputes(body: string): boolean {
  const code = body.replace(/"""[\s\S]*?"""|#.*/g, "");
  if (!/^\s*(while|for) /m.test(code) || /\b(raise|yield|await|global|nonlocal)\b|\.\w+ *[-+]?= /.test(code))
    return false;
  // A number like a status may be what a route answers with.
  if (/\b[2-5]\d\d\b/.test(code)) return false;
  return [...code.matchAll(/(\w+)\(/g)].every(([, callee = ""]) => COMPUTING_CALLS.test(callee));
}

function once(lower: () => Node): () => Node {
  let lowered: Node | undefined;
  return () => {
    lowered ??= lower();
    return lowered;
  };
}
