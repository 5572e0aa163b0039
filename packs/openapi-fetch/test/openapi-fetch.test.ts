import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: {
      "web.ts": `import createClient from "openapi-fetch"; const api = createClient({ baseUrl: "/v1" }); ${code}`,
    },
  });

test.each([
  ['export const f = (id) => api.GET("/a/{id}", { params: { path: { id } } });', ["GET /v1/a/{id}"]],
  ['export const f = (other) => other.GET("/a");', []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test("a test of error is a test of the status", async () => {
  const summary = JSON.stringify(
    await read(
      'export async function f() { const { data, error } = await api.POST("/a", { body: { sku: 1 } }); if (error) throw error; return data.total; }',
    ),
  );
  for (const part of ['"sku"', '"total"', '"status"']) expect(summary).toContain(part);
});

test("the hooks of openapi-react-query send below the client's base", async () => {
  const summaries = await read(`import createHooks from "openapi-react-query";
    const $api = createHooks(api), { useMutation } = $api;
    export function Order({ id }) { return $api.useQuery("get", "/a/{id}", { params: { path: { id } } }).data.total; }
    export const useAdd = () => useMutation("post", "/a");
    export const key = () => $api.queryOptions("get", "/b").queryKey;`);
  expect(callsOf(summaries)).toEqual(["GET /v1/a/{id}", "POST /v1/a"]);
  expect(JSON.stringify(summaries)).toContain('"total"');
});

test("a record that a client is spread into has its methods", async () => {
  const summaries = await readFixture({
    packs: [pack],
    files: {
      "make.ts": `import createClient from "openapi-fetch";
        export const make = (baseUrl) => ({ ...createClient({ baseUrl }), baseUrl });`,
      "api.ts": 'import { make } from "./make"; export const api = make("/v1");',
      "page.ts": 'import { api } from "./api"; export const add = (body) => api.POST("/a", { body });',
    },
  });
  expect(callsOf(summaries)).toEqual(["POST /v1/a"]);
});

test("a client that is handed over is known by its methods", async () => {
  const summaries = await readFixture({
    packs: [pack],
    files: {
      "page.ts":
        'export const load = (api, id) => api.GET("/a/{id}", { params: { path: { id } } }), other = (h, r) => h.GET(r);',
    },
  });
  expect(callsOf(summaries)).toEqual(["GET /a/{id}"]);
  expect(summaries[0].metadata.http.origin).toBe("?");
});
