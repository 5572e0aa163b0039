import hono from "@suss/pack-hono";
import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import nextjs from "../src/index.js";

const read = async (files: Record<string, string>) => routesOf(await readFixture({ packs: [nextjs], files }));
const OK = "export const GET = () => Response.json({})";

it("takes paths from folders, and ignores folders that only look like routes", async () => {
  const folders = ["(shop)/items/[id]", "docs/[...rest]", "@modal/files/[[...rest]]", "_private"];
  const files = Object.fromEntries(folders.map((folder) => [`src/app/${folder}/route.ts`, OK]));
  expect(
    await read({
      ...files,
      "src/components/app/route.ts": OK,
      "next.config.js": "module.exports = { basePath: '/v' }",
    }),
  ).toEqual({
    "GET /v/items/{id}": [200],
    "GET /v/docs/{rest+}": [200],
    "GET /v/files/{rest*}": [200],
  });
});

it("follows wrappers, re-exports and a table of errors", async () => {
  const files = {
    "lib/api.ts": `import { NextResponse } from "next/server";
      const STATUSES = { gone: 410, taken: 409 };
      export class Failure extends Error { constructor(public code: string) { super(code) } }
      export const guarded = (handler) => async (request) => {
        try { return await handler(request) }
        catch (error) { return NextResponse.json({}, { status: error instanceof Failure ? STATUSES[error.code] : 500 }) }
      }`,
    "app/a/route.ts": `import { notFound } from "next/navigation"; import { Failure, guarded } from "@/lib/api";
      export const POST = guarded(async (request) => {
        if ((await request.json()).old) throw new Failure("gone");
        return new Response(null, { status: 204 });
      });
      export function GET(request) { if (!request.nextUrl.searchParams.get("q")) notFound(); return Response.redirect("/") }
      export const helper = () => new Response()`,
    "app/b/route.ts": `export { POST as PUT } from "../a/route"`,
  };
  expect(await read(files)).toEqual({ "GET /a": [302, 404], "POST /a": [204, 410, 500], "PUT /b": [204, 410, 500] });
});

it("applies middleware where its matcher and its own tests say", async () => {
  const files = {
    "middleware.ts": `import { NextResponse } from "next/server";
      export const config = { matcher: ["/api/:path*"] };
      export function middleware(request) {
        if (request.nextUrl.pathname.startsWith("/api/open") || request.cookies.get("user")) return NextResponse.next();
        return NextResponse.json({}, { status: 401 });
      }`,
    "app/api/open/route.ts": OK,
    "app/api/shut/route.ts": OK,
    "app/feed/route.ts": OK,
  };
  expect(await read(files)).toEqual({ "GET /api/open": [200], "GET /api/shut": [200, 401], "GET /feed": [200] });
});

it("splits an API route by the methods that it names", async () => {
  const files = {
    "pages/api/notes/index.ts": `export default function (req, res) {
      switch (req.method) { case "GET": return res.json([]); case "POST": return res.status(201).json({}); default: res.setHeader("Allow", ["GET", "PUT"]).status(405).end() }
    }`,
    "pages/api/[id].js": "module.exports = (req, res) => res.redirect('/')",
  };
  expect(await read(files)).toEqual({ "GET /api/notes": [200], "POST /api/notes": [201], "* /api/{id}": [307] });
});

it("keeps the outcomes of a long wrapper apart from those of its handler", async () => {
  const plans = Array.from({ length: 24 }, (_, index) => `p${index}: { limit: ${index} }`);
  const files = {
    "auth.ts": `import { traced, db, waitUntil } from "library";
      const PLANS = { ${plans} };
      async function log({ request }) { if (request.headers.get("x")) throw new Error("never awaited") }
      export const withPlan = (handler) => traced(async (request) => {
        const token = db.cached() || (request.headers.get("key") ? db.key() : db.session());
        const { limit } = PLANS[token.plan] ?? PLANS[token.trial] ?? PLANS[token.team.plan];
        if (db.used() > limit || limit === 3) return new Response(null, { status: 429 });
        waitUntil(log({ request }));
        return handler({ request });
      })`,
    "app/route.ts": `import { withPlan } from "./../auth"; export const GET = withPlan(async () => Response.json({}))`,
  };
  const route = (await readFixture({ packs: [nextjs], files })).find(({ kind }) => kind === "handler");
  expect(route).toMatchObject({ location: { file: "app/route.ts" }, gaps: [] });
  expect(routesOf(route ? [route] : [])).toEqual({ "GET /": [200, 429] });
});

