import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: { "web.ts": `import { hc } from "hono/client"; const api = hc("/api"); ${code}` },
  });

test.each([
  ['export const f = (id) => api.orders[":id"].$get({ param: { id } });', ["GET /api/orders/{id}"]],
  ['export const f = () => api["gift-cards"].index.$post({ json: {} });', ["POST /api/gift-cards"]],
  ["export const f = () => api.orders.$url();", []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test("follows a client that another file made", async () => {
  const files = {
    "api.ts": 'import { hc } from "hono/client"; export const api = hc("/").api;',
    "page.ts": 'import { api } from "./api"; export const total = () => api.total.$get();',
  };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["GET /api/total"]);
});
