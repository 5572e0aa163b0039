import koa from "@suss/pack-koa";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

// The statuses are those that Koa 3.3 with @koa/router 15.7 sends for these programs.
const read = async (body: string): Promise<Record<string, number[]>> => {
  const source = `import Koa from "koa";\nimport Router from "@koa/router";\nexport const app = new Koa();\n${body}`;
  return routesOf(await readFixture({ packs: [koa], files: { "app.js": source } }));
};

test("reads prefixes, nested routers, names and every way to answer", async () => {
  const routes = await read(`
    const orders = new Router();
    orders.get("one", "/:id", (ctx) => {
      if (ctx.params.id === "0") ctx.throw(404, "none");
      ctx.assert(ctx.params.id !== "1", 410);
      ctx.body = { id: ctx.params.id };
    });
    orders.post("/", (ctx) => {
      if (ctx.query.bad) {
        ctx.status = 422;
        ctx.body = { error: "bad" };
        return;
      }
      ctx.response.status = 201;
    });
    orders.delete("/:id", (ctx) => { ctx.body = null; });
    orders.put("/:id", (ctx) => { if (ctx.query.known) ctx.body = "done"; });
    orders.patch("/:id", (ctx) => ctx.redirect("/"));
    orders.prefix("/orders");
    const api = new Router({ prefix: "/api" });
    api.use("/v1", orders.routes());
    app.use(api.routes()).use(api.allowedMethods());
    new Map().get("/not-a-route", () => {});`);
  expect(routes).toEqual({
    "GET /api/v1/orders/{id}": [200, 404, 410],
    "POST /api/v1/orders": [201, 422],
    "DELETE /api/v1/orders/{id}": [204],
    "PUT /api/v1/orders/{id}": [200, 404],
    "PATCH /api/v1/orders/{id}": [302],
  });
});

test("reads middleware that answers early or catches errors", async () => {
  const routes = await read(`
    class Conflict extends Error {}
    app.use(async (ctx, next) => {
      try {
        await next();
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        ctx.status = 409;
      }
    });
    const router = new Router();
    router.get("/open", (ctx) => { ctx.body = {}; });
    router.use(async (ctx, next) => {
      if (!ctx.get("token")) {
        ctx.status = 401;
        return;
      }
      await next();
    });
    router.post("/shut", async (ctx) => {
      if (ctx.query.twice) throw new Conflict();
      ctx.body = {};
    });
    app.use(router.routes());`);
  expect(routes).toEqual({ "GET /open": [200], "POST /shut": [200, 401, 409] });
});

test("serves an application below the path that koa-mount gives it", async () => {
  const routes = await read(`import mount from "koa-mount";
    const api = new Koa();
    api.use(new Router().post("/notes.list", (ctx) => { ctx.body = []; }).routes());
    app.use(mount("/api", api));`);
  expect(routes).toEqual({ "POST /api/notes.list": [200] });
});

test("decides a middleware's test of the path for each route", async () => {
  const routes = await read(`
    app.use(async (ctx, next) => {
      try { await next(); } catch (error) { ctx.status = error.statusCode; }
    });
    app.use(async (ctx, next) => {
      if (ctx.path !== "/open" && !ctx.get("key")) ctx.throw(401);
      await next();
    });
    const send = (ctx) => { ctx.body = {}; };
    app.use(new Router().get("/open", send).get("/shut", send).routes());`);
  expect(routes).toEqual({ "GET /open": [200], "GET /shut": [200, 401] });
});

test("lists a handler that calls next after it has answered", async () => {
  const routes = await read(`
    const router = new Router();
    router.all("/a", (ctx, next) => (ctx.get("key") ? next() : ctx.throw(401)));
    router.get("/a", (ctx, next) => { ctx.body = {}; return next(); });
    router.delete("/a", (ctx, next) => { ctx.status = 204; return next(); });
    app.use(router.routes());`);
  expect(routes).toEqual({ "GET /a": [200, 401], "DELETE /a": [204, 401] });
});

test("a route behind middleware with many tests is read to its end", async () => {
  const each = (write: (at: number) => string): string => Array.from({ length: 12 }, (_, at) => write(at)).join("\n");
  const source = `import Koa from "koa"; import Router from "@koa/router";
    export const app = new Koa();
    app.use(async (ctx, next) => {
      try { await next(); } catch (error) {
        ${each((at) => `if (ctx.query.a${at} && /a${at}/.test(error.message)) ctx.throw(400, "a${at}");`)}
        throw error;
      }
    });
    app.use(async (ctx, next) => {
      ${each((at) => `if (ctx.query.a${at}) ctx.state.a${at} = 1;`)}
      ${each((at) => `if (ctx.query.b${at} && ctx.query.a${at}) ctx.throw(403);`)}
      await next();
    });
    const show = (ctx) => { ${each((at) => `ctx.assert(ctx.query.c${at}, ${410 + at});`)} ctx.body = {}; };
    app.use(new Router().get("/", show).routes());`;
  const summaries = await readFixture({ packs: [koa], files: { "app.js": source } });
  expect(summaries.find(({ kind }) => kind === "handler").gaps).toEqual([]);
  expect(routesOf(summaries)["GET /"]).toEqual(expect.arrayContaining([200, 403, 410, 421]));
});
