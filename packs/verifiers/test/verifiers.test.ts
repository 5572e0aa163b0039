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
