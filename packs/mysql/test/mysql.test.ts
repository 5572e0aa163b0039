import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  ["pool.query('SELECT `key` FROM Link WHERE id = ?', [1])", ["read mysql:Link key =id"]],
  ["(await pool.promise().getConnection()).execute({ sql: 'DELETE FROM Link' })", ["write mysql:Link"]],
  ["pool.getConnection((error, conn) => conn.query('UPDATE Link SET n = 1'))", ["write mysql:Link n"]],
  ["connect({}).transaction((tx) => tx.execute('SELECT url FROM Link'))", ["read mysql:Link url"]],
  ["pool.query('SELECT ?? FROM Link', [input])", ["read mysql:Link *"]],
  ["pool.query(`SELECT ${input.name ?? 'all'} FROM Link`)", ["read mysql:Link *"]],
  ["input.execute('SELECT url FROM Link')", ["read storage:mysql ?*"]],
  ["input.command.execute('select')", []],
])("reads %s", async (body, expected) => {
  const source = `import mysql from "mysql2"; import { connect } from "@planetscale/database";
    const pool = mysql.createPool({}); export async function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
