import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) => readFixture({ packs: [pack], files: { "job.ts": `import got from "got"; ${code}` } });

test.each([
  ["export const f = (id) => got.get(`http://localhost/a/${id}`).json();", ["GET /a/{id}"]],
  ['export const f = () => got({ url: "http://localhost/a", method: "put" });', ["PUT /a"]],
  [
    'const api = got.extend({ prefixUrl: "http://localhost/api" }).extend({}); export const f = () => api.delete("a");',
    ["DELETE /api/a"],
  ],
  ['export const f = (options) => got("http://localhost/a", options);', ["ANY /a"]],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test.each([
  ["(await got(URL).json()).total", true],
  ['(await got(URL, { responseType: "json" })).body.total', true],
  ['(await got(URL, { responseType: "json", resolveBodyOnly: true })).total', true],
  ["(await got(URL)).body.total", false],
])("%s reads a field of the body: %s", async (use, isRead) => {
  const [call] = await read(`const URL = "http://localhost/a"; export async function f() { show(${use}); }`);
  expect(JSON.stringify(call.transitions.map(({ expectedInput }) => expectedInput)).includes('"total"')).toBe(isRead);
});
