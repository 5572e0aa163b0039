import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = `import join from "url-join"; import qs from "query-string"; import URI from "urijs"; import retrying from "fetch-retry";
  import { generatePath } from "react-router"; import { compile } from "path-to-regexp"; import pluralize from "pluralize";`;

test.each([
  ['fetch(join("/api/", "/a", id, "?b=1"))', ["GET /api/a/{id}"]],
  ['const [path] = `/a/${id}?b=1`.split("?"); fetch(path)', ["GET /a/{id}"]],
  ['const [path] = `/a/${id}/b`.split("?"); fetch(path)', ["GET /a/{id}/b"]],
  ['fetch(new URI().scheme("https").host(id).path("/a").query({ id }).toString())', ["GET /a"]],
  ['fetch(URI("/a/" + id).addSearch("b", 1).href())', ["GET /a/{id}"]],
  ['retrying(window.fetch)("/a")', ["GET /a"]],
  ['fetch("/" + "/_api/notes")', ["GET /_api/notes"]],
  ['fetch(qs.stringifyUrl({ url: "/a", query: { id } }))', ["GET /a"]],
  ['fetch("/api/" + pluralize("category"))', ["GET /api/categories"]],
  ['fetch(generatePath("/a/:note/b", { note: id }))', ["GET /a/{id}/b"]],
  ['fetch(compile("/a/:note")({ note: id }))', ["GET /a/{id}"]],
  ['const url = new URL(location.origin); url.pathname = "/a/" + id; fetch(url)', ["GET /a/{id}"]],
  [
    'for (const path of ["/a", "/b"]) { const url = new URL(id); url.pathname = path; fetch(url); }',
    ["GET /a", "GET /b"],
  ],
])("%s", async (code, calls) => {
  const files = { "web.js": `${HEAD} export function load(id) { ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(calls);
});
