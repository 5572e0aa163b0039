import { checkAll } from "@suss/checker";
import fetch from "@suss/pack-fetch";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import sveltekit from "../src/index.js";

const read = (files: Record<string, string>) => readFixture({ packs: [sveltekit, fetch], files });
const KIT = 'import { error, isHttpError, json, redirect, text } from "@sveltejs/kit";';
const OK = `${KIT} export const GET = () => json({ id: 1 });`;

test("paths come from folders", async () => {
  const folders = ["(shop)/items/[id=integer]", "docs/[...rest]", "[[lang]]/home", "[x+2e]well-known"];
  const files = Object.fromEntries(folders.map((folder) => [`src/routes/${folder}/+server.ts`, OK]));
  expect(routesOf(await read({ ...files, "template/src/routes/+server.ts": OK }))).toEqual({
    "GET /items/{id}": [200],
    "GET /docs/{rest*}": [200],
    "GET /{lang?}/home": [200],
    "GET /.well-known": [200],
  });
});

test("a handler returns, fails or redirects, and a catch sees what it throws", async () => {
  const notes = `${KIT}
    export function GET({ url }) {
      if (url.searchParams.get("old")) redirect(308, "/");
      if (url.searchParams.get("gone")) error(410, "Gone");
      return text("note");
    }
    export async function POST({ request }) {
      try {
        if ((await request.json()).taken) error(409, { message: "Taken" });
        return json({}, { status: 201 });
      } catch (failure) {
        if (isHttpError(failure)) throw failure;
        return new Response(null, { status: 400 });
      }
    }
    export function PUT() { try { error(404) } catch { error(500, "Failed") } }
    export const fallback = () => new Response(null, { status: 405 });
    export const _helper = () => json({});`;
  expect(routesOf(await read({ "src/routes/notes/+server.ts": notes }))).toEqual({
    "GET /notes": [200, 308, 410],
    "POST /notes": [201, 400, 409],
    "PUT /notes": [500],
    "* /notes": [405],
  });
});

test.each([
  ["application/json", "unknown"],
  ["text/csv", "text"],
])("a text that is sent as %s is a body of type %s", async (type, shape) => {
  const code = `export const GET = () => new Response(\`\${backup()}\\n\`, { headers: { "Content-Type": "${type}" } });`;
  const [route] = await read({ "src/routes/+server.ts": code });
  expect(route.transitions.map(({ output }) => output.body.type)).toEqual([shape]);
});

test("hooks answer for the routes that they guard", async () => {
  const hooks = `${KIT} import { sequence } from "@sveltejs/kit/hooks";
    const identify = ({ event, resolve }) => { event.locals.user = event.cookies.get("user"); return resolve(event) };
    async function guard({ event, resolve }) {
      if (event.url.pathname.startsWith("/api") && !event.locals.user) error(401, "Sign in");
      if (event.route.id?.startsWith("/(admin)") && event.locals.user !== "admin") return text("No", { status: 403 });
      const response = await resolve(event);
      response.headers.set("x-seen", "yes");
      return response;
    }
    export const handle = sequence(identify, guard);`;
  const routes = ["api/a", "(admin)/b", "c"].map((folder) => [`src/routes/${folder}/+server.ts`, OK]);
  expect(routesOf(await read({ "src/hooks.server.ts": hooks, ...Object.fromEntries(routes) }))).toEqual({
    "GET /api/a": [200, 401],
    "GET /b": [200, 403],
    "GET /c": [200],
  });
});

test("a call is judged by its endpoint, and one to a page is left alone", async () => {
  const page = `<script>
    const load = async () => (await (await fetch("/notes/export")).json()).key;
    const save = () => fetch("/notes/new?/save", { method: "POST" });
    const mistyped = () => fetch("/notes/exprot");
  </script>`;
  const summaries = await read({ "src/routes/notes/export/+server.ts": OK, "src/routes/notes/new/+page.svelte": page });
  expect(checkAll(summaries).findings.map(({ description }) => description)).toEqual([
    'Consumer reads "key" but the provider\'s 200 body has no such field',
    "No route serves GET /notes/exprot. The nearest is GET /notes/export",
  ]);
});
