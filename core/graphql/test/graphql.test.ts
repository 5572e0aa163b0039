import { expect, test } from "vitest";
import { operationsOf, parseGraphql, Schema, selectionsOf } from "../src/index.js";

const schema = new Schema(
  [
    `schema { query: Root }
     type Root { node(id: ID!, depth: Int! = 1): Node  hits: [Hit!]! }
     interface Node { id: ID! }
     type Post implements Node { id: ID!  author: User }
     union Hit = Post`,
    "extend type Post { likes: Int }  extend type User { name: String }",
  ].map(parseGraphql),
);
const unknownIn = (query: string): string[] | undefined =>
  selectionsOf(parseGraphql(query), schema)?.unknown.map(({ typeName, fieldName }) => `${typeName}.${fieldName}`);

test("a root field has its arguments and its type", () => {
  expect(schema.rootFields()[0]).toMatchObject({
    typeName: "Root",
    range: { start: 2 },
    contract: {
      args: [
        { name: "id", required: true },
        { name: "depth", required: false },
      ],
      returnType: { variants: [{ type: "ref", name: "Node" }, { type: "null" }] },
    },
  });
});

test.each([
  ["{ first: node { key: id __typename ... on Post { likes } } }", []],
  ["{ node { starred @client { x } ...Unknown } }", []],
  ["{ node { ... on Post { author { anything } } } }", []],
  ["{ node { likes } hits { id } }", ["Node.likes", "Hit.id"]],
  ["{ hits { ...A } } fragment A on Post { title ...A }", ["Post.title"]],
])("%s selects the unknown fields %j", (query, expected) => expect(unknownIn(query)).toEqual(expected));

test("an operation holds the fragments that it needs, and names those that are missing", () => {
  const others = [parseGraphql("fragment A on Post { ...B } fragment Unused on Post { id }")];
  expect(operationsOf(parseGraphql("query Q { ...A }"), others)).toMatchObject([
    { document: "query Q {\n  ...A\n}\n\nfragment A on Post {\n  ...B\n}", unresolvedFragments: ["B"] },
  ]);
});

test("a syntax error has its line, and comments alone are no error", () => {
  expect(parseGraphql("type A {\n  b:\n}").error).toMatchObject({ line: 3 });
  expect(parseGraphql("# nothing yet\n")).toEqual({ definitions: [] });
});
