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
