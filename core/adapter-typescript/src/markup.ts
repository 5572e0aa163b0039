// A tree is taken from the syntax, so a condition inside markup stays one node and does not double the outcomes.
import { createRequire } from "node:module";
import type { RenderNode } from "@suss/behavioral-ir";
import type { CallNode, Node, Span } from "@suss/syntax";

/** The tree of a JSX element, or undefined for any other node. */
export function markupOf(node: Node, text: string): RenderNode | undefined {
  if (node.type !== "call" || node.callee.type !== "intrinsic" || node.callee.name !== "jsx") return undefined;
  const [, attributes, ...children] = node.args as readonly Node[];
  const attrs = (attributes?.type === "record" ? attributes.entries : []).map((each): [string, string] => {
    const value = quote(each.value, text);
    if (each.type === "spread") return [`...${value}`, value];
    const name = each.key.type === "literal" ? String(each.key.value) : "";
    // An attribute with no value spans its own name.
    return [name, each.value.start === each.start ? "true" : value];
  });
  return {
    type: "element",
    tag: tagOf(node),
    ...(attrs.length > 0 && { attrs: Object.fromEntries(attrs) }),
    children: children.flatMap((child) => nodeOf(child, text) ?? []),
  };
}

function tagOf({ args: [tag] }: CallNode): string {
  return tag?.type === "literal" && tag.value ? String(tag.value) : "Fragment";
}

/** Null for what is never shown: null, undefined and booleans. */
function nodeOf(node: Node, text: string): RenderNode | null {
  if (node.type === "literal") {
    const isShown = typeof node.value === "string" || typeof node.value === "number";
    return isShown ? { type: "text", value: shownText(String(node.value), node, text) } : null;
  }
  if (node.type === "logical" && node.operator === "and")
    return conditional(quote(node.left, text), nodeOf(node.right, text), null);
  if (node.type === "if" && node.whenFalse)
    return conditional(quote(node.test, text), nodeOf(node.whenTrue, text), nodeOf(node.whenFalse, text));
  return markupOf(node, text) ?? { type: "expression", sourceText: quote(node, text) };
}

/** Text between tags may hold character references. A string literal is shown as it is. */
function shownText(value: string, { start }: Span, text: string): string {
  if (!/&#?\w+;/.test(value) || !/[>}]/.test(text.charAt(start - 1))) return value;
  const { decodeHTMLStrict }: typeof import("entities/decode") = createRequire(import.meta.url)("entities/decode");
  return decodeHTMLStrict(value);
}

function conditional(condition: string, whenTrue: RenderNode | null, whenFalse: RenderNode | null): RenderNode | null {
  if (whenTrue) return { type: "conditional", condition, whenTrue, whenFalse };
  return whenFalse && conditional(`!(${condition})`, whenFalse, null);
}

function quote({ start, end }: Span, text: string): string {
  return text.slice(start, end).replaceAll("\r\n", "\n");
}
