import express from "@suss/pack-express";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

const SCHEMA =
  'datasource db {\n provider = "mysql"\n}\ngenerator client {\n provider = "prisma-client"\n output = "./gen"\n}\nmodel Post {\n}';

async function read(body: string, from = "@prisma/client"): Promise<string[]> {
  const source = `import { Prisma, PrismaClient } from "${from}";
    const db = globalThis.db ?? new PrismaClient();
    export async function run(input) { ${body} }`;
  return interactionLines(await readFixture({ packs: [pack], files: { "schema.prisma": SCHEMA, "a.ts": source } }));
}

it.each([
  ["db.post.findMany({ select: Prisma.validator()({ id: true }) })", ["read mysql:Post id"]],
  ["const { post } = db; post.findMany({ select: { id: true } })", ["read mysql:Post id"]],
  ["input.findMany({ select: { id: true } })", []],
  ["db.post.findMany()", ["read mysql:Post *"]],
  [
    "db.post.findMany({ select: { id: true }, where: { OR: [{ a: { gt: 1 } }], ...(input.b && { b: 1 }) }, orderBy: [{ c: 'asc' }] })",
    ["read mysql:Post id =a =b =c"],
  ],
  [
    "db.post.count({ where: { tags: { some: { name: 'x' } }, a_b: { a: 1, b: 2 } } })",
    ["read mysql:Post =tags =a_b =a =b", "read mysql:Post>tags =name"],
  ],
  [
    "db.post.findFirst({ include: { user: { select: { email: true } }, tags: true } })",
    ["read mysql:Post * user tags", "read mysql:Post>user email"],
  ],
  [
    "db.post.updateMany({ where: { id: 1 }, data: { n: { increment: 1 }, skipped: undefined } })",
    ["write mysql:Post n =id"],
  ],
  [
    "db.post.create({ data: { ...input, tags: { create: [{ name: 'x' }] } }, select: { id: true } })",
    ["write mysql:Post tags *", "read mysql:Post id", "write mysql:Post>tags name"],
  ],
  ["db.$transaction(async (tx) => tx.post.deleteMany())", ["write mysql:Post"]],
  ["db.$extends({ result: { post: { slug: {} } } }).post.findMany({ select: { slug: true } })", ["read mysql:Post *"]],
  ["db.$queryRaw`SELECT id FROM Post ${Prisma.sql`WHERE userId = ${input}`}`", ["read mysql:Post id =userId"]],
  [
    "db.$queryRaw`SELECT id FROM Post ${input ? Prisma.sql`WHERE userId = ${1}` : Prisma.empty} LIMIT 1`",
    ["read mysql:Post id =userId", "read mysql:Post id"],
  ],
  ["db.$executeRawUnsafe(`TRUNCATE TABLE ${input}`)", []],
  [
    "db.$extends(Prisma.defineExtension((c) => c.$extends({ result: { post: { slug: {} } } }))).post.findMany({ select: { slug: true } })",
    ["read mysql:Post *"],
  ],
])("reads %s", async (body, expected) => {
  expect(await read(body)).toEqual(expected);
});

it("knows a client that is generated into the project", async () => {
  expect(await read("db.post.count()", "./gen/client")).toEqual(["read mysql:Post"]);
});

it("knows a client that is a subclass, handed to a service", async () => {
  const source = `import { PrismaClient } from "@prisma/client";
    class Db extends PrismaClient {}
    export class Posts { constructor(private db: Db) {} count() { return this.db.post.count() } }`;
  expect(
    interactionLines(await readFixture({ packs: [pack], files: { "schema.prisma": SCHEMA, "a.ts": source } })),
  ).toEqual(["read mysql:Post"]);
});

it("takes a call on something unknown as a possible read of a model, and of nothing else", async () => {
  expect(await read("input.db.post.findMany({ select: { x: true } }); input.cache.delete(1)")).toEqual([
    "read mysql:Post ?*",
  ]);
});

it("takes a sign-in library's adapter to use every column of its models", async () => {
  const files = {
    "schema.prisma": `${SCHEMA}\nmodel Account {\n}`,
    "a.ts": 'import { PrismaAdapter } from "@auth/prisma-adapter"; export const adapter = (db) => PrismaAdapter(db);',
  };
  expect(interactionLines(await readFixture({ packs: [pack], files }))).toEqual(["read mysql:Account ?*"]);
});

it("does not hold one of many handlers to the fields that were meant for another", async () => {
  const files = {
    "schema.prisma": SCHEMA,
    "post.ts": `import { PrismaClient } from "@prisma/client";
      export const post = { begin: (data) => new PrismaClient().post.create({ data: { ...data, draft: true } }) };`,
    "a.ts": `import { post } from "./post"; import express from "express";
      const kinds = { post, zap: { begin() {} }, vote: { begin() {} }, boost: { begin() {} } };
      express().post("/zap", (req, res) => res.json(kinds[req.body.kind].begin({ amount: 1 })));`,
  };
  const routes = (await readFixture({ packs: [pack, express], files })).filter(({ kind }) => kind === "handler");
  expect(interactionLines(routes)).toEqual(["write mysql:Post draft ?amount", "read mysql:Post *"]);
});

it.each([
  ['for (const model of ["post"]) db[model].count({ where: { id: 1 } })', "read mysql:Post ?id"],
  ['db["post"].count({ where: { id: 1 } })', "read mysql:Post =id"],
  ['db.$queryRawUnsafe("select old from Post"); // after alter table', "read mysql:Post ?old"],
])("is sure of a field only where the model and its columns are: %s", async (body, line) => {
  expect(await read(`db.post.count(); ${body}\n`)).toContain(line);
});
