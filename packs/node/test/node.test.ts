import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import express from "../../express/src/index.js";
import zod from "../../zod/src/index.js";
import pack from "../src/index.js";

async function read(body: string, top = ""): Promise<string[]> {
  const source = `import express from "express"; import { z } from "zod"; ${top}
    express().get("/", (req, res) => { ${body}; res.end() });`;
  return interactionLines(await readFixture({ packs: [express, pack, zod], files: { "a.ts": source } }));
}

it.each([
  ["use(process.env.A, process.env['B'])", ["A", "B"]],
  ["const { A = 1, B } = process.env", ["A?", "B"]],
  ["use(process.env.A ?? process.env.B, Number(process.env.C) || 3)", ["A?", "B?", "C?"]],
  ["if (process.env.A) use(process.env.A, process.env.B)", ["A?", "B?"]],
  ["use(process.env.A === 'on')", ["A?"]],
  ["if (!process.env.A || !process.env.B) throw new Error(); use(process.env.C)", ["A", "B", "C"]],
  ["use(process.env[req.query.name])", ["null"]],
  ["use(process.env.A?.trim() === 'on', /^on/.test(process.env.B), process.env.C.trim())", ["A?", "B?", "C"]],
  ["use('A' in process.env ? process.env.A : 1, Object.hasOwn(process.env, 'B'))", ["A?", "B?"]],
  ["use(req.env.A)", []],
])("reads the variables of %s, marking the optional ones", async (body, expected) => {
  expect(await read(body)).toEqual(expected);
});

it("reads the variables of a schema", async () => {
  const top =
    "const env = z.object({ A: z.string(), B: z.string().default('b'), C: z.string().optional() }).parse(process.env);";
  expect(await read("use(env.A)", top)).toEqual(["A", "B?", "C?"]);
});

it("records timers and writes to the process's streams", async () => {
  expect(await read("setTimeout(() => process.stdout.write('x'), 5)")).toEqual([
    "schedule function-call:node",
    "stream-write io:stdout",
  ]);
});

it("an error passes through Bluebird's promises as through the built-in ones", async () => {
  const source = `import express from "express"; import Promise from "bluebird";
    const find = async (id) => { if (!id) throw Object.assign(new Error(), { status: 404 }) };
    express().get("/", (req, res, next) => Promise.resolve(find(req.query.id)).then(() => res.end()).catch(next));`;
  expect(routesOf(await readFixture({ packs: [express, pack], files: { "a.ts": source } }))).toEqual({
    "GET /": [200, 404],
  });
});
