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

const DUMP = `\\restrict abc
-- Café
CREATE FUNCTION public.touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN CREATE TABLE inner_one (a int); END; $$;
CREATE TABLE public.posts (
    id bigint NOT NULL,
    "order" character varying DEFAULT ''::character varying NOT NULL,
    tags text[],
    CONSTRAINT filled CHECK (("order" <> ''))
);
CREATE TABLE audit.old_posts (note text) INHERITS (public.posts);
CREATE VIEW public.recent AS SELECT id FROM public.posts;
ALTER TABLE ONLY public.posts ALTER COLUMN id SET DEFAULT nextval('public.posts_id_seq'::regclass);
ALTER TABLE ONLY public.posts ADD CONSTRAINT posts_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX by_order ON public.posts USING btree ("order");
CREATE INDEX by_lower ON public.posts USING btree (lower("order"));`;

it("reads a PostgreSQL dump, with the keys that follow its tables", async () => {
  const { summaries } = await readContract(reader, { "db/structure.sql": DUMP });
  const contracts = summaries.map(({ metadata }) => metadata.storageContract);
  expect(outline(summaries)).toEqual(
    ["posts", "audit.old_posts", "recent"].map((name) => `library postgresql:${name}`),
  );
  expect(summaries[0]?.location.range).toEqual({ start: 4, end: 9 });
  expect(contracts.map(({ fieldSet }) => fieldSet)).toEqual(["exhaustive", "partial", "partial"]);
  expect(contracts[0].fields).toEqual([
    { name: "id", type: "int8", nullable: false, hasDefault: true, primary: true },
    { name: "order", type: "varchar", nullable: false, hasDefault: true },
    { name: "tags", type: "text[]", nullable: true },
  ]);
  expect(contracts[0].indexes).toEqual([{ fields: ["order"], unique: true }]);
});

it("refuses the dump of another engine", async () => {
  const files = { "db/structure.sql": "CREATE TABLE `posts` (`id` int) ENGINE=InnoDB;" };
  await expect(readContract(reader, files)).rejects.toThrow("db/structure.sql: is not a PostgreSQL dump: syntax error");
});

it("leaves a table open when a newer migration adds to it", async () => {
  const { summaries } = await readContract(reader, {
    "db/schema.rb": SCHEMA.replace("version: 1", "version: 2024_05_01_000000"),
    "db/migrate/20240501000000_title.rb": "add_column :posts, :title, :string",
    "db/migrate/20240502000000_mood.rb": "def change\n  add_column :likes, :mood, :string\nend",
  });
  const fieldSets = ["posts", "likes"].map((name) => metadataOf(summaries, name).storageContract?.fieldSet);
  expect(fieldSets).toEqual(["exhaustive", "partial"]);
});
