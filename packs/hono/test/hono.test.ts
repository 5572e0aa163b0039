import hono from "@suss/pack-hono";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

const routes = async (code: string) =>
  routesOf(
    await readFixture({
      packs: [hono],
      files: { "app.ts": `import { Hono } from "hono"; const app = new Hono();\n${code}` },
    }),
  );

test("reads `on`, patterns and handlers made by a factory", async () => {
  const code = `import { createFactory } from "hono/factory";
    app.on(["PUT", "PATCH"], "/a/:id{[0-9]+}", ...createFactory().createHandlers((c) => c.body(null, 204)));`;
  expect(await routes(code)).toEqual({ "PUT /a/{id}": [204], "PATCH /a/{id}": [204] });
});

test("library middleware throws into onError", async () => {
  const code = `import { jwt } from "hono/jwt"; app.use("/a/*", jwt({ secret: "s" }));
    app.get("/a", (c) => c.text("")); app.get("/b", (c) => c.text(""));
    app.onError((error, c) => c.json({}, error.status === 401 ? 403 : 500));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 403], "GET /b": [200] });
});

test("a variable that middleware has set is known to the handler", async () => {
  const code = `app.use(async (c, next) => { c.set("user", { id: 1 }); await next(); });
    app.get("/a", (c) => (c.get("user") ? c.text("") : c.text("", 401)));`;
  expect(await routes(code)).toEqual({ "GET /a": [200] });
});
