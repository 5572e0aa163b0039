import type { FunctionNode, Node, Parameter, Span } from "@suss/syntax";
import { hasModifier, isNamed, Kind, type TS, ts } from "./compiler.js";
import { lowerExpression } from "./expressions.js";
import * as make from "./nodes.js";
import { lowerBinding } from "./patterns.js";
import { type Source, spanOf, textOf } from "./source.js";
import { lowerStatements } from "./statements.js";
import { lowerType } from "./types.js";

const SPARE_ARGUMENTS = "%arguments";

export function lowerFunction(
  node: TS.FunctionLikeDeclaration,
  source: Source,
  name: string | undefined,
): FunctionNode {
  const at = spanOf(node, source);
  const ownSelf = !ts.isArrowFunction(node);
  const parameters = node.parameters
    .filter((each) => !isNamed(each.name, "this"))
    .map((each) => lowerParameter(each, source));
  const readsArguments = ownSelf && source.usesArguments && /(?<![.\w$])arguments\s*[.[,)]/.test(textOf(node, source));
  if (readsArguments && parameters.at(-1)?.kind !== "rest") {
    parameters.push({ target: make.name(at, SPARE_ARGUMENTS), kind: "rest" });
  }
  if (node.body) source.bodies?.set(node.body.pos, spanOf(node.body, source));
  return {
    type: "function",
    start: at.start,
    end: at.end,
    name,
    parameters,
    body: onFirstUse(() =>
      make.block(at, [
        ...(readsArguments ? [collectArguments(at, parameters)] : []),
        ...make.unlessTooDeep(at, () => lowerBody(node.body, { ...source, bodies: undefined })),
      ]),
    ),
    ownSelf,
    async: hasModifier(node, Kind.AsyncKeyword) && !node.asteriskToken,
    generator: node.asteriskToken !== undefined,
    returns: node.type && lowerType(node.type, source),
  };
}

/** Lowers a body once. That lets go of the compiler's nodes, which are several times the size of ours. */
function onFirstUse(body: Node | (() => Node)): () => Node {
  return () => {
    if (typeof body === "function") body = body();
    return body;
  };
}

/** A function expression with a name can call itself by that name. */
export function lowerFunctionExpression(node: TS.FunctionExpression, source: Source, name: string | undefined): Node {
  const own = node.name?.text;
  const fn = lowerFunction(node, source, own ?? name);
  return own && textOf(node.body, source).includes(own) ? make.block(fn, [make.declare(fn, own, fn)], true) : fn;
}

function lowerParameter(node: TS.ParameterDeclaration, source: Source): Parameter {
  return {
    target: lowerBinding(node.name, source),
    kind: node.dotDotDotToken ? "rest" : "positional",
    fallback: node.initializer && lowerExpression(node.initializer, source),
    annotation: node.type && lowerType(node.type, source),
  };
}

function lowerBody(body: TS.ConciseBody | undefined, source: Source): Node[] {
  if (!body) return [];
  if (ts.isBlock(body)) return lowerStatements(body.statements, source);
  return [{ type: "return", ...spanOf(body, source), value: lowerExpression(body, source) }];
}

function collectArguments(at: Span, parameters: readonly Parameter[]): Node {
  const items = parameters.map(({ target, kind }) => {
    const value = target.type === "name" ? target : make.opaque(target, "a destructured argument");
    return kind === "rest" ? make.spread(at, value) : value;
  });
  return make.declare(at, "arguments", make.list(at, items));
}
