import fetch from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

const SCHEMA = `import { relations } from "drizzle-orm";
  import { integer, pgTable, pgTableCreator, serial, text } from "drizzle-orm/pg-core";
  export const users = pgTable("users", { id: serial().primaryKey(), fullName: text("full_name").notNull().default("x") });
  export const posts = pgTableCreator((name) => "app_" + name)("posts", (t) => ({ userId: t.integer() }));
  export const links = relations(users, ({ many }) => ({ posts: many(posts) }));`;

function read(body: string) {
  const source = `import { and, eq, sql } from "drizzle-orm";
    import { drizzle } from "drizzle-orm/node-postgres";
    import { posts, users } from "./schema";
    const db = drizzle("");
    export async function run(input) { ${body} }`;
  return readFixture({ packs: [pack], files: { "schema.ts": SCHEMA, "a.ts": source } });
}

it("declares each table", async () => {
  expect((await read("")).map(({ identity, metadata }) => [identity.name, metadata?.storageContract])).toEqual([
    [
      "users",
      {
        fieldSet: "exhaustive",
        fields: [
          { name: "id", type: "serial", nullable: false, primary: true, hasDefault: true },
          { name: "fullName", column: "full_name", type: "text", nullable: false, hasDefault: true },
        ],
      },
    ],
    ["app_posts", { fieldSet: "exhaustive", fields: [{ name: "userId", type: "integer", nullable: true }] }],
  ]);
});

it.each([
  ["db.select().from(users).where(and(eq(users.typo, 1)))", ["read postgresql:users *", "read postgresql:users =typo"]],
  ["db.select({ n: sql`lower(${users.fullName})`.as('n') }).from(users)", ["read postgresql:users fullName"]],
  [
    "db.transaction((tx) => tx.insert(users).values([{ fullName: 'a' }]).returning())",
    ["write postgresql:users fullName", "read postgresql:users *"],
  ],
  [
    "db.query.users.findMany({ columns: { id: true }, where: (u, { eq }) => eq(u.fullName, 1), with: { posts: true } })",
    ["read postgresql:users id", "read postgresql:users =fullName", "read postgresql:app_posts *"],
  ],
])("reads %s", async (body, expected) => {
  expect(interactionLines(await read(body))).toEqual(expected);
});

it("takes an enum column's name from the column, not from its type", async () => {
  const schema = `import { pgEnum, pgTable } from "drizzle-orm/pg-core";
    export const kind = pgEnum("bill_kinds", ["a"]);
    export const bills = pgTable("bills", { billKind: kind("bill_kind"), other: kind() });`;
  const [bills] = await readFixture({ packs: [pack], files: { "schema.ts": schema } });
  expect(bills.metadata.storageContract.fields.map(({ column }) => column)).toEqual(["bill_kind", undefined]);
});

it("reads no column of a table that a test has ruled out", async () => {
  const body = `for (const table of [users, posts].filter((each) => "userId" in each))
    await db.select({ id: table.userId }).from(table);`;
  const lines = interactionLines(await read(body));
  expect(lines).toContain("read postgresql:app_posts userId");
  expect(lines).not.toContain("read postgresql:users userId");
});

it("reads a query that comes before a request, in a function that nothing calls", async () => {
  const action = `import { drizzle } from "drizzle-orm/node-postgres";
    import { users } from "./schema";
    const db = drizzle("");
    export async function join(fullName) {
      await db.insert(users).values({ fullName });
      await fetch("https://chat.example/hook", { method: "POST" });
    }`;
  const summaries = await readFixture({ packs: [pack, fetch], files: { "schema.ts": SCHEMA, "action.ts": action } });
  expect(interactionLines(summaries)).toContain("write postgresql:users fullName");
});
