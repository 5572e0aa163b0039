// A request's body is often written far from the request, by the callers of a function that sends its argument.
import { checkAll, compareRuns } from "@suss/checker";
import angular from "@suss/pack-angular";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import reactMemo from "@suss/pack-react-memo";
import zod from "@suss/pack-zod";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { app } from "./support/read-app.js";

const server = (more = "") =>
  app(`import { z } from "zod"; app.use(express.json());
    const Note = z.object({ title: z.string(), kind: z.enum(["memo", "task"]).optional(), ${more} });
    app.post("/notes", (req, res) => res.json({ id: Note.parse(req.body).title }));
    app.put("/drafts", (req, res) => res.json({}));`);

const POST = 'export const save = (note) => axios.post("/notes", note).then((response) => response.data);';
const api = (code: string) => `import axios from "axios"; ${code}`;
const page = (code: string) => `import { save } from "./api";\nexport async function show(form) {\n${code} }`;
const read = (files: Record<string, string>) =>
  readFixture({ packs: [express, axios, fetch, angular, reactMemo, zod], files: { "app.ts": server(), ...files } });

async function findings(files: Record<string, string>) {
  const { findings, pairs } = checkAll(await read(files));
  expect(pairs).not.toEqual([]);
  return findings.filter(({ aspect }) => aspect === "send");
}

const faulted = async (files: Record<string, string>) => (await findings(files)).map(({ consumer }) => consumer.field);

test("the finding is the call's, and says where the body is written", async () => {
  expect(await findings({ "api.ts": api(POST), "page.ts": page("await save({ name: form.name });") })).toMatchObject([
    {
      kind: "boundaryFieldRequired",
      consumer: { summary: "api.ts::save", field: "body.title", givenAt: { file: "page.ts", line: 3 } },
    },
  ]);
});

test.each([
  ['save({ title: form.title, kind: "poem" })', ["body.kind"]],
  ["const note = { name: form.name }; note.text = form.text; save(note)", ["body.title"]],
  ["form.onSubmit(() => save({ name: form.name }))", ["body.title"]],
  ["save({ title: form.title })", []],
  ["save(form)", []],
  ["save({ ...form, name: 1 })", []],
  ["const note = { name: 1 }; if (form.title) note.title = form.title; save(note)", []],
  ["const note = { name: 1 }; for (const key of form.keys) note[key] = form[key]; save(note)", []],
  ["const note = { name: 1 }; form.fill(note); save(note)", []],
  ["let note = { name: 1 }; return [() => save(note), (title) => { note = { ...note, title }; }]", []],
  [
    'let title, kind = ""; form.onChange((a, b) => { title = a; kind = b; }); form.onSubmit(() => save({ title, kind }))',
    [],
  ],
])("a caller's %s is faulted for %j", async (code, expected) => {
  expect(await faulted({ "api.ts": api(POST), "page.ts": page(code) })).toEqual(expected);
});

test("a record that another callback fills is not judged where it is sent", async () => {
  const form = `export function form() {
    const note = { name: 1 };
    return <form onSubmit={() => axios.post("/notes", note)} onChange={(title) => { note.title = title; }} />;
  }`;
  expect(await faulted({ "form.tsx": api(form) })).toEqual([]);
});

const REQUEST = `const request = (url, data) => fetch(url, { method: "POST", body: data ? JSON.stringify(data) : undefined });`;

test.each([
  ['export async function save(note) { await axios.post("/notes", note); }', ["body.title"]],
  ['export const save = (note) => axios.post("/notes", { ...note, at: 1 });', ["body.title"]],
  [`${REQUEST} export const save = async (note) => (await request("/notes", note)).json();`, ["body.title"]],
  ['export async function save(note) { await axios.post("/notes", { title: "New", ...note }); }', []],
  ['export async function save(note) { note.title = note.name; await axios.post("/notes", note); }', []],
  ['export async function save(note) { Object.assign(note, defaults()); await axios.post("/notes", note); }', []],
  ['export async function save(note) { complete(note); await axios.post("/notes", note); }', []],
  ['export async function save(note) { await axios.post("/notes", convert(note)); }', []],
  [
    'export async function save(note) { await (note.title ? axios.post("/notes", note) : axios.put("/drafts", note)); }',
    [],
  ],
])("%s, given no title, is faulted for %j", async (code, expected) => {
  expect(await faulted({ "api.ts": api(code), "page.ts": page("await save({ name: form.name });") })).toEqual(expected);
});

