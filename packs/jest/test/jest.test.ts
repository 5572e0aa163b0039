import express from "@suss/pack-express";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import jest from "../src/index.js";
import { ORDERS, testsOf } from "./view.js";

const read = async (test: string, files = {}): Promise<Record<string, string[]>> =>
  testsOf(await readFixture({ packs: [express, jest], files: { ...ORDERS, ...files, "test/orders.test.js": test } }));

it("names tests by their titles, and runs the set-up around each", async () => {
  const tests = await read(`
    const { cancel, Cart } = require("../src/orders");
    const { load } = require("../src/store");
    describe("orders", () => {
      describe(Cart, () => {
        let cart;
        beforeEach(() => { cart = new Cart(); load(1); });
        test.each([1, 2])("adds %i", (count) => cart.add(count));
      });
      it("refuses", () => { expect(() => cancel({ closed: true })).toThrow(); });
      it("only names it", () => { expect(cancel).toBeDefined(); });
    });
    const item = (title, run) => run;
    item("is no test", () => cancel({}));`);
  expect(tests).toEqual({
    "orders > Cart > adds %i": ["load", "Cart.add", "save"],
    "orders > refuses": ["cancel"],
    "orders > only names it": [],
  });
});

it("marks the tests that do not run", async () => {
  const skipped = ["skipped"];
  expect(
    await read(`
      xdescribe("a", () => it("b", () => {}));
      it.skip.each([1])("c", () => {});
      test.todo("d");
      test.failing("e", () => {});
      test("f", () => {});`),
  ).toEqual({ "a > b": skipped, c: skipped, d: skipped, e: skipped, f: [] });
  expect(await read('it("a", () => {}); describe.only("b", () => it("c", () => {}));')).toEqual({
    a: skipped,
    "b > c": [],
  });
});

it("records mocks, and links nothing below one", async () => {
  const imports = 'import * as orders from "../src/orders"; import * as store from "../src/store";';
  expect(await read(`${imports} it("a", () => orders.cancel({})); jest.mock("../src/orders");`)).toEqual({
    a: ["cancel", "mocks src/orders.ts", "mocks Cart"],
  });
  expect(
    await read(`${imports}
      jest.mock("../src/store", () => ({ ...jest.requireActual("../src/store"), load: jest.fn() }));
      it("watches", () => { jest.spyOn(orders, "cancel"); orders.cancel({}); });
      it("replaces", () => { jest.spyOn(orders, "cancel").mockReturnValue(1); orders.cancel({}); });`),
  ).toEqual({
    watches: ["cancel", "save", "mocks src/store.ts load"],
    replaces: ["cancel", "mocks src/store.ts load", "mocks src/orders.ts cancel"],
  });
});

it("reads a request made through supertest, also in a helper", async () => {
  const files = {
    "src/app.js": 'const app = require("express")(); app.get("/a", (req, res) => res.send()); module.exports = app;',
    "test/helpers.js": `
      const request = require("supertest");
      exports.cancel = (id) => request(require("../src/app")).post(\`/orders/\${id}/cancel?force=1\`).send({});`,
  };
  const tests = await read(
    `const request = require("supertest");
    const app = require("../src/app");
    const { cancel } = require("./helpers");
    it("direct", async () => { await request(app).get("/a").set("x", "y").expect(200); new Map().get("/b"); });
    it("helped", async () => { await cancel(7); });`,
    files,
  );
  expect(tests).toEqual({ direct: ["GET /a"], helped: ["POST /orders/7/cancel"] });
});
