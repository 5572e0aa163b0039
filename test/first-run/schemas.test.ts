// A project may hold several schemas, and a query is judged by the one that it was written for.
import { expect, test } from "vitest";
import { projectChecker } from "../support/check-project.js";

const check = await projectChecker();

const schema = (models: string) => `datasource db {\n provider = "postgresql"\n}\n${models}`;
const user = (fields = "") => `model User {\n id Int @id\n notes Note[]\n ${fields}\n}\n`;
const note = (fields = "") =>
  `model Note {\n id Int @id\n userId Int\n user User @relation(fields: [userId], references: [id])\n ${fields}\n}\n`;
const querying = (queries: string) => ({
  "package.json": '{ "dependencies": { "@prisma/client": "6" } }',
  "app.ts": `import { PrismaClient } from "@prisma/client"; const db = new PrismaClient();
    export async function load() { ${queries} }`,
});

test("an older copy beside the schema gives no finding", async () => {
  const files = {
    "prisma/schema.postgres.prisma": schema(user() + note()),
    "prisma/schema.prisma": schema(user("name String") + note("title String")),
    ...querying("await db.user.findMany({ select: { name: true, notes: { select: { title: true, lost: true } } } })"),
  };
  expect(await check(files)).toEqual(["boundaryFieldUnknown lost"]);
});

test("the schema of a second database is read, in a folder below the first", async () => {
  const files = {
    "prisma/schema.prisma": schema(user() + note()),
    "prisma/audit/schema.prisma": schema("model Event {\n id Int @id\n}\n"),
    ...querying("await db.event.findMany({ where: { lost: 1 } })"),
  };
  expect(await check(files)).toEqual(["boundaryFieldUnknown lost"]);
});

test("a column is used by a query that goes to the table's other copy", async () => {
  const files = {
    "prisma/schema.postgres.prisma": schema(user("name String\n old String") + note()),
    "prisma/schema.prisma": schema(user("name String\n fresh String") + note()),
    ...querying(`await db.user.findMany({ select: { old: true } });
      await db.user.findMany({ select: { name: true, fresh: true } })`),
  };
  expect(await check(files)).toEqual([]);
});

test("SQL text may use a column that only the migrations have, until one takes it away", async () => {
  const files = {
    "prisma/schema.prisma": schema(user() + note()),
    "prisma/migrations/1_start/migration.sql": 'CREATE TABLE "User" (id int, "searchText" text, gone text, old text);',
    "prisma/migrations/2_tidy/migration.sql": `ALTER TABLE "User" DROP COLUMN gone, ADD COLUMN rank int;
      ALTER TABLE "User" RENAME COLUMN old TO fresh;`,
    ...querying(`await db.$queryRaw\`SELECT "searchText", rank, fresh, gone, old FROM "User"\`;
      await db.user.findMany({ where: { rank: 1 } })`),
  };
  expect((await check(files)).sort()).toEqual(["gone", "old", "rank"].map((name) => `boundaryFieldUnknown ${name}`));
});
