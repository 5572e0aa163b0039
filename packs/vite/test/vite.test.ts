import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import vite from "../src/index.js";

const STRIPS = 'rewrite: (path) => path.replace(/^\\/api/, "")';

async function check(proxy: string, url = "/api/orders") {
  const files = {
    "server/app.ts": 'import express from "express"; express().get("/orders", (req, res) => res.json([]));',
    "web/page.ts": `export const load = () => fetch("${url}");`,
    "web/vite.config.ts": `import { defineConfig } from "vite"; export default defineConfig(() => ({ server: { proxy: ${proxy} } }));`,
  };
  const { pairs, findings } = checkAll(await readFixture({ packs: [vite, express, fetch], files }));
  return [
    ...pairs.map(({ key }) => key),
    ...findings.flatMap(({ severity, kind }) => (severity === "info" ? [] : kind)),
  ];
}

test("a call pairs with the route that the proxy sends it to", async () => {
  expect(await check(`{ "/api": { target: "http://localhost:3000", ${STRIPS} } }`)).toEqual(["GET /orders"]);
  expect(await check(`{ "^/api/.*": { target: process.env.API, ${STRIPS} } }`)).toEqual(["GET /orders"]);
});

test("a proxy to someone else's host, or for another prefix, pairs nothing", async () => {
  expect(await check('{ "/orders": "https://shop.example" }', "/orders")).toEqual([]);
  expect(await check(`{ "/ap": { target: "http://localhost:3000", ${STRIPS} } }`)).toEqual([]);
});
