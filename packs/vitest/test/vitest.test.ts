import hono from "@suss/pack-hono";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { ORDERS, testsOf } from "../../jest/test/view.js";
import vitest from "../src/index.js";

const APP = 'import { Hono } from "hono"; export const app = new Hono().get("/orders/:id", (c) => c.json({}));';
const IMPORTS = `
  import { describe, it, test, vi } from "vitest";
  import { testClient } from "hono/testing";
  import { app } from "../src/app";
  import { cancel } from "../src/orders";
  import { load } from "../src/store";`;

const read = async (test: string): Promise<Record<string, string[]>> =>
  testsOf(
    await readFixture({
      packs: [hono, vitest],
      files: { ...ORDERS, "src/app.ts": APP, "test/a.test.ts": IMPORTS + test },
    }),
  );

it("reads conditions, options and fixtures", async () => {
  expect(
    await read(`
      it.skipIf(true)("a", () => {});
      it.skipIf(process.env.CI)("b", () => {});
      describe("c", { skip: true }, () => { it("d", () => {}); });
      const withOrder = test.extend({ order: async ({}, use) => use(load(1)) });
      withOrder("e", ({ order }) => {});`),
  ).toEqual({ a: ["skipped"], b: [], "c > d": ["skipped"], e: ["load"] });
});

it.each([
  ['vi.mock("../src/store")', ["mocks src/store.ts"]],
  ['vi.mock("../src/store", { spy: true })', []],
  ['vi.mock("some-library")', []],
  [
    'vi.mock(import("../src/store"), async (real) => ({ ...(await real()), load: vi.fn() }))',
    ["mocks src/store.ts load"],
  ],
])("reads %s", async (mock, mocks) => {
  expect(await read(`${mock}; it("a", () => cancel({}));`)).toEqual({ a: ["cancel", "save", ...mocks] });
});

it("reads the requests that Hono serves in process", async () => {
  expect(
    await read(`
      it("request", async () => { await app.request("/orders/1"); await app.request("/orders", { method: "post" }); });
      it("fetch", () => app.fetch(new Request("http://localhost/orders/2", { method: "PUT" })));
      it("client", () => testClient(app).orders[":id"].$get({ param: { id: "3" } }));`),
  ).toEqual({ request: ["GET /orders/1", "POST /orders"], fetch: ["PUT /orders/2"], client: ["GET /orders/{id}"] });
});
