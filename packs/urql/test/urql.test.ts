import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

test.each([
  ["useQuery({ query: ME })", ["query Me"]],
  ['useMutation("mutation Save { save }")', ["mutation Save"]],
  ["createClient({}).query(ME).toPromise()", ["query Me"]],
  ["createClient({}).readQuery(ME)", []],
  ["other.query(ME)", []],
])("%s", async (code, expected) => {
  const page = `import { createClient, gql, useMutation, useQuery } from "urql";
    const ME = gql\`query Me { me { id } }\`;
    export const Page = (other) => ${code};`;
  expect(callsOf(await readFixture({ packs: [pack], files: { "page.ts": page } }))).toEqual(expected);
});
