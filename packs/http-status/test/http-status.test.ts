import express from "@suss/pack-express";
import status from "@suss/pack-http-status";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

test.each([
  ['res.sendStatus(require("http-status-codes").StatusCodes.IM_A_TEAPOT)', [418]],
  ['res.sendStatus(require("http-status").UNPROCESSABLE_ENTITY)', [422]],
  ['next(new (require("http-errors").NotFound)())', [404]],
  ['next(require("http-errors")("no status"))', [500]],
  ['{ require("http-assert")(req.user, 401); res.end() }', [200, 401]],
  ['res.sendStatus(require("@hapi/boom").badData().output.statusCode)', [422]],
  ['next(require("@hapi/boom").notFound())', [500]],
  ['res.sendStatus(/not found/i.test(require("http-errors")(409, "Taken", { id: 1 }).message) ? 404 : 409)', [409]],
  ['res.sendStatus(require("http-errors")(404).message === "Not Found" ? 404 : 500)', [404]],
  ['res.sendStatus(require("colours").NOT_FOUND)', []],
])("%s", async (code, statuses) => {
  const files = { "app.js": `require("express")().get("/", (req, res, next) => ${code});` };
  expect(routesOf(await readFixture({ packs: [express, status], files }))).toEqual({ "GET /": statuses });
});
