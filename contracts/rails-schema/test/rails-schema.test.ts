import { expect, it } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

const SCHEMA = `ActiveRecord::Schema[7.1].define(version: 1) do
  enable_extension "plpgsql"
  create_table "posts", force: :cascade do |t|
    t.string "title", default: "", null: false
    t.text "tags", array: true
    t.index ["title"], unique: true
    t.check_constraint "title <> ''"
  end
  create_table "likes", primary_key: ["post_id", "user_id"] do |t|
    t.references :post
    t.bigint "user_id"
  end
  create_table "logs", id: false do |t|
  end
end`;

it("reads each table's columns, with the key that Rails adds", async () => {
  const { summaries } = await readContract(reader, {
    "db/schema.rb": SCHEMA,
    "config/database.yml": "a:\n  adapter: mysql2\n  pool: <%= 5 %>",
  });
  expect(outline(summaries)).toEqual(["library mysql:posts", "library mysql:likes", "library mysql:logs"]);
  expect(summaries[0]?.location.range).toEqual({ start: 3, end: 8 });
  expect(metadataOf(summaries, "posts").storageContract?.fields).toEqual([
    { name: "id", type: "bigint", nullable: false, hasDefault: true, primary: true },
    { name: "title", type: "string", nullable: false, hasDefault: true },
    { name: "tags", type: "text[]", nullable: true },
  ]);
  expect(metadataOf(summaries, "likes").storageContract?.fields).toMatchObject([
    { name: "post_id", primary: true },
    { name: "user_id", primary: true },
  ]);
  expect(metadataOf(summaries, "logs").storageContract?.fields).toEqual([]);
});

it("refuses other Ruby", async () => {
  await expect(readContract(reader, { "db/schema.rb": "puts 1" })).rejects.toThrow(
    "db/schema.rb: is not a Rails schema",
  );
});
