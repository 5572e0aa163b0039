import { expect, it } from "vitest";
import { sqlAccesses } from "../src/index.js";

/** `=` marks a selector, `?` a possible field, and `|` one that may be another table's. */
function uses(statement: string | unknown[], system = "postgresql"): string[] {
  return sqlAccesses(statement, system).map(({ container, interaction }) => {
    const { kind, fields, selector = [], possibleFields = [], sharedFields = [] } = interaction;
    const marked = [
      selector.map((n) => `=${n}`),
      possibleFields.map((n) => `?${n}`),
      sharedFields.map((s) => `|${s.name}`),
    ];
    return [kind, String(container), ...fields, ...marked.flat()].join(" ");
  });
}

it.each([
  ["SELECT id, title FROM books WHERE price > $1 ORDER BY title", ["read books id title =price =title"]],
  ["SELECT id FROM books WHERE CONVERT(DATE, due) = $1", ["read books id =due"]],
  ["SELECT max(date) FROM books", ["read books date"]],
  ["SELECT count(*) FROM books ORDER BY count", ["read books ?count"]],
  [
    "SELECT b.*, a.name FROM books b JOIN authors a ON a.id = b.author",
    ["read books * =author", "read authors name =id"],
  ],
  ["SELECT name FROM books, authors", ["read books |name", "read authors |name"]],
  ["SELECT price * 2 AS twice FROM books ORDER BY twice", ["read books price ?twice"]],
  [
    "WITH r AS (SELECT book FROM sales) SELECT r.book, n FROM r JOIN books b ON b.id = r.book",
    ["read sales book", "read books =id ?n"],
  ],
  ["SELECT row_to_json(b) FROM books b", ["read books *"]],
  ["SELECT a FROM x UNION SELECT b FROM y ORDER BY a", ["read x a", "read y b"]],
  ['SELECT "createdAt", userId FROM "Post"', ["read Post createdAt userid"]],
  ["INSERT INTO books (title) VALUES ($1)", ["write books title"]],
  [
    "INSERT INTO books (isbn) VALUES ($1) ON CONFLICT (isbn) DO UPDATE SET seen = excluded.seen RETURNING id",
    ["write books isbn seen", "read books id =isbn"],
  ],
  ["UPDATE books SET stock = stock - 1 WHERE id = :id::int", ["write books stock", "read books stock =id"]],
  ["DELETE FROM books WHERE id = %s AND note = 'is it ?'", ["write books", "read books =id =note"]],
  ["BEGIN; CREATE INDEX i ON books (title); SELECT now()", []],
  ["SELEKT title", ["read null ?SELEKT ?title"]],
])("reads %s", (statement, expected) => {
  expect(uses(statement)).toEqual(expected);
});

it("keeps MySQL's spelling, and takes its double quotes as a string", () => {
  expect(uses('SELECT `key`, userId FROM Link WHERE plan = "free" AND id = ?', "mysql")).toEqual([
    "read Link key userId =plan =id",
  ]);
});

it("claims nothing that a hole could change", () => {
  expect(uses(["SELECT id FROM books WHERE isbn = ", {}])).toEqual(["read books id =isbn"]);
  expect(uses(["SELECT ", {}, " FROM books"])).toEqual(["read books *"]);
  expect(uses(["SELECT name FROM books ", {}])).toEqual(["read books ?name"]);
  expect(uses(["SELECT id FROM t_", {}])).toEqual(["read null ?id"]);
});

it("tells a table in a named schema from one in the default schema", () => {
  const accesses = sqlAccesses("SELECT a.email, b.name FROM auth.users a JOIN public.users b USING (id)", "postgresql");
  expect(accesses.map(({ container, interaction }) => [container, interaction.schema, interaction.fields])).toEqual([
    ["users", "auth", ["email"]],
    ["users", undefined, ["name"]],
  ]);
});
