import express from "@suss/pack-express";
import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";

// Enough steps that the function is followed only if it may decide an outcome.
const CHORES = Array.from({ length: 16 }, (_, n) => `if (count > ${n}) console.log("step", ${n});`).join("\n");

it.each([
  ["a member of a numeric enum", "Kind.Taken", "Kind.Free", "{ [Kind.Taken]: 409, [Kind.Free]: 200 }[result]"],
  ["a pair with a reason", '[null, "taken"]', '[{}, "free"]', "{ taken: 409, free: 200 }[result[1]]"],
  ["a pair that holds what a second function gives", "[0, statusOf(1)]", "[0, statusOf(2)]", "result[1]"],
  ["a record with a status", "{ status: 409 }", "{ status: 200 }", "result.status"],
])("reads the status from %s that a long function gives", async (_, refusal, success, status) => {
  const source = `import express from "express";
    enum Kind { Taken = 1, Free }
    function statusOf(count) { /* ${"long ".repeat(50)} */ log(); return count === 1 ? 409 : 200; }
    function reserve(count) { ${CHORES} if (count === 7) return ${refusal}; return ${success}; }
    express().get("/", (req, res) => { const result = reserve(req.query.count); res.sendStatus(${status}); });`;
  const summaries = await readFixture({ packs: [express], files: { "app.ts": source } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 409] });
});

it.each([
  [3, [200, 409]],
  [12, [200]],
])(
  "takes a record of %i functions that a library is given for callbacks only if they are few",
  async (count, statuses) => {
    const source = `import express from "express";
    import { run } from "unread";
    const tools = { ${Array.from({ length: count }, (_, n) => `tool${n}: wrap()`).join()} };
    function wrap() { return () => { throw { status: 409 }; }; }
    express().get("/", (req, res) => { run(tools); res.json({}); });`;
    expect(routesOf(await readFixture({ packs: [express], files: { "app.ts": source } }))).toEqual({
      "GET /": statuses,
    });
  },
);

it("reads a guard whose callee has too many paths", async () => {
  const times = (count: number, line: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => line(n)).join("");
  const source = `import express from "express";
    function connect(options, onReady) {
      ${times(24, (n) => `if (options.a${n}) log();`)}
      try { ${times(200, (n) => `if (options.b${n}) { if (options.a${n % 24}) throw 1; }`)} } catch { log(); }
    }
    function findOr404(options) { connect(options, () => {}); if (!find()) throw { status: 404 }; }
    express().get("/", (req, res) => { findOr404(load()); res.json({}); });`;
  const summaries = await readFixture({ packs: [express], files: { "app.ts": source } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 404] });
});
