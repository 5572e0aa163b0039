import { readMetadata } from "@suss/behavioral-ir";
import { expect, it } from "vitest";
import { readContract } from "../../../test/support/read-contract.js";
import prisma from "../src/index.js";

const SOURCE = 'datasource db {\n  provider = "mysql"\n}\n';
const model = (name: string, ...lines: string[]) => `model ${name} {\n  id Int @id\n${lines.join("\n")}\n}\n`;

async function names(files: Record<string, string>, source?: string): Promise<string[]> {
  return (await readContract(prisma, files, { source })).summaries.map(({ identity }) => identity.name);
}

it("reads columns, mapped names, relations and compound keys", async () => {
  const post = model(
    "Post",
    'userId Int? @map("user_id") // the author',
    "user User? @relation(fields: [userId], references: [id])",
    "@@unique([id, userId(sort: Desc)])",
    '@@map("posts")',
  );
  const { summaries } = await readContract(prisma, { "schema.prisma": SOURCE + post + model("User", "posts Post[]") });
  expect(summaries).toHaveLength(2);
  expect(summaries[0]).toMatchObject({
    location: { range: { start: 4 } },
    identity: { boundaryBinding: { semantics: { storageSystem: "mysql", container: "Post" } } },
  });
  expect(readMetadata(summaries[0] ?? {}, "storageContract")).toEqual({
    fieldSet: "exhaustive",
    physicalTable: "posts",
    indexes: [{ fields: ["id", "userId"], unique: true }],
    fields: [
      { name: "id", type: "Int", nullable: false, primary: true },
      { name: "userId", column: "user_id", type: "Int", nullable: true },
      { name: "user", derived: true, relation: "User", relationKey: ["userId"] },
      { name: "id_userId", derived: true, relationKey: ["id", "userId"] },
      { name: "_count", derived: true },
    ],
  });
});

it("adds the join table of a many-to-many relation", async () => {
  const schema = SOURCE + model("Tag", "posts Post[]") + model("Post", "tags Tag[]");
  expect(await names({ "schema.prisma": schema })).toEqual(["Tag", "Post", "_PostToTag"]);
});

it("reads a folder from its main file too, but leaves a second schema alone", async () => {
  const files = { "db/main.prisma": SOURCE, "db/models/a.prisma": model("A") };
  expect(await names(files)).toEqual(["A"]);
  expect(await names(files, "db")).toEqual(["A"]);
  expect(await names({ "a.prisma": SOURCE + model("A"), "b.prisma": SOURCE + model("B") })).toEqual(["A"]);
});

it("names the line of a syntax error", async () => {
  await expect(names({ "schema.prisma": `${SOURCE}model {` })).rejects.toThrow(
    "schema.prisma:4: is not a valid Prisma",
  );
});

it("passes over block comments, and not over a string that looks like one", async () => {
  const schema = `/**\n * Notes\n */\n${SOURCE}${model("Note", 'glob String @default("/*")')}${model("Tag", "/* old */")}`;
  expect(await names({ "schema.prisma": schema })).toEqual(["Note", "Tag"]);
});

it("reads names in any alphabet", async () => {
  const { summaries } = await readContract(prisma, { "schema.prisma": SOURCE + model("Élève", "prénom String") });
  const columns = summaries.flatMap((summary) => readMetadata(summary, "storageContract").fields ?? []);
  expect([summaries[0]?.identity.name, ...columns.map(({ name }) => name)]).toEqual(["Élève", "id", "prénom"]);
});

it.each(["where: { deletedAt: null }", 'where: { state: { not: "old" } }, map: "live"'])(
  "reads a model with a partial index: %s",
  async (filter) => {
    const schema = SOURCE + model("Post", `@@unique([id], ${filter})`) + model("User");
    expect(await names({ "schema.prisma": schema })).toEqual(["Post", "User"]);
  },
);

it("allows a space before a comma", async () => {
  const post = model(
    "Post",
    "  userId Int",
    "  user User @relation(fields: [userId] , references: [id] , onDelete: Cascade)",
  );
  expect(await names({ "schema.prisma": SOURCE + post + model("User") })).toEqual(["Post", "User"]);
});
