import express from "@suss/pack-express";
import nestjs from "@suss/pack-nestjs";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const FILES = {
  "config/default.json": '{ "api": { "prefix": "/dev", "version": "v1" }, "mode": "open" }',
  "config/production.js": 'module.exports = { api: { prefix: "/api" } };',
};

async function routes(code: string) {
  const app = `import express from "express"; import config from "config"; import convict from "convict";
    const app = express(); const end = (req, res) => res.end(); ${code}`;
  return routesOf(await readFixture({ packs: [express, pack], files: { ...FILES, "src/app.ts": app } }));
}

test("node-config takes a setting from production before the defaults", async () => {
  expect(await routes('app.get(config.get("api.prefix") + "/" + config.get("api.version"), end);')).toEqual({
    "GET /api/v1": [200],
  });
});

test("convict gives the default of its schema", async () => {
  const code =
    'const own = convict({ api: { prefix: { default: "/api" } } }); app.get(own.get("api.prefix") + "/a", end);';
  expect(await routes(code)).toEqual({ "GET /api/a": [200] });
});

test("a setting rules no branch out", async () => {
  const code = `if (config.get("mode") === "closed") app.get("/a", end);
    app.get("/b", (req, res) => res.sendStatus(config.get("mode") === "closed" ? 403 : 200));`;
  expect(await routes(code)).toEqual({ "GET /a": [200], "GET /b": [200, 403] });
});

test.each([
  ['getOrThrow("app.prefix", { infer: true })', "GET /api/notes"],
  ['get("version")', "GET /v2/notes"],
  ['get("PREFIX", "rest")', "GET /rest/notes"],
])("Nest's %s serves %s", async (read, route) => {
  const main = `import { NestFactory } from "@nestjs/core"; import { Controller, Get, Module } from "@nestjs/common";
    import { ConfigModule, ConfigService, registerAs } from "@nestjs/config";
    const named = registerAs("app", () => ({ prefix: process.env.PREFIX || "api" }));
    @Controller("notes") class Notes { @Get() all() {} }
    @Module({ imports: [ConfigModule.forRoot({ load: [named, () => ({ version: "v2" })] })], controllers: [Notes] })
    class App {}
    async function start() { const app = await NestFactory.create(App); app.setGlobalPrefix(app.get(ConfigService).${read}); }
    start();`;
  expect(routesOf(await readFixture({ packs: [nestjs, pack], files: { "main.ts": main } }))).toEqual({
    [route]: [200],
  });
});
