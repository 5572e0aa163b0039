import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: { "web.ts": `import wretch from "wretch"; const api = wretch("/api").auth(token); ${code}` },
  });

test.each([
  ['export const f = (id) => api.url("/a").get(`/${id}`).json();', ["GET /api/a/{id}"]],
  ['export const f = () => api.post({ x: 1 }, "/a").res();', ["POST /api/a"]],
  ['export const f = () => api.url("/b", true).json({}).put().res();', ["PUT /b"]],
  ['export const f = () => api.fetch("PATCH", "/a").res();', ["PATCH /api/a"]],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test.each([
  'show((await api.post({ sku: 1 }, "/a").json()).total)',
  'await api.url("/a").json({ sku: 1 }).post().json((order) => show(order.total))',
  'show((await api.resolve((chain) => chain.json()).post({ sku: 1 }, "/a")).total)',
])("%s sends one field and reads another", async (use) => {
  const [call] = await read(`export async function f() { ${use}; }`);
  expect(Object.keys(call.metadata.http.sends.body.properties)).toEqual(["sku"]);
  expect(JSON.stringify(call.transitions.map(({ expectedInput }) => expectedInput))).toContain('"total"');
});

test("a catcher takes its status, and the other failures throw", async () => {
  const [call] = await read('export async function f() { await api.get("/a").notFound(() => null).json(); }');
  const ways = call.transitions.map(({ output, conditions }) => [output.type, JSON.stringify(conditions)]);
  expect(ways.filter(([type, conditions]) => type !== "throw" && conditions.includes("404"))).not.toEqual([]);
  expect(ways.map(([type]) => type)).toContain("throw");
});
