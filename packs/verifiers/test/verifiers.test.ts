import { isOptionalShape, readMetadata } from "@suss/behavioral-ir";
import express from "@suss/pack-express";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import verifiers from "../src/index.js";

test.each([
  ["await yup.object().validate(req.body)", [200, 422]],
  ["yup.object().validateSync(req.body)", [200, 422]],
  ["valibot.parse(valibot.string(), req.body)", [200, 400]],
  ['jwt.verify(req.get("token"), "key")', [200, 401, 403]],
  ['jwt.verify(req.get("token"), "key", () => {})', [200]],
  ['await require("mongoose").model("A").findById(1).orFail(() => new Error())', [200, 422]],
  [
    'const m = require("mongoose"), s = new m.Schema(); s.statics.get = () => { throw Error() }; m.model("A", s).get()',
    [422],
  ],
  ...["(await A.findOne().select('a'))", "new A()", "(await A.create({}))"].map((document) => [
    `const m = require("mongoose"), s = new m.Schema(); s.methods.check = function () { if (this.locked) throw Error() };
      const A = m.model("A", s); ${document}.check()`,
    [200, 422],
  ]),
  ["await other.object().validate(req.body)", [200]],
])("%s", async (check, statuses) => {
  const code = `import express from "express"; import * as yup from "yup"; import * as valibot from "valibot";
    import jwt from "jsonwebtoken"; import other from "other";
    express().get("/", async (req, res) => { ${check}; res.end() }).use((error, req, res, next) => res.sendStatus(
      error.name === "TokenExpiredError" ? 403 : error instanceof jwt.JsonWebTokenError ? 401 : valibot.isValiError(error) ? 400 : 422));`;
  expect(routesOf(await readFixture({ packs: [express, verifiers], files: { "app.js": code } }))).toEqual({
    "GET /": statuses,
  });
});

const WORDS = { type: "union", variants: [{ type: "literal", value: "a" }, { type: "null" }] };

test.each([
  ["yup.string().required()", { type: "unknown" }],
  ['yup.string().oneOf(["a"]).required()', WORDS],
  ['yup.string().oneOf(["a"]).lowercase().required()', { type: "text" }],
  ['yup.string().lowercase().oneOf(["a"]).required()', { type: "unknown" }],
  ["yup.string()", undefined],
  ["yup.string().required().notRequired()", undefined],
  ['yup.string().required().default("a")', undefined],
  ['yup.string().required().when("b", rule)', undefined],
])("reads what a route requires of a field that is %s", async (field, required) => {
  const code = `import express from "express"; import * as yup from "yup";
    const schema = yup.object().shape({ a: ${field} });
    express().post("/", async (req, res) => {
      try { await schema.validate(req.body); } catch { return res.sendStatus(400); }
      res.sendStatus(201);
    });`;
  const [route] = await readFixture({ packs: [express, verifiers], files: { "app.ts": code } });
  const shape = readMetadata(route, "http").accepts.body.properties.a;
  expect(isOptionalShape(shape) ? undefined : shape).toEqual(required);
});
