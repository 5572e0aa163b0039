// Renders each component with React, and holds the markup against the render outputs of its summary.
import { createRequire } from "node:module";
import type { Output, RenderNode } from "@suss/behavioral-ir";
import reactPack from "@suss/pack-react";
import { readFixture } from "@suss/testing";
import { transformSync } from "esbuild";
import fc from "fast-check";
import { allHold } from "../claims.js";
import { PARAMETERS, QUERIES, type Query } from "../program.js";
import { components } from "./generate.js";

const require = createRequire(import.meta.url);
const React: { Fragment: unknown; createElement(...args: unknown[]): unknown } = require("react");
const { renderToStaticMarkup }: { renderToStaticMarkup(element: unknown): string } = require("react-dom/server");

export interface Renderings {
  /** Components for which each rendering follows from conditions that could all be evaluated. */
  decided: number;
  disproved: string[];
}

export async function tryComponents(count: number, seed: number): Promise<Renderings> {
  const result: Renderings = { decided: 0, disproved: [] };
  for (const source of fc.sample(components, { numRuns: count, seed })) {
    const summaries = await readFixture({ packs: [reactPack], files: { "Card.jsx": source } });
    const { transitions = [] } = summaries.find(({ identity }) => identity.name === "Card") ?? {};
    const { Card } = load(source);
    const verdicts = QUERIES.map((props) => {
      const markup = renderToStaticMarkup(React.createElement(Card, props));
      const possible = transitions
        .map(({ conditions, output }) => ({ holds: allHold(conditions, props), output }))
        .filter(({ holds }) => holds !== false)
        .map(({ holds, output }) => ({ holds, markup: markupOf(output, props) }));
      const isAllowed = possible.some((each) => each.markup === markup);
      const isContradicted = possible.some((each) => each.holds && each.markup !== markup);
      const why = `${JSON.stringify(props)} gave ${JSON.stringify(markup)}, and the summary ${JSON.stringify(possible)}`;
      return { why: isAllowed && !isContradicted ? undefined : why, isDecided: possible.some(({ holds }) => holds) };
    });
    const failed = verdicts.find(({ why }) => why);
    if (failed) result.disproved.push(`${source}\n${failed.why}`);
    if (verdicts.every(({ isDecided }) => isDecided)) result.decided++;
  }
  return result;
}

function load(source: string): Record<string, unknown> {
  const module = { exports: {} };
  new Function("require", "module", compiled(source))(require, module);
  return module.exports;
}

function compiled(source: string): string {
  return transformSync(source, { loader: "jsx", format: "cjs", logLevel: "silent" }).code;
}

/** Undefined when the output does not say what is shown. */
function markupOf(output: Output, props: Query): string | undefined {
  if (output.type === "render" && output.root) return renderToStaticMarkup(built(output.root, props));
  return output.type === "return" && output.value?.type === "null" ? "" : undefined;
}

function built(node: RenderNode | null, props: Query): unknown {
  switch (node?.type) {
    case "element": {
      const attributes = Object.entries(node.attrs ?? {}).map(([name, source]) =>
        name.startsWith("...") ? evaluated(source, props) : { [name]: evaluated(source, props) },
      );
      const children = node.children.map((child) => built(child, props));
      return React.createElement(
        node.tag === "Fragment" ? React.Fragment : node.tag,
        Object.assign({}, ...attributes),
        ...children,
      );
    }
    case "conditional":
      return built(evaluated(node.condition, props) ? node.whenTrue : node.whenFalse, props);
    case "expression":
      return evaluated(node.sourceText, props);
    default:
      return node?.value;
  }
}

const expressions = new Map<string, (react: unknown, props: Query) => unknown>();

/** A tree keeps conditions, attributes and other expressions as source text. */
function evaluated(source: string, props: Query): unknown {
  const code = (): string => (source.includes("<") ? compiled(`const value = ${source}`) : `const value = ${source};`);
  const run = expressions.get(source) ?? new Function("React", `{ ${PARAMETERS} }`, `${code()} return value;`);
  expressions.set(source, run as (react: unknown, props: Query) => unknown);
  return run(React, props);
}
