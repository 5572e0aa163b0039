import fetch from "@suss/pack-fetch";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import astro from "../src/index.js";

const read = async (files: Record<string, string>) => routesOf(await readFixture({ packs: [astro, fetch], files }));
const OK = "export const GET = () => Response.json({});";

test("paths come from files", async () => {
  const names = ["index.ts", "notes/[id].json.ts", "docs/[...rest].js", "api/index.ts", "_drafts/a.ts", "api/_util.ts"];
  expect(await read(Object.fromEntries(names.map((name) => [`src/pages/${name}`, OK])))).toEqual({
    "GET /": [200],
    "GET /notes/{id}.json": [200],
    "GET /docs/{rest*}": [200],
    "GET /api": [200],
  });
});

test("middleware answers for the endpoints that it guards", async () => {
  const files = {
    "src/middleware.ts": `import { defineMiddleware, sequence } from "astro:middleware";
      const guard = defineMiddleware(({ url, cookies, redirect }, next) =>
        url.pathname.startsWith("/api") && !cookies.has("user") ? redirect("/login") : next());
      export const onRequest = sequence((context, next) => next(), guard);`,
    "src/pages/api/notes.ts": `export const POST = async ({ request }) =>
        new Response(null, { status: (await request.json()).text ? 201 : 400 });
      export const ALL = ({ redirect }) => redirect("/", 307);`,
    "src/pages/health.ts": OK,
  };
  expect(await read(files)).toEqual({
    "POST /api/notes": [201, 302, 400],
    "* /api/notes": [302, 307],
    "GET /health": [200],
  });
});

test.each([
  ["2.10.0", { "DELETE /a": [200] }],
  ["5.0.0", {}],
])("version %s has these routes for a method in lower case", async (version, routes) => {
  const manifest = JSON.stringify({ dependencies: { astro: version } });
  expect(await read({ "package.json": manifest, "src/pages/a.ts": OK.replace("GET", "del") })).toEqual(routes);
});
