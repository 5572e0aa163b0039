import { readMetadata } from "@suss/behavioral-ir";
import joi from "@suss/pack-joi";
import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import express from "../src/index.js";

async function read(steps: string) {
  const code = `import express from "express"; import { celebrate, Joi, Segments } from "celebrate";
    const order = Joi.object({ sku: Joi.string().required() });
    const done = (req, res) => res.sendStatus(201);
    express().post("/", ${steps}).listen(80);`;
  const summaries = await readFixture({ packs: [express, joi], files: { "app.js": code } });
  const route = summaries.find(({ kind }) => kind === "handler");
  return { statuses: routesOf(summaries)["POST /"], accepts: route && readMetadata(route, "http").accepts };
}

it.each([
  "celebrate({ [Segments.BODY]: order }), done",
  "celebrate({ body: { sku: Joi.string().required() } }), done",
  "(req, res, next) => order.validate(req.body).error ? res.sendStatus(400) : next(), done",
  "(req, res, next) => Joi.compile({ body: order }).validate({ body: req.body }).error ? res.sendStatus(400) : next(), done",
  "(req, res) => order.validateAsync(req.body).then(() => done(req, res), () => res.sendStatus(400))",
  "(req, res) => { try { Joi.assert(req.body, order) } catch { return res.sendStatus(400) } done(req, res) }",
])("requires what a Joi schema does in %s", async (steps) => {
  expect(await read(steps)).toEqual({
    statuses: [201, 400],
    accepts: { body: { type: "record", properties: { sku: { type: "text" } } }, coerces: true },
  });
});

it.each([
  "(req, res) => { order.validate(req.body); done(req, res) }",
  "(req, res) => req.query.strict && order.validate(req.body).error ? res.sendStatus(400) : done(req, res)",
  "(req, res) => order.validate({ sku: 'a', ...req.body }).error ? res.sendStatus(400) : done(req, res)",
])("requires nothing in %s", async (steps) => {
  expect((await read(steps)).accepts).toBeUndefined();
});

it("lets zod-express-middleware answer 400", async () => {
  const { statuses } = await read('require("zod-express-middleware").validateRequestBody(order), done');
  expect(statuses).toEqual([201, 400]);
});
