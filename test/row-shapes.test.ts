// What a route sends when its body is a list that a loop made, or the rows of a query.
import drizzle from "@suss/pack-drizzle";
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import prisma from "@suss/pack-prisma";
import rails from "@suss/pack-rails";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { bodyOf } from "./support/shapes.js";

const SCHEMA = `
model User {
  id Int @id
  role Role
  legacy String @ignore
  posts Post[]
}
model Post {
  title String
  user User @relation(fields: [title], references: [id])
}
model Car {
  model String
  role Role
}
model role {
  id Int @id
}
enum Role {
  ADMIN
}`;

async function sent(code: string, files = {}): Promise<string> {
  const source = `import express from "express"; import { load } from "library";
    import { PrismaClient } from "@prisma/client";
    import { drizzle } from "drizzle-orm/node-postgres"; import { pgTable, text } from "drizzle-orm/pg-core";
    export const notes = pgTable("notes", { id: text(), fullText: text("full_text") });
    export const tags = pgTable("tags", { name: text(), ...load() });
    const client = new PrismaClient(); const db = drizzle("");
    const run = async (req) => { ${code} };
    express().get("/", async (req, res) => res.json(await run(req)));`;
  const packs = [express, prisma, drizzle];
  return bodyOf(await readFixture({ packs, files: { "schema.prisma": SCHEMA, "app.ts": source, ...files } }));
}

test.each([
  ["return rows;", "[{id}]"],
  ["return rows.filter((row) => row.id).sort(load);", "[{id}]"],
  ["return Promise.all(rows.map(async (row) => ({ ...row, size: 1 })));", "[{id,size}]"],
  ["for (const row of rows) row.rank = 1; return rows;", "[{id,rank}]"],
  ["return [...rows, { total: 1 }];", "[{id}|{total}]"],
  ["rows.push(...load()); return rows;", "[{id}|?]"],
  ["return [...rows, ...load()];", "[?]"],
  ["load(rows); return rows;", "[?]"],
  ["rows[req.query.at].rank = 1; return rows;", "[{id,...}]"],
  ["Object.assign(rows.find((row) => row.id === req.query.id), load()); return rows;", "[{id,...}]"],
])("a mapped list: %s sends %s", async (code, shape) => {
  expect(await sent(`const rows = load().map((row) => ({ id: row.id })); ${code}`)).toBe(shape);
});

test.each([
  ["return client.user.findMany();", "[{id,role}]"],
  ["return client.user.findFirst({ omit: { role: true }, include: { posts: true } });", "{id,posts:[{title}]}"],
  ["return client.post.create({ select: { title: false, user: { select: { role: true } } } });", "{user:{role}}"],
  ["return (await client.user.findFirst({ include: { posts: true } })).posts;", "[{title}]"],
  ["return (await client.user.findMany()).map((user) => ({ ...user, age: 1 }));", "[{id,role,age}]"],
  ["return { ...(await client.user.findFirst()), ...load() };", "{...}"],
  ["const user = await client.user.findFirst(); user.age = 1; return user;", "{id,role,age}"],
  ["const all = await client.user.findMany(); for (const user of all) user.age = 1; return all;", "[{id,role,...}]"],
  ["return client.user.findMany({ select: { id: true, ...req.query } });", "[{id,...}]"],
  ["return client.user.findMany(load());", "?"],
  ["return client.$extends({ result: { user: { age: {} } } }).user.findFirst();", "{id,role,...}"],
  ["return new PrismaClient({ omit: { user: { role: true } } }).user.findFirst();", "{id}"],
  [
    "return new PrismaClient({ omit: { user: { role: true } } }).user.findFirst({ omit: { role: false } });",
    "{id,role}",
  ],
  ["const user = await client.user.findFirst(); delete user.role; return user;", "{id}"],
  ["const user = { ...(await client.user.findFirst()) }; delete user.role; return user;", "{id}"],
  ["const { role, ...rest } = await client.user.findFirst(); return rest;", "{id}"],
  ["return client.car.findFirst();", "{model,role}"],
  ["return client.user.count();", "?"],
])("Prisma: %s sends %s", async (code, shape) => {
  expect(await sent(code)).toBe(shape);
});

test("a model that two schemas declare has no shape", async () => {
  expect(await sent("return client.user.findMany();", { "old/schema.prisma": SCHEMA })).toBe("?");
});

test.each([
  ["return db.select().from(notes).limit(1);", "[{id,fullText}]"],
  ["const [row] = await db.select({ text: notes.fullText }).from(notes).leftJoin(tags); return row;", "{text}"],
  ["return db.select().from(notes).leftJoin(tags);", "[?]"],
  ["return db.select().from(tags);", "[{name,...}]"],
  ["return db.insert(notes).values(req.body).returning();", "[{id,fullText}]"],
  ["return db.query.notes.findFirst({ columns: { id: false }, with: { tags: true } });", "{fullText,tags}"],
  ["return db.query.notes.findMany({ columns: { id: true } });", "[{id}]"],
])("Drizzle: %s sends %s", async (code, shape) => {
  expect(await sent(code)).toBe(shape);
});

test.each([
  ["pass", "[{id}]"],
  ["rows.extend(load())", "[{id}|?]"],
  ["rows[at].update(load())", "[{id,...}]"],
])("a comprehension, after %s, sends %s", async (code, shape) => {
  const source = `from fastapi import FastAPI\nfrom library import load, at\napp = FastAPI()\n@app.get("/")\ndef index():
    rows = [{"id": row.id} for row in load()]\n    ${code}\n    return rows`;
  expect(bodyOf(await readFixture({ packs: [fastapi], files: { "main.py": source } }))).toBe(shape);
});

test("a mapped relation in Rails sends its hashes", async () => {
  const files = {
    "config/routes.rb": 'Rails.application.routes.draw { get "/notes" => "notes#index" }',
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def index = render(json: Note.all.map { |note| { id: note.id } })
    end`,
  };
  expect(bodyOf(await readFixture({ packs: [rails], files }))).toBe("[{id}]");
});
