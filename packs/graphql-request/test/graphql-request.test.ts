import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: {
      "api.ts": `import { GraphQLClient } from "graphql-request";
        export const client = new GraphQLClient("/graphql");
        export const ask = (query, variables) => client.request(query, variables);`,
      "page.ts": `import request, { gql } from "graphql-request"; import { ask, client } from "./api";
        const ME = gql\`query Me { me { id } }\`;
        export const load = () => ${code};`,
    },
  });
const named = async (code: string) => (await read(code)).filter(({ identity }) => identity.name === "load");

test.each([
  'request("/graphql", ME)',
  'request({ url: "/graphql", document: ME })',
  "client.request({ document: ME })",
  'client.request("query Me { me { id } }")',
  "ask(ME, {})",
])("%s sends an operation", async (code) => {
  expect(callsOf(await named(code))).toEqual(["query Me"]);
});

test("an operation keeps the host that it goes to", async () => {
  const [call] = await named('request("https://api.example.com/graphql", ME)');
  expect(call.metadata.http.origin).toBe("https://api.example.com");
});
