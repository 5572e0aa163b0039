import type { Node } from "@suss/syntax";
import { lowerExpression } from "./expressions.js";
import { intrinsic, literal } from "./nodes.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|([0-7]{1,3})|(\r?\n|.))/gi;
const ESCAPED: Readonly<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  a: "\x07",
  b: "\b",
  f: "\f",
  v: "\v",
  "\\": "\\",
  "'": "'",
  '"': '"',
  "\n": "",
  "\r\n": "",
};

export function lowerString(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const parts = (node.type === "string" ? [node] : childrenOf(node)).flatMap((piece) => partsOf(piece, scope));
  if (parts.every((part) => typeof part === "string")) return literal(parts.join(""), at);
  return { type: "template", ...at, parts: parts.map((part) => (typeof part === "string" ? literal(part, at) : part)) };
}

function partsOf(node: Syntax, scope: Scope): (string | Node)[] {
  const [, prefix = "", quote = "", rest = ""] = /^(\w*)("""|'''|.)(.*)$/s.exec(scope.textOf(node)) ?? [];
  const decode = (text: string): string => (/r/i.test(prefix) ? text : text.replace(ESCAPE, unescaped));
  if (!/[ft]/i.test(prefix)) return [decode(rest.slice(0, -quote.length))];
  return childrenOf(node).flatMap((part): string | Node | [] => {
    if (part.type === "string_content") return decode(scope.textOf(part).replace(/([{}])\1/g, "$1"));
    if (part.type !== "interpolation") return [];
    const value = lowerExpression(field(part, "expression"), scope);
    const isPlain = part.childCount === 3 || scope.textOf(part).endsWith("!s}");
    return isPlain ? value : intrinsic("formatted", [value], scope.at(part));
  });
}

function unescaped(whole: string, byte?: string, short?: string, long?: string, octal?: string, plain = ""): string {
  const hex = byte ?? short ?? long;
  if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
  return octal ? String.fromCodePoint(Number.parseInt(octal, 8)) : (ESCAPED[plain] ?? whole);
}
