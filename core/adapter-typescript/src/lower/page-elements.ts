// Libraries that send requests from markup name an attribute after the method. In a page, an element with such an
// attribute is lowered as JSX is, inside a function of its own. A pack says what the attribute means.
import { createRequire } from "node:module";
import type { FunctionNode, Node, Span } from "@suss/syntax";
import * as make from "./nodes.js";
import { isRouteTag, textWithHoles, withoutMarkupTags } from "./page-templates.js";

const METHOD_ATTRIBUTE = /-(?:get|post|put|patch|delete)(?:$|\s*=)/i;
const OPENING = /^[^=]*=\s*["']?/;
/** What a template's statement, such as an `if`, leaves behind. */
const BLANKED = /\s{4,}/;

interface Attribute extends Span {
  readonly element: string;
  readonly name: string;
  readonly value: string;
  readonly valueStart: number;
}

export function lowerPageElements(text: string): Node[] {
  if (!METHOD_ATTRIBUTE.test(text)) return [];
  return methodAttributes(withoutMarkupTags(text)).flatMap((attribute) =>
    alternativesOf(attribute).map((value) => elementFunction(attribute, value)),
  );
}

function methodAttributes(page: string): Attribute[] {
  const { Parser }: typeof import("htmlparser2") = createRequire(import.meta.url)("htmlparser2");
  const found: Attribute[] = [];
  let element = "";
  const parser = new Parser(
    {
      onopentagname(name) {
        element = name;
      },
      onattribute(name, value) {
        if (!METHOD_ATTRIBUTE.test(name)) return;
        const { startIndex: start, endIndex: end } = parser;
        const valueStart = start + (OPENING.exec(page.slice(start, end))?.[0].length ?? 0);
        found.push({ start, end, element, name, value, valueStart });
      },
    },
    { decodeEntities: false },
  );
  parser.end(page);
  return found;
}

/** The arms of a template's `if` give whole URLs, or add a query to one. Anything else is not known. */
function alternativesOf(attribute: Attribute): Node[] {
  const { value, valueStart } = attribute;
  let end = 0;
  const arms = value
    .trim()
    .split(BLANKED)
    .map((text) => {
      end = value.indexOf(text, end) + text.length;
      // A string's text starts after its quote.
      return { text, start: valueStart + end - text.length - 1, end: valueStart + end + 1 };
    });
  // Spare ampersands add no parameter, and keep the offsets.
  const spell = (arm: (typeof arms)[number]): Node => textWithHoles(arm, arm.text.replaceAll("&amp;", "&&&&&"));
  const [first, second] = arms;
  const unread = make.opaque(attribute, "template tag");
  if (!first || !second) return arms.map(spell);
  if (`${first.text}${second.text.charAt(0)}`.includes("?"))
    return [
      {
        type: "template",
        start: first.start,
        end: attribute.end,
        parts: [spell(first), make.literal(first, "?"), unread],
      },
    ];
  const areWhole = BLANKED.test(value.slice(0, value.indexOf(first.text)));
  return areWhole && arms.every(({ text }) => text.startsWith("/") || isRouteTag(text)) ? arms.map(spell) : [unread];
}

function elementFunction(attribute: Attribute, value: Node): FunctionNode {
  const { element, name } = attribute;
  const at = { start: attribute.start, end: value.end };
  const attributes = make.record(at, [make.entry(at, name, value)]);
  const callee = make.intrinsic({ start: at.start, end: at.start + name.length }, "jsx", []);
  const body = make.block(at, [make.call(at, callee, [make.literal(at, element), attributes])]);
  return { type: "function", ...at, name: `<${element}>`, parameters: [], ownSelf: false, body: () => body };
}
