import { readMetadata } from "@suss/behavioral-ir";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (files) => readFixture({ packs: [pack], files });
const page = (markup) => read({ "templates/notes.html": markup });

test.each([
  ['<a hx-get="/notes">All</a>', ["GET /notes"]],
  ["<form data-hx-post='/notes'></form><b hx-put=/b></b>", ["POST /notes", "PUT /b"]],
  ['<a hx-delete="/notes/{{ note.id }}?back={{ page }}">', ["DELETE /notes/{id}"]],
  ['<a hx-patch="/notes/<%= note.id %>/pin">', ["PATCH /notes/{id}/pin"]],
  ['<a {% if a > 1 %}hx-put="/a"{% else %}hx-put="/b"{% endif %}>', ["PUT /a", "PUT /b"]],
  ['<a hx-get="{% if a %}/a{% else %}/b{% endif %}">', ["GET /a", "GET /b"]],
  ['<a hx-get="/a{% if q %}?q={{ q }}{% endif %}">', ["GET /a"]],
  ['<a hx-get="/a{% if id %}/{{ id }}{% endif %}">', ["GET ?"]],
  ['<a :hx-get="`/a/` + id">', ["GET ?"]],
  ['<!-- <a hx-get="/a"> --> {# <a hx-get="/b"> #} <p>Write hx-get="/c"</p> <a data-can-delete="/d">', []],
  ['<script>function load() { htmx.ajax("PUT", "/a", "#list") }</script>', ["PUT /a"]],
])("%s", async (markup, calls) => {
  expect(callsOf(await page(markup))).toEqual(calls);
});

test("a tag that names a route is kept for pairing, on the attribute's line", async () => {
  const summaries = await page(`<p>
    <a hx-get="{{ url_for("notes.show", id=1) }}"></a>
    <a hx-get="{{ request.url_for(
      'edit', id=1) }}"></a>`);
  const found = summaries.map((each) => [each.location.range.start, readMetadata(each, "http").urlHelper]);
  expect(found).toEqual([
    [2, "notes.show_url"],
    [3, "edit_url"],
  ]);
});

test("reads the attributes of JSX", async () => {
  const code = "export const Row = ({ id }) => <tr><td hx-delete={`/notes/${id}`} hx-target='#a' /></tr>;";
  expect(callsOf(await read({ "row.tsx": code }))).toEqual(["DELETE /notes/{id}"]);
});

test("a listener that changes the path leaves it in doubt", async () => {
  const [call] = await page(`<a hx-get="/prices/"></a>
    <script>addEventListener("htmx:configRequest", (event) => { event.detail.path += size; });</script>`);
  expect(readMetadata(call, "http").urlPartUnread).toBe(true);
});
