import type { BehavioralSummary } from "@suss/behavioral-ir";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (files: Record<string, string>): Promise<BehavioralSummary[]> =>
  readFixture({ packs: [pack, fetch], files });
const unitsOf = (summaries: BehavioralSummary[]): string[] =>
  summaries.map(({ kind, identity }) => `${kind} ${identity.name}`);

test("components and hooks are units, and their look-alikes are not", async () => {
  const summaries = await read({
    "all.tsx": `import React, { forwardRef, memo, useState } from "react";
      function Plain() { return <p />; }
      export const Arrow = () => <Plain />;
      export const Wrapped = memo(forwardRef((props, ref) => <input ref={ref} />));
      export class Old extends React.Component { render() { return <b />; } }
      export function useCount() { return useState(0); }
      export default () => <i />;
      export const Alias = Plain;
      export function Markup() { return "<p></p>"; }
      export function GET() { return draw(<p />); }
      export function user() { return <p />; }
      export class Report { render() { return <p />; } }`,
    "all.test.tsx": "function Probe() { return <p />; }",
  });
  expect(unitsOf(summaries)).toEqual([
    "component Plain",
    "component Arrow",
    "component Wrapped",
    "component Old",
    "hook useCount",
    "component default",
  ]);
});

test("each return is a transition, and a condition inside markup is a node of its tree", async () => {
  const [card] = await read({
    "icon.tsx": "export default function Glyph() { return <svg />; }",
    "card.tsx": `import Icon from "./icon";
      export function Card({ user, busy, ...rest }) {
        if (!user) return null;
        return <div id="a" hidden title={user.name} {...rest}>
          Hello {user.name}
          {busy && <Icon />}
          {user.admin ? null : <></>}
        </div>;
      }`,
  });
  expect(card?.transitions.map(({ output }) => output)).toEqual([
    { type: "return", value: { type: "null" } },
    {
      type: "render",
      component: "div",
      root: {
        type: "element",
        tag: "div",
        attrs: { id: '"a"', hidden: "true", title: "user.name", "...rest": "rest" },
        children: [
          { type: "text", value: "Hello " },
          { type: "expression", sourceText: "user.name" },
          {
            type: "conditional",
            condition: "busy",
            whenTrue: { type: "element", tag: "Icon", target: { file: "icon.tsx", name: "Glyph" }, children: [] },
            whenFalse: null,
          },
          {
            type: "conditional",
            condition: "!(user.admin)",
            whenTrue: { type: "element", tag: "Fragment", children: [] },
            whenFalse: null,
          },
        ],
      },
    },
  ]);
  expect(card?.transitions.flatMap(({ effects }) => effects)).toEqual([]);
});

test("handlers and effects are sub-units that see the props, and their calls are not the render's", async () => {
  const summaries = await read({
    "form.tsx": `import { useCallback, useEffect } from "react";
      export function Form({ locked, onDone }) {
        useEffect(() => { start(); }, []);
        useEffect(() => { stop(); });
        const save = () => { if (locked) return; onDone(); };
        const reset = useCallback(() => clear(), []);
        return <form onSubmit={save} onReset={reset} onBlur={onDone}><a onClick={() => go()} onKeyUp={save} /></form>;
      }`,
  });
  const calls = summaries.map(({ kind, identity, transitions }) => [
    `${kind} ${identity.name}`,
    transitions.flatMap(({ effects }) => effects.flatMap((each) => (each.type === "invocation" ? each.callee : []))),
  ]);
  expect(Object.fromEntries(calls)).toEqual({
    "component Form": ["useEffect", "useEffect", "useCallback"],
    "scheduled-callback Form.useEffect": ["start"],
    "scheduled-callback Form.useEffect#2": ["stop"],
    "handler Form.save": ["onDone"],
    "handler Form.form.onReset": ["clear"],
    "handler Form.a.onClick": ["go"],
  });
  const save = summaries.find(({ identity }) => identity.name === "Form.save");
  expect(save?.transitions[0]?.conditions).toMatchObject([{ subject: { type: "input", path: ["locked"] } }]);
});

test("a call out of a component is a gap, and its requests are still found once", async () => {
  const summaries = await read({
    "format.ts": "export function format(x) { if (x) throw new Error('no'); return x; }",
    "list.tsx": `import { format } from "./format";
      export function List({ id }) { return <a onClick={() => fetch("/items/" + id)}>{format(id)}</a>; }`,
  });
  expect(callsOf(summaries)).toEqual(["GET /items/{id}"]);
  expect(unitsOf(summaries)).not.toContain("library format");
  expect(summaries.find(({ kind }) => kind === "component")?.gaps).toMatchObject([{ callee: "format" }]);
});
