// What a template binds is not what the script set it to.
import { checkAll } from "@suss/checker";
import angular from "@suss/pack-angular";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import zod from "@suss/pack-zod";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { app } from "../support/read-app.js";

const SERVER = app(`import { z } from "zod";
  app.post("/notes", (req, res) => res.json(z.object({ kind: z.enum(["memo", "task"]) }).parse(req.body)));
  app.post("/notes/:id/copy", (req, res) => res.json({}));`);

async function errors(file: string, text: string): Promise<string[]> {
  const files = { "app.ts": SERVER, [file]: text };
  const { findings, pairs } = checkAll(await readFixture({ packs: [express, axios, angular, zod], files }));
  expect(pairs).toHaveLength(1);
  return findings.flatMap(({ severity, kind }) => (severity === "error" ? kind : []));
}

const component = (declaration: string, request: string, markup: string) =>
  `<script>import axios from "axios"; ${declaration}; function save() { axios.post(${request}); }</script>${markup}`;

test.each([
  ["Form.svelte", "let kind", '"/notes", { kind }', "<input bind:value={kind} />", []],
  ["Form.svelte", 'let kind = ""', '"/notes", { kind }', "<Picker bind:kind />", []],
  ["Form.svelte", 'export let kind = ""', '"/notes", { kind }', "", []],
  ["Form.svelte", 'let note = { text: "" }', '"/notes", note', "<input bind:value={note.kind} />", []],
  ["Form.svelte", 'let id = ""', "`/notes/${id}/copy`", "<input bind:value={id} />", []],
  [
    "Form.vue",
    'const note = { kind: "" }',
    '"/notes", note',
    '<template><input v-model.trim="note.kind" /></template>',
    [],
  ],
  ["Form.svelte", 'let kind = ""', '"/notes", { kind }', "<p>{kind}</p>", ["boundaryConstraintViolation"]],
])("%s with %s, sending %s beside %s", async (file, declaration, request, markup, expected) => {
  expect(await errors(file, component(declaration, request, markup))).toEqual(expected);
});

test.each([
  ['kind = ""', '"/notes", { kind: this.kind }', []],
  ['view = { note: { text: "" } }', '"/notes", this.view.note', []],
  ['@Input() id = ""', "`/notes/${this.id}/copy`, {}", []],
  ['text = ""', '"/notes", { text: this.text }', ["boundaryFieldRequired"]],
])("a class with a template and %s, sending %s", async (field, request, expected) => {
  const form = `import { HttpClient } from "@angular/common/http"; import { Component, Input } from "@angular/core";
    @Component({ templateUrl: "form.html" })
    export class Form { ${field}; constructor(private http: HttpClient) {} save() { this.http.post(${request}).subscribe(); } }`;
  expect(await errors("form.ts", form)).toEqual(expected);
});
