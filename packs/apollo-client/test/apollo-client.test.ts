import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import client from "../src/index.js";

test("hooks and clients send operations, and look-alikes do not", async () => {
  const summaries = await readFixture({
    packs: [client],
    files: {
      "page.ts": `import { gql, useMutation } from "@apollo/client";
        const ME = gql\`query Me { me { id } }\`;
        export const Save = () => useMutation(gql("mutation Save { save }"));
        export const load = (apollo) => apollo.watchQuery({ query: ME });
        export const cached = (cache) => cache.readQuery({ query: ME });
        export const search = (index) => index.query({ query: "{ me }" });`,
    },
  });
  expect(callsOf(summaries)).toEqual(["mutation Save", "query Me"]);
});

test("an operation belongs to the function that chooses it, and not to the wrapper that sends it", async () => {
  const summaries = await readFixture({
    packs: [client],
    files: {
      "api.ts": `import { ApolloClient } from "@apollo/client";
        export const ask = (query) => new ApolloClient({}).query({ query });`,
      "page.ts": `import { gql } from "@apollo/client"; import { ask } from "./api";
        export const load = (all) => ask(all ? gql\`query All { users { id } }\` : gql\`query Me { me { id } }\`);`,
    },
  });
  expect(callsOf(summaries).toSorted()).toEqual(["query All", "query Me"]);
  expect(summaries.map(({ identity }) => identity.name)).toEqual(["load", "load"]);
});

test.each([
  ["page.ts", 'import { useQuery } from "@apollo/react-hooks"; export const Page = () => useQuery(ME);'],
  ["page.ts", 'import { graphql } from "react-apollo"; export default graphql(ME, {});'],
  ["__generated__/me.ts", 'import * as Apollo from "@apollo/client"; export const useMe = () => Apollo.useQuery(ME);'],
])("%s: %s", async (file, code) => {
  const source = `import gql from "graphql-tag"; const ME = gql\`query Me { me { id } }\`; ${code}`;
  expect(callsOf(await readFixture({ packs: [client], files: { [file]: source } }))).toEqual(["query Me"]);
});
