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

it("keeps the handler's own answers when a helper has too many paths", async () => {
  const { statuses, gaps } = await read(`
    function survey(req) {
      ${times(24, (n) => `if (req.a${n}) log();`)}
      let kind = 0;
      ${times(900, (n) => `if (req.b${n} && req.a${n % 24}) kind = ${n}; if (kind === ${n >> 1} && req.a${(n * 7) % 24}) return ${n};`)}
    }
    app.get("/", (req, res) => { survey(req); res.sendStatus(req.user ? 200 : 403); })`);
  expect(statuses).toEqual([200, 403]);
  expect(gaps).toContain("survey was not read to its end, because it has too many paths.");
});

it("reads to the end of a handler with many answers whose conditions are entangled", async () => {
  const { statuses } = await read(`
    app.get("/", (req, res) => {
      ${times(24, (n) => `if (req.a${n}) log();`)}
      ${times(90, (n) => `if (req.b${n}) { if (req.a${n % 24} && !req.a${(n * 7 + 1) % 24}) return res.sendStatus(${400 + n}); }`)}
      res.json({});
    })`);
  expect(statuses).toEqual([200, ...from(400, 90)]);
});
