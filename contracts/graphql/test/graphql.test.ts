import { expect, test } from "vitest";
import { metadataOf, outline, readContract } from "../../../test/support/read-contract.js";
import reader from "../src/index.js";

test("each root field is a resolver, and the schema's text is kept once", async () => {
  const sdl = "type Query {\n  me: User\n}\ntype User { id: ID }\nextend type Mutation { quit: Boolean! }";
  const { summaries } = await readContract(reader, { "schema.graphql": sdl });
  expect(outline(summaries)).toEqual(["resolver gql:Query.me", "resolver gql:Mutation.quit"]);
  expect(summaries[0]?.location).toMatchObject({ file: "graphql:schema.graphql", range: { start: 2 } });
  expect(metadataOf(summaries, "Query.me").graphql?.schemaSdl).toBe(sdl);
  expect(metadataOf(summaries, "Mutation.quit").graphql).toEqual({
    declaredContract: { returnType: { type: "boolean" }, args: [] },
  });
});

test("a folder gives its schema files, with or without root fields", async () => {
  const files = { "gql/user.graphql": "type User { id: ID }", "gql/me.gql": "query { me }", "gql/notes.txt": "x" };
  expect((await readContract(reader, files, { source: "gql" })).summaries).toMatchObject([{ kind: "library" }]);
});

test("a syntax error names its line", async () => {
  await expect(readContract(reader, { "a.graphql": "type A {\n  b:\n}" })).rejects.toThrow(/a\.graphql:3/);
});
