// What goes into a TanStack mutation, and what is read of its result.
import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import tanstack from "@suss/pack-tanstack-query";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { app } from "./support/read-app.js";

const SERVER = app(`app.use(express.json());
  app.post("/notes", (req, res) => (req.body.title ? res.json({ id: 1 }) : res.sendStatus(400)));`);
const API = `export async function addNote(note) {
  const response = await fetch("/notes", { method: "POST", body: JSON.stringify(note) });
  if (!response.ok) throw new Error("Not saved");
  return response.json();
}`;
const POST = 'fetch("/notes", { method: "POST", body: JSON.stringify(note) })';
const IMPORTS = 'import { useMutation } from "@tanstack/react-query"; import { addNote } from "./api";';
const page = (code: string) => `${IMPORTS} export function Page({ draft, options }) { ${code} }`;
const button = (call: string) => `return <button onClick={async () => { ${call} }} />`;

async function faulted(files: Record<string, string>) {
  const packs = [express, fetch, tanstack];
  const { findings, pairs } = checkAll(
    await readFixture({ packs, files: { "app.ts": SERVER, "api.ts": API, ...files } }),
  );
  expect(pairs).not.toEqual([]);
  return findings.flatMap(({ severity, consumer }) => (severity === "info" ? [] : consumer.field));
}

test.each([
  ["{ mutationFn: addNote }", "save.mutate({ name: draft })", ["body.title"]],
  ["{ mutationFn: (note) => addNote(note) }", "await save.mutateAsync({ name: draft })", ["body.title"]],
  ["addNote", "save.mutate({ name: draft })", ["body.title"]],
  [`{ mutationFn: (note) => ${POST} }`, "save.mutate({ name: draft })", ["body.title"]],
  ["{ mutationFn: addNote }", "save.mutate({ title: draft })", []],
  ["{ mutationFn: addNote }", "save.mutate({ ...draft })", []],
  ["{ mutationFn: ({ name }) => addNote({ title: name }) }", "save.mutate({ name: draft })", []],
  ["{ mutationFn: addNote, ...options }", "save.mutate({ name: draft })", []],
  ["{ mutationFn: addNote, onSuccess: (note) => show(note.id, note.slug) }", "save.mutate(draft)", ["slug"]],
  ["{ mutationFn: addNote, onSuccess: (note, sent) => show(sent.slug) }", "save.mutate(draft)", []],
  ["{ mutationFn: addNote }", "save.mutate(draft, { onSuccess: (note) => show(note.slug) })", ["slug"]],
  ["{ mutationFn: addNote }", "show((await save.mutateAsync(draft)).slug)", ["slug"]],
])("useMutation(%s) with %s is faulted for %j", async (options, call, expected) => {
  expect(await faulted({ "Page.tsx": page(`const save = useMutation(${options}); ${button(call)}`) })).toEqual(
    expected,
  );
});

test("a mutation may come from a hook of the project", async () => {
  const hooks = `${IMPORTS} export const useSave = () => useMutation({ mutationFn: addNote });`;
  const form = `import { useSave } from "./hooks";
    export function Form({ draft }) { const save = useSave(); ${button("save.mutate({ name: draft })")} }`;
  expect(await faulted({ "hooks.ts": hooks, "Form.tsx": form })).toEqual(["body.title"]);
});
