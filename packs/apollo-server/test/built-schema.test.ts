import { checkAll } from "@suss/checker";
import client from "@suss/pack-apollo-client";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import server from "../src/index.js";

const SCHEMA = `import { GraphQLID, GraphQLList, GraphQLNonNull, GraphQLObjectType, GraphQLSchema } from "graphql";
  import { moreFields, Place } from "library";
  const User = new GraphQLObjectType({
    name: "User",
    fields: () => ({ id: { type: new GraphQLNonNull(GraphQLID) }, friends: { type: new GraphQLList(User) }, MORE }),
  });
  const fields = { user: { type: User, args: { id: { type: GraphQLID } }, resolve: () => ({ id: 1 }) } };
  export default new GraphQLSchema({ query: new GraphQLObjectType({ name: "Root", fields }) });`;

async function check(source: string, query: string) {
  const page = `import { gql, useQuery } from "@apollo/client"; export const Page = () => useQuery(gql\`${query}\`);`;
  const { findings, pairs } = checkAll(
    await readFixture({ packs: [server, client], files: { "schema.ts": source, "page.ts": page } }),
  );
  return [
    ...pairs.map(({ key, provider }) => `${key} ${provider.kind}`),
    ...findings.map(({ consumer }) => consumer.field),
  ];
}

test.each([
  ["", "{ user(id: 1) { friends { id } } }", []],
  ["", "{ user { friends { name } } }", ["User.name"]],
  ["...moreFields()", "{ user { name } }", []],
  ["home: { type: Place }", "{ user { home { town } } }", []],
])("a schema of graphql-js's classes with %j, asked for %s", async (more, query, unknown) => {
  expect(await check(SCHEMA.replace("MORE", more), query)).toEqual(["gql:Root.user resolver", ...unknown]);
});

test("merged resolvers may be spread among others", async () => {
  const source = `import { ApolloServer } from "apollo-server-micro"; import { mergeResolvers } from "@graphql-tools/merge";
    const merged = mergeResolvers([{ Query: { a: () => 1 } }, { Query: { b: () => 2 } }]);
    new ApolloServer({ typeDefs: "type Query { a: Int b: Int }", resolvers: { ...merged } });`;
  expect(await check(source, "{ a b }")).toEqual(["gql:Query.a resolver", "gql:Query.b resolver"]);
});

test("a resolver that two projects import is one resolver", async () => {
  const page =
    'import { gql, useQuery } from "@apollo/client"; export const Page = () => useQuery(gql`{ user { id } }`);';
  const files = { "schema.ts": SCHEMA.replace("MORE", ""), "page.ts": page };
  const summaries = await readFixture({ packs: [server, client], files });
  const copies = summaries
    .filter(({ kind }) => kind === "resolver")
    .map((summary) => ({ ...summary, location: { ...summary.location, workspace: "other" } }));
  expect(checkAll([...summaries, ...copies]).findings).toEqual([]);
});
