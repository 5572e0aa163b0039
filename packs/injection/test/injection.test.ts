import express from "@suss/pack-express";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import injection from "../src/index.js";

async function statuses(parameter: string, setUp: string, resolved: string) {
  const code = `import express from "express"; import * as T from "tsyringe"; import * as D from "typedi";
    import * as I from "inversify"; import * as A from "awilix";
    const DB = Symbol("db");
    class Store { find(id) { if (!id) throw Object.assign(new Error(), { status: 404 }) } }
    class Orders { constructor(${parameter}) { this.show = (req, res) => res.json(store.find(req.query.id)) } }
    ${setUp}; express().get("/", ${resolved}.show);`;
  return routesOf(await readFixture({ packs: [express, injection], files: { "app.ts": code } }))["GET /"];
}

test.each([
  ["store: Store", "", "T.container.resolve(Orders)"],
  ['@T.inject("db") store', 'T.container.register("db", { useClass: Store })', "T.container.resolve(Orders)"],
  ["store: Store", "", "D.Container.get(Orders)"],
  ["store: Store", "const c = new I.Container()", "c.get<Orders>(DB)"],
  ["@I.inject(DB) store", "const c = new I.Container(); c.bind(DB).to(Store)", "c.get(Orders)"],
  [
    "{ store }",
    "const c = A.createContainer(); c.register({ store: A.asClass(Store).singleton(), orders: A.asClass(Orders) })",
    "c.cradle.orders",
  ],
])("injects %s after %s", async (parameter, setUp, resolved) => {
  expect(await statuses(parameter, setUp, resolved)).toEqual([200, 404]);
});

test("a class that is bound to another token is not injected", async () => {
  const setUp = 'T.container.register("cache", { useClass: Store })';
  expect(await statuses('@T.inject("db") store', setUp, "T.container.resolve(Orders)")).toEqual([200]);
});

test("a service that a request resolves holds what earlier requests left in it", async () => {
  const code = `import express from "express"; import { container } from "tsyringe";
    class Jobs { running = new Map(); start(id) { this.running.set(id, {}) } find(id) { return this.running.get(id) } }
    express().get("/", (req, res) => res.sendStatus(container.resolve(Jobs).find(req.query.id) ? 200 : 404));`;
  const summaries = await readFixture({ packs: [express, injection], files: { "app.ts": code } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 404] });
});
