import express from "@suss/pack-express";
import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";

const times = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const from = (first: number, count: number) => Array.from({ length: count }, (_, n) => first + n);

async function read(code: string) {
  const summaries = await readFixture({
    packs: [express],
    files: { "app.js": `const app = require("express")(); ${code}; app.listen(1)` },
  });
  const gaps = summaries.find(({ kind }) => kind === "handler")?.gaps.map(({ description }) => description);
  return { statuses: routesOf(summaries)["GET /"], gaps };
}

it("answers each of many errors whose conditions are entangled", async () => {
  const found = await read(`
    app.get("/", (req, res) => {
      ${times(20, (n) => `if (req.a${n}) log();`)}
      ${times(40, (n) => `if (req.b${n}) { if (req.a${n % 20}) throw { status: ${400 + n} }; }`)}
      res.json({});
    });
    app.use((error, req, res, next) => {
      ${times(3, (n) => `if (req.c${n}) return res.sendStatus(${501 + n});`)}
      res.sendStatus(error.status);
    })`);
  expect(found).toEqual({ statuses: [200, ...from(400, 40), 501, 502, 503], gaps: [] });
});

it("keeps every status of a route with more outcomes than are listed", async () => {
  const found = await read(`
    ${times(60, (n) => `app.use((req, res, next) => next(req.a${n} ? { status: ${400 + n} } : undefined));`)}
    app.get("/", (req, res) => res.json({}));
    app.use((error, req, res, next) => {
      ${times(10, (n) => `if (req.c${n}) return res.status(error.status).json({ n: ${n} });`)}
      res.sendStatus(error.status);
    })`);
  expect(found).toEqual({ statuses: [200, ...from(400, 60)], gaps: ["It has more outcomes than are listed."] });
});
