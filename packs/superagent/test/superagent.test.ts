import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = `import request from "superagent";`;

test.each([
  ['return request.post("/a").set("a", "b").send({ id }).then((res) => res.body)', ["POST /a"]],
  ['request.del("/a/" + id).end(show)', ["DELETE /a/{id}"]],
  ['id.get("/a")', []],
])("%s", async (code, calls) => {
  const files = { "web.js": `${HEAD} export function load(id) { ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(calls);
});
