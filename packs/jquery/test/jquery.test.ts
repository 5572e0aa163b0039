import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = ``;

test.each([
  ['$.ajax({ url: "/a/" + id, type: "DELETE" })', ["DELETE /a/{id}"]],
  ['jQuery.ajax("/a", { method: "put" })', ["PUT /a"]],
  ['$.post("/a", { id }, show); $.getJSON("/b").done(show)', ["POST /a", "GET /b"]],
  ['$.post("/a", { _method: "DELETE" })', ["DELETE /a"]],
  ['$.ajax("/a", { type: "post", data: { _method: "patch" } })', ["PATCH /a"]],
  ['$.get("/a", { _method: "DELETE" })', ["GET /a"]],
  ['$j.get("/a")', ["GET /a"]],
  ['const $jq = jQuery.noConflict(); $jq.post("/a")', ["POST /a"]],
  ['const $ = new Map(); $.get("/a")', []],
])("%s", async (code, calls) => {
  const files = { "web.js": `${HEAD} export function load(id) { ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(calls);
});
