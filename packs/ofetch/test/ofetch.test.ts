import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({ packs: [pack], files: { "web.ts": `import { ofetch } from "ofetch"; ${code}` } });

test.each([
  ["export const f = (id) => ofetch(`/a/${id}`);", ["GET /a/{id}"]],
  ['export const f = () => $fetch("/a", { method: "POST" });', ["POST /a"]],
  ['const api = ofetch.create({ baseURL: "/api" }); export const f = () => api.raw("/a");', ["GET /api/a"]],
  ["export const f = (id) => useFetch(() => `/a/${id}`);", ["GET /a/{id}"]],
  ['export const f = () => useRequestFetch()("/a");', ["GET /a"]],
  ['export const f = () => useNuxtApp().$api("/a", { method: "PUT" });', ["PUT /a"]],
  ['const useFetch = (key) => key; export const f = () => useFetch("/a");', []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test("the result is the body", async () => {
  const summary = JSON.stringify(
    await read('export async function f() { return (await ofetch("/a", { query: { page: 1 } })).total; }'),
  );
  for (const part of ['"page"', '"total"', '"exception"']) expect(summary).toContain(part);
});

test("a body that onResponse replaces is not the route's", async () => {
  const client = "const api = ofetch.create({ onResponse({ response }) { response._data = response._data.data; } });";
  const [call] = await read(`${client} export const f = async () => (await api("/a")).total;`);
  expect(new Set(call?.transitions.map(({ expectedInput }) => expectedInput))).toEqual(new Set([undefined]));
});