test("the body may be a field of an argument", async () => {
  const files = {
    "api.ts": api('export async function save(token, { note }) { await axios.post("/notes", note); }'),
    "page.ts": page("await save(form.token, { note: { name: form.name } });"),
  };
  expect(await faulted(files)).toEqual(["body.title"]);
});

test.each([
  ["export async function add(note) { await save(note); }", "add({ name })", ["body.title"]],
  ['export async function add(note) { await save({ ...note, title: "New" }); }', "add({ name })", []],
  ["export const add = () => ({ async run(note) { await save(note); } });", "add().run({ name })", ["body.title"]],
])("through %s, %s is faulted for %j", async (relay, call, expected) => {
  const files = {
    "api.ts": api(POST),
    "store.ts": `import { save } from "./api"; ${relay}`,
    "page.ts": `import { add } from "./store"; export const show = (name) => ${call};`,
  };
  expect(await faulted(files)).toEqual(expected);
});

test.each([
  ["{ name: this.draft.name }", ["body.title"]],
  ["this.draft", []],
  ["{ ...this.draft }", []],
])("a component that gives its service %s is faulted for %j", async (body, expected) => {
  const notes = `import { HttpClient } from "@angular/common/http";
    export class Notes { constructor(private http: HttpClient) {} add(note) { return this.http.post("/notes", note) } }`;
  const form = `import { Notes } from "./notes";
    @Component({ templateUrl: "form.html" })
    export class Form { draft = { name: "" }; constructor(private notes: Notes) {} submit() { this.notes.add(${body}).subscribe() } }`;
  expect(await faulted({ "notes.ts": notes, "form.ts": form })).toEqual(expected);
});

test.each([
  ["{ name: string }", "save(form)", ["body.title"]],
  ["{ name: string }", "save({ ...form })", ["body.title"]],
  ["{ name: string; title?: string }", "save(form)", []],
  ["{ name: string } | { title: string }", "save(form)", []],
  ["{ name: string; [key: string]: string }", "save(form)", []],
  ["Record<string, string>", "save(form)", []],
  ["{ name: string }", "save({ ...form, title: form.name })", []],
  ["{ name: string }", "", []],
])("a body of the type %s, given by %j, is faulted for %j", async (type, code, expected) => {
  const files = { "api.ts": api(POST.replace("(note)", `(note: ${type})`)), "page.ts": page(code) };
  expect(await faulted(files)).toEqual(expected);
});

test("a type is not judged for a function that a hook offers and nothing calls", async () => {
  const hook = `export function useNotes() { ${POST.replace("export ", "").replace("(note)", "(note: { name: string })")} return { save }; }`;
  const caller = 'import { useNotes } from "./api"; export const show = (form) => useNotes().save(form);';
  expect(await faulted({ "api.ts": api(hook) })).toEqual([]);
  expect(await faulted({ "api.ts": api(hook), "page.ts": caller })).toEqual(["body.title"]);
});

test("a request that a helper runs belongs to the function that wrote it", async () => {
  const files = {
    "attempt.ts": "export async function attempt(send) { const response = await send(); return response.data; }",
    "api.ts": api(`import { attempt } from "./attempt";
      export const save = (note) => attempt(() => axios.post("/notes", note));`),
    "page.ts": page("await save({ name: form.name });"),
  };
  expect(await findings(files)).toMatchObject([{ consumer: { summary: "api.ts::save", field: "body.title" } }]);
});

test("a newly required field breaks the call whose caller leaves it out", async () => {
  const files = { "api.ts": api(POST), "page.ts": page("await save({ title: form.title });") };
  const run = async (more: string) => {
    const summaries = await read({ ...files, "app.ts": server(more) });
    return { summaries, ...checkAll(summaries) };
  };
  const { changes } = compareRuns(await run(""), await run("owner: z.string()"));
  expect(changes.map(({ impact }) => impact)).toEqual(["breaking"]);
});
