import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: { "web.ts": `import { create } from "apisauce"; const api = create({ baseURL: "/api" }); ${code}` },
  });

test.each([
  ["export const f = (id) => api.get(`/a/${id}`, { page: 1 });", ["GET /api/a/{id}"]],
  ['export const f = () => api.post("a", {});', ["POST /api/a"]],
  ['export const f = (cache) => cache.get("/a");', []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test.each([
  ["", true],
  ["api.addRequestTransform(rename);", false],
])("after `%s` the fields that are sent and read are known: %s", async (setUp, expected) => {
  const call = 'export async function f() { return (await api.put("/a", { sku: 1 })).data.total; }';
  const summary = JSON.stringify(await read(`${setUp} ${call}`));
  expect([summary.includes('"sku":{'), summary.includes('"total":{')]).toEqual([expected, expected]);
});
