// A component whose props are `a`, `b` and `c`, as the pieces of its source.
import fc from "fast-check";
import { PARAMETERS, VALUES } from "../program.js";

const prop = fc.constantFrom(...PARAMETERS);
const tag = fc.constantFrom("div", "span", "b", "");
const text = fc.constantFrom(
  "hi",
  " two  words ",
  "one\n   line\n",
  "\n  ",
  "{' '}",
  "a &amp; b&nbsp;&#33;",
  "{7}",
  "{/* none */}",
);
const nothing = fc.constantFrom("null", "false", "undefined");

function template(strings: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
}

function several(part: fc.Arbitrary<string>, maxLength: number, separator: string): fc.Arbitrary<string> {
  return fc.array(part, { maxLength }).map((parts) => parts.join(separator));
}

function condition(depth: number, ...locals: string[]): fc.Arbitrary<string> {
  const comparison = template`${prop} ${fc.constantFrom("===", "!==")} "${fc.constantFrom(...VALUES)}"`;
  const simple = fc.oneof(fc.constantFrom(...PARAMETERS, ...locals), comparison);
  if (depth === 0) return simple;
  const inner = condition(depth - 1, ...locals);
  return fc.oneof(simple, template`!(${inner})`, template`(${inner} ${fc.constantFrom("&&", "||")} ${inner})`);
}

function element(depth: number): fc.Arbitrary<string> {
  const attribute = fc.oneof(fc.constantFrom('id="k"', "hidden", "{...{ lang: b }}"), template`title={${prop}}`);
  const children = several(
    depth === 0 ? text : fc.oneof(text, element(depth - 1), template`{${value(depth - 1)}}`),
    3,
    "",
  );
  return fc
    .tuple(tag, several(attribute, 2, " "), children)
    .map(([name, attributes, inside]) => `<${name} ${name && attributes}>${inside}</${name}>`);
}

/** What may stand between braces. */
function value(depth: number): fc.Arbitrary<string> {
  const shown = fc.oneof(element(depth), prop, nothing, fc.constant('"text"'));
  const inner = depth === 0 ? shown : fc.oneof(shown, template`(${value(depth - 1)})`);
  const when = condition(1);
  return fc.oneof(
    prop,
    template`${when} && ${inner}`,
    template`${when} ? ${inner} : ${inner}`,
    template`${prop} || ${inner}`,
  );
}

const when = condition(2, "flag");
const result = fc.oneof(
  { weight: 3, arbitrary: element(2) },
  fc.constantFrom("null", "view"),
  template`${when} ? ${element(1)} : ${element(1)}`,
);

function statements(depth: number): fc.Arbitrary<string> {
  const plain = fc.oneof(
    template`flag = Boolean(${when});`,
    template`view = ${element(1)};`,
    template`if (${when}) return ${result};`,
  );
  if (depth === 0) return several(plain, 2, "\n");
  const inner = statements(depth - 1);
  const nested = fc.oneof(
    template`if (${when}) {\n${inner}\n} else {\n${inner}\n}`,
    template`switch (${prop}) {\ncase "x":\n${inner}\ncase "y":\n${inner}\nbreak;\ndefault:\nreturn ${result};\n}`,
  );
  return several(fc.oneof(plain, nested), 3, "\n");
}

const body = template`{\nlet flag = false;\nlet view = ${element(0)};\n${statements(2)}\nreturn ${result};\n}`;

export const components: fc.Arbitrary<string> = template`import React, { forwardRef, memo } from "react";\n${fc.oneof(
  template`export function Card({ a, b, c }) ${body}`,
  template`export const Card = memo(({ a, b, c }) => ${body});`,
  template`export const Card = forwardRef(function Card({ a, b, c }, ref) ${body});`,
  template`export function Card(props) {\nconst { a, b, c } = props;\n${body}\n}`,
)}`;