it("tells a helper's response from its data", async () => {
  const route = `import { NextResponse } from "next/server";
    const userOf = (request) => request.headers.get("key") ? { id: 1 } : NextResponse.json({}, { status: 401 });
    export function GET(request) { const user = userOf(request); return user instanceof NextResponse ? user : Response.json(user) }`;
  expect(await read({ "app/route.ts": route })).toEqual({ "GET /": [200, 401] });
});

it.each([
  ['import nc from "next-connect"', "nc({ onError })", ""],
  ['import { createRouter } from "next-connect"', "createRouter()", ".handler({ onError })"],
])("follows a router of next-connect: %s", async (imports, start, end) => {
  const route = `${imports};
    const onError = (error, req, res) => res.status(422).end();
    export default ${start}
      .use((req, res, next) => (req.headers.key ? next() : res.status(401).end()))
      .get((req, res) => res.json([]))
      .post((req, res) => { if (!req.body.name) throw new Error("no name"); res.status(201).json({}) })${end};`;
  expect(await read({ "pages/api/notes.ts": route })).toEqual({
    "GET /api/notes": [200, 401],
    "POST /api/notes": [201, 401, 422],
  });
});

it("does not take a guard's request for the response that it may give instead", async () => {
  const route = `import { NextResponse } from "next/server";
    const guard = (request) => (request.headers.get("key") ? request : NextResponse.json({}, { status: 401 }));
    export function GET(request) { const own = guard(request); return own instanceof NextResponse ? own : Response.json({}); }`;
  const [summary] = await readFixture({ packs: [nextjs], files: { "app/a/route.ts": route } });
  expect(summary?.gaps).toEqual([]);
});

it("takes API routes by the endings that pageExtensions lists", async () => {
  const handler = "export default (req, res) => res.json({})";
  const files = {
    "next.config.js": "module.exports = { pageExtensions: ['page.ts', 'page.tsx'] }",
    "pages/api/notes/index.page.ts": handler,
    "pages/api/notes/helper.ts": handler,
  };
  expect(await read(files)).toEqual({ "* /api/notes": [200] });
});

it("leaves a route that only serves a Hono application to that pack", async () => {
  const source = `import { Hono } from "hono"; import { handle } from "hono/vercel";
    const app = new Hono().basePath("/api"); app.get("/ping", (c) => c.text("pong"));
    export const GET = handle(app);`;
  const files = { "app/api/[[...route]]/route.ts": source };
  expect(routesOf(await readFixture({ packs: [nextjs, hono], files }))).toEqual({ "GET /api/ping": [200] });
  expect(Object.keys(await read(files))).toEqual(["GET /api/{route*}"]);
});

it("takes route files by the endings that pageExtensions may list", async () => {
  const files = {
    "next.config.js": "module.exports = { pageExtensions: process.env.CLOUD ? ['ts', 'cloud.ts'] : ['ts', 'open.ts'] }",
    "app/sync/route.open.ts": OK,
    "app/notes/route.old.ts": OK,
  };
  expect(await read(files)).toEqual({ "GET /sync": [200] });
});

it.each(["streamText({}).toUIMessageStreamResponse()", "createDataStreamResponse({})"])(
  "answers 200 with %s",
  async (made) => {
    const source = `import { createDataStreamResponse, streamText } from "ai"; export const POST = () => ${made};`;
    expect(await read({ "app/chat/route.ts": source })).toEqual({ "POST /chat": [200] });
  },
);

it("answers with a stream that is piped to the response, and says when a library is handed it", async () => {
  const files = {
    "pages/api/file.js": `import { open } from "store";
      export default async (req, res) => req.query.id ? (await open()).pipe(res.status(206)) : res.status(404).end()`,
    "pages/api/auth.js": `import auth from "auth";
      export default (req, res) => req.query.id ? auth(req, res) : res.status(404).end()`,
  };
  const summaries = await readFixture({ packs: [nextjs], files });
  expect(routesOf(summaries)["* /api/file"]).toEqual([206, 404]);
  expect(summaries.flatMap(({ gaps }) => gaps).map(({ description }) => description)).toEqual([
    "auth is handed the request, and may answer it. It was not read.",
  ]);
});

it("finds the response of an API route on its request", async () => {
  const files = { "pages/api/theme.js": "export default ({ res }) => res.status(201).end()" };
  expect(await read(files)).toEqual({ "* /api/theme": [201] });
});

it("knows whether an API route has answered", async () => {
  const code = "export default (req, res) => res.status(res.headersSent ? 500 : 201).end()";
  expect(await read({ "pages/api/a.js": code })).toEqual({ "* /api/a": [201] });
});
