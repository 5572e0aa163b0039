import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) => readFixture({ packs: [pack], files: { "web.ts": `import ky from "ky"; ${code}` } });

test.each([
  ["export const f = (id) => ky.get(`/a/${id}`).json();", ["GET /a/{id}"]],
  ['export const f = () => ky("/a", { method: "post" });', ["POST /a"]],
  [
    'const api = ky.create({ prefixUrl: "/api" }).extend({}); export const f = () => api.delete("a");',
    ["DELETE /api/a"],
  ],
  ['export const f = (cache) => cache.get("/a");', []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test("the body that is sent and the fields that are read are recorded", async () => {
  const summary = JSON.stringify(
    await read('export async function f() { return (await ky.post("/a", { json: { sku: 1 } }).json()).total; }'),
  );
  for (const part of ['"sku"', '"total"', '"exception"']) expect(summary).toContain(part);
});
