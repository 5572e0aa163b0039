import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  ["pool.query('SELECT title FROM books WHERE id = $1', [1])", ["read postgresql:books title =id"]],
  ["const client = await pool.connect(); client.query({ text: 'DELETE FROM books' })", ["write postgresql:books"]],
  ["const query = (text) => pool.query(text); query('UPDATE books SET n = 1')", ["write postgresql:books n"]],
  ["input.query('SELECT title FROM books')", ["read storage:pg ?*"]],
  [
    "let text = 'SELECT a FROM t'; if (input) text += ' WHERE b'; pool.query(text + ' LIMIT 1')",
    ["read postgresql:t a =b", "read postgresql:t a"],
  ],
  ["pool.connect((error, client) => client.query('SELECT a FROM t'))", ["read postgresql:t a"]],
  ["pool.query('SELECT a FROM t ORDER BY b ' + input.order)", ["read postgresql:t a =b"]],
  ["pool.query('UPDATE t SET ' + input.changes + ' WHERE b = $1')", ["write postgresql:t *", "read postgresql:t =b"]],
  ["pool.query('BEGIN')", []],
  ["input.req.query('page')", []],
])("reads %s", async (body, expected) => {
  const source = `import { Pool } from "pg"; const pool = new Pool(); export async function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
