import { checkAll } from "@suss/checker";
import fetch from "@suss/pack-fetch";
import ofetch from "@suss/pack-ofetch";
import zod from "@suss/pack-zod";
import { callsOf, readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import nitro from "../src/index.js";

const read = (files: Record<string, string>) =>
  readFixture({ packs: [nitro, zod, fetch, ofetch], files: { "nuxt.config.ts": "export default {}", ...files } });
const handler = (body: string) =>
  `import { z } from "zod"; export default defineEventHandler(async (event) => { ${body} })`;
const OK = handler("return { id: 1 }");

test("paths and methods come from files", async () => {
  const names = [
    "api/notes/index.get.ts",
    "api/(own)/notes/[id].delete.ts",
    "routes/docs/[...rest].ts",
    "routes/feed.xml.ts",
  ];
  const files = Object.fromEntries(names.map((name) => [`server/${name}`, OK]));
  expect(routesOf(await read({ ...files, "other/package.json": "{}", "other/server/routes/a.ts": OK }))).toEqual({
    "GET /api/notes": [200],
    "DELETE /api/notes/{id}": [200],
    "* /docs/{rest+}": [200],
    "* /feed.xml": [200],
  });
});

test.each([
  ["", [204]],
  ["setResponseStatus(event, 202)", [202]],
  ["setResponseStatus(event, 201); return {}", [201]],
  ["event.node.res.statusCode = 201; return 'made'", [201]],
  ["return sendRedirect(event, '/')", [302]],
  ["await sendRedirect(event, '/', 301)", [301]],
  ["return new Response(null, { status: 418 })", [418]],
  ["return createError({ status: 404 })", [404]],
  ["return sendError(event, createError({ statusCode: 403 }))", [403]],
  ["if (getQuery(event).a) throw createError({ statusCode: 409 }); throw createError('Failed')", [409, 500]],
  [
    "try { throw createError({ statusCode: 404 }) } catch (error) { if (error.statusCode) throw error; return {} }",
    [200, 404],
  ],
  ["return readValidatedBody(event, z.object({ a: z.string() }).parse)", [200, 400]],
  ["return readValidatedBody(event, z.object({ a: z.string() }).safeParse)", [200]],
  ["if (event.method === 'GET') throw createError({ statusCode: 405 }); return {}", [200]],
])("the handler `%s` answers %j", async (body, statuses) => {
  expect(routesOf(await read({ "server/api/a.post.ts": handler(body) }))).toEqual({ "POST /api/a": statuses });
});

test("middleware and the helpers of utils need no import", async () => {
  const files = {
    "server/middleware/guard.ts": handler(`if (event.path.startsWith("/api")) requireKey(event)`),
    "server/utils/keys.ts": `export function requireKey(event: H3Event) {
      if (!getHeader(event, "x-key")) throw createError({ statusCode: 401 });
    }`,
    "server/api/a.get.ts": OK,
    "server/routes/b.get.ts": OK,
    "server/routes/c.get.ts": "export default defineEventHandler({ onRequest: [requireKey], handler: () => ({}) })",
    "server/routes/d.get.ts": "export default defineOAuthEventHandler({})",
  };
  expect(routesOf(await read(files))).toEqual({
    "GET /api/a": [200, 401],
    "GET /b": [200],
    "GET /c": [200, 401],
    "GET /d": [],
  });
});

test("a call is judged by its route, and one that a rule sends on is left alone", async () => {
  const files = {
    "nuxt.config.ts": `export default { routeRules: { "/api/old/**": { proxy: "http://old/**" } } }`,
    "server/api/notes.post.ts": handler(
      "await readValidatedBody(event, z.object({ text: z.string() }).parse); return {}",
    ),
    "pages/index.vue": `<script setup>
      const add = () => $fetch("/api/notes", { method: "POST", body: { txt: "" } });
      const old = () => $fetch("/api/old/notes");
    </script>`,
  };
  expect(checkAll(await read(files)).findings.map(({ description }) => description)).toEqual([
    'Provider requires the body field "text" but the consumer does not send it',
  ]);
});

test.each([
  ["with", [nitro, ofetch], ["GET /api/notes"]],
  ["without", [ofetch], ["GET /api/{path}"]],
])("%s the pack, a page that uses a composable with no import", async (_, packs, expected) => {
  const files = {
    "composables/useApi.ts": 'export const useApi = (path) => $fetch(path, { baseURL: "/api" });',
    "pages/notes.vue": '<script setup>const load = () => useApi("/notes");</script>',
  };
  expect(callsOf(await readFixture({ packs, files }))).toEqual(expected);
});

test("a wrapper that is exported under a name like fetch's needs no import either", async () => {
  const files = {
    "composables/signed.ts": "function signed(path) { return $fetch(path); }\nexport const $fetchSigned = signed;",
    "pages/notes.vue": '<script setup>const load = () => $fetchSigned("/api/notes");</script>',
  };
  expect(callsOf(await readFixture({ packs: [nitro, ofetch], files }))).toEqual(["GET /api/notes"]);
});

test("a name that a file asks #imports for is the project's, or else the framework's", async () => {
  const files = {
    "utils/backend.ts": "export const backend = (path) => $fetch(path);",
    "lib/notes.ts": `import { backend, $fetch as send } from "#imports";
      export const load = () => backend("/api/notes");
      export const tags = () => send("/api/tags");`,
  };
  expect(callsOf(await readFixture({ packs: [nitro, ofetch], files }))).toEqual(["GET /api/notes", "GET /api/tags"]);
});
