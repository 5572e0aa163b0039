// What a route sends when its body is the rows of a SQL statement.
import express from "@suss/pack-express";
import mysql from "@suss/pack-mysql";
import pg from "@suss/pack-pg";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { bodyOf } from "./support/shapes.js";

async function sent(body: string): Promise<string> {
  const source = `import express from "express";
    import { Pool } from "pg";
    import mysql from "mysql2/promise";
    import { neon } from "@neondatabase/serverless";
    import { enrich } from "somewhere";
    const pool = new Pool(), db = mysql.createPool(), sql = neon();
    const rowsOf = async (text) => (await pool.query(text)).rows;
    express().get("/", async (req, res) => { ${body} });`;
  return bodyOf(await readFixture({ packs: [express, pg, mysql], files: { "a.ts": source } }));
}

test.each([
  ['SELECT b.id, title AS Name, n AS "pageCount", count(*)::int FROM books b', "[{id,name,pageCount,count}]"],
  ["SELECT b.*, a.name FROM books b JOIN authors a ON a.id = b.author", "[{name,...}]"],
  ["SELECT * FROM books", "[?]"],
  ["SELECT id, n + 1 FROM books", "[{id,...}]"],
  ["SELECT id FROM a UNION SELECT other FROM b", "[{id}]"],
  ["WITH recent AS (SELECT a, b FROM t) SELECT a FROM recent", "[{a}]"],
  ["INSERT INTO books (title) VALUES ($1) RETURNING id, title", "[{id,title}]"],
  ["SELECT id, ` + req.query.columns + ` FROM books", "[{id,...}]"],
  ["SELECT id FROM books ` + req.query.filter + `", "[{id}]"],
])("the rows of %s are sent as %s", async (statement, shape) => {
  expect(await sent(`res.json(await rowsOf(\`${statement}\`));`)).toBe(shape);
});

test.each([
  ['const { rows } = await pool.query("SELECT id FROM t"); res.json({ first: rows[0] });', "{first:{id}}"],
  ['const [row] = await rowsOf("SELECT id FROM t"); res.json({ ...row, late: 1 });', "{id,late}"],
  ['const rows = await rowsOf("SELECT id FROM t"); for (const row of rows) row.n = 1; res.json(rows);', "[{id,...}]"],
  [
    'const rows = await rowsOf("SELECT id FROM t"); rows.forEach((row) => { row.n = 1; }); res.json(rows);',
    "[{id,...}]",
  ],
  ['const rows = await rowsOf("SELECT id FROM t"); await enrich(rows); res.json(rows);', "[{id,...}]"],
  ['const r = await pool.query("SELECT id FROM t"); r.rows[0].n = 1; res.json(r.rows);', "[{id,...}]"],
  ['const r = await pool.query("SELECT id FROM t"); r.rows = enrich(r.rows); res.json(r.rows);', "?"],
  ['res.json((await pool.query({ text: "SELECT id FROM t", rowMode: "array" })).rows);', "?"],
  ["res.json(await sql`SELECT id FROM t`);", "[{id}]"],
  ['const [rows] = await db.query("SELECT id, n AS pageCount FROM t"); res.json(rows);', "[{id,pageCount}]"],
  ['const [[row]] = await db.execute("SELECT id, COUNT(*) FROM t"); res.json(row);', "{id,...}"],
  ['const [result] = await db.execute("DELETE FROM t"); res.json(result);', "?"],
])("%s sends %s", async (body, shape) => {
  expect(await sent(body)).toBe(shape);
});
