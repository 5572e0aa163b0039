import { readMetadata } from "@suss/behavioral-ir";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import express from "../src/index.js";

/** What each route accepts, given the steps before its handler. */
async function accepted(...routes: string[]) {
  const code = `import express from "express";
    import { body, check, oneOf, query, validationResult } from "express-validator";
    const app = express();
    const refuse = (req, res, next) => (validationResult(req).isEmpty() ? next() : res.sendStatus(400));
    const all = (chains) => async (req, res, next) => { for (const chain of chains) await chain.run(req); refuse(req, res, next); };
    ${routes.map((steps, at) => `app.post("/${at}/:id", ${steps}, (req, res) => res.sendStatus(201));`).join("\n")}`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": code } });
  return summaries.filter(({ kind }) => kind === "handler").map((each) => readMetadata(each, "http").accepts);
}

const namesIn = (shape) => Object.keys(shape?.properties ?? {});

it.each([
  ['body("a").notEmpty(), refuse', ["a"]],
  ['[body("a").trim().not().isEmpty().withMessage("no"), body(["b", "c"]).isEmail()], refuse', ["a", "b", "c"]],
  ['body("a").isLength({ min: 1 }), body("b").isLength({ max: 9 }), refuse', ["a"]],
  ['body("a").exists(), body("b").trim().isString(), refuse', ["a"]],
  ['all([body("a").isInt(), body("b").isInt().optional()])', ["a"]],
  ['check("a").notEmpty(), check("id").notEmpty(), refuse', ["a"]],
  ['body("a").default(1).isInt(), body("b").if(body("a").exists()).isInt(), refuse', []],
  ['body("a").not().isEmail(), body("b").custom(Boolean), body("c.*.d").notEmpty(), refuse', []],
  ['oneOf([body("a").notEmpty(), body("b").notEmpty()]), refuse', []],
  ['body("a").notEmpty()', []],
  ['async (req, res, next) => { if (req.body.b) await body("a").notEmpty().run(req); next(); }, refuse', []],
])("%s requires %j", async (steps, fields) => {
  const [accepts] = await accepted(steps);
  expect(namesIn(accepts?.body)).toEqual(fields);
});

it("keeps the chains of routes that share their check apart", async () => {
  const routes = ["a", "b", "c"].map((name) => `body("${name}").notEmpty(), refuse`);
  expect((await accepted(...routes, "refuse")).map((each) => namesIn(each?.body))).toEqual([["a"], ["b"], ["c"], []]);
});

it("reads the words that a query parameter may be", async () => {
  const [accepts] = await accepted('query("sort").isIn(["new", "old"]), refuse');
  const variants = ["new", "old"].map((value) => ({ type: "literal", value }));
  expect(accepts?.query).toEqual({ type: "record", properties: { sort: { type: "union", variants } } });
});
