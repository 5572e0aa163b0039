import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import nextjs from "../src/index.js";

test.each(["", "/"])("a call goes through a rewrite unless the application has the route itself", async (end) => {
  const files = {
    "server/app.ts": 'import express from "express"; express().get("/v1/:name", (req, res) => res.json([]));',
    "web/next.config.js": `module.exports = {
      rewrites: async () => [{ source: "/api/:path*", destination: \`\${process.env.BACKEND}/v1/:path*${end}\` }],
    };`,
    "web/app/api/health/route.ts": "export const GET = () => Response.json({});",
    "web/load.ts":
      'export const orders = () => fetch("/api/orders"); export const health = () => fetch("/api/health");',
  };
  const { pairs } = checkAll(await readFixture({ packs: [nextjs, express, fetch], files }));
  expect(pairs.map(({ key, consumer }) => `${consumer.summary} ${key}`)).toEqual([
    "web/load.ts::health GET /api/health",
    "web/load.ts::orders GET /v1/{name}",
  ]);
});
