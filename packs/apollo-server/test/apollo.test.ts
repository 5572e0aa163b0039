import { checkAll } from "@suss/checker";
import client from "@suss/pack-apollo-client";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import server from "../src/index.js";

const SDL = "gql`type User { id: ID! } type Query { me: User  version: String }`";
const SET_UP = "new ApolloClient({ cache });";

async function check(query: string, { typeDefs = SDL, setUp = SET_UP } = {}) {
  const files = {
    "server.ts": `import { ApolloServer } from "@apollo/server"; import gql from "graphql-tag";
      export async function start() { new ApolloServer({ typeDefs: ${typeDefs}, resolvers: [{ Query: { me: () => ({ id: 1 }) } }] }); }`,
    "page.ts": `import { ApolloClient, gql, useQuery } from "@apollo/client"; ${setUp}
      const CARD = gql\`fragment Card on User { id }\`;
      export const Page = (other) => useQuery(gql\`${query}\`).data;`,
  };
  const { findings, pairs } = checkAll(await readFixture({ packs: [server, client], files }));
  return {
    pairs: pairs.map(({ key, provider }) => `${key} ${provider.kind}`),
    findings: findings.map(({ severity, kind, consumer }) => `${severity} ${kind} ${consumer.field}`),
  };
}

test("an operation pairs with the resolver of each root field, or with the schema", async () => {
  expect(await check("query Q { me { ...Card } version } ${CARD}")).toEqual({
    pairs: ["gql:Query.me resolver", "gql:Query.version library"],
    findings: [],
  });
});

test.each([
  ["{ me { name } }", {}, ["error boundaryFieldUnknown User.name"]],
  ["{ you { id } }", {}, ["warning boundaryFieldUnknown Query.you"]],
  ["{ me { name } you { id } }", { typeDefs: `[${SDL}, loadMore()]` }, []],
  ["{ me { ...Card } }", {}, ["error graphqlUnknownFragment Card"]],
  ["{ me { ...Card } }", { setUp: `${SET_UP} createFragmentRegistry();` }, []],
  ["{ me { ...Card } }", { setUp: "" }, ["info lowConfidence Card"]],
  ["{ me { ...Card } } ${other.fragment}", {}, ["info lowConfidence Card"]],
])("%s with %j gives %j", async (query, options, expected) => {
  expect((await check(query, options)).findings).toEqual(expected);
});
