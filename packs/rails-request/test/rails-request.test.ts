import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = `import { destroy, FetchRequest } from "@rails/request.js"; import Rails from "@rails/ujs";`;

test.each([
  ['destroy("/a/" + id)', ["DELETE /a/{id}"]],
  ['new FetchRequest("post", "/a").perform()', ["POST /a"]],
  ['Rails.ajax({ type: "PATCH", url: "/a" })', ["PATCH /a"]],
  ['new FetchRequest("post", "/a")', []],
])("%s", async (code, calls) => {
  const files = { "web.js": `${HEAD} export function load(id) { ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(calls);
});
