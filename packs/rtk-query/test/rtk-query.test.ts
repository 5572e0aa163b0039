import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = `import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
  const base = fetchBaseQuery({ baseUrl: "/api" });`;
const ENDPOINTS = `endpoints: (build) => ({
  one: build.query({ query: (id) => \`notes/\${id}\` }),
  add: build.mutation({ query: (note) => ({ url: "/notes", method: "POST", body: note }) }),
  local: build.query({ queryFn: () => ({ data: "/notes/none" }) }),
})`;
const CALLS = ["GET /api/notes/{id}", "POST /api/notes"];

const calls = async (files: Record<string, string>): Promise<string[]> =>
  callsOf(await readFixture({ packs: [pack], files })).sort();

test("each endpoint sends its query to the base URL", async () => {
  const api = `${HEAD} export const api = createApi({ baseQuery: base, ${ENDPOINTS} });`;
  expect(await calls({ "api.ts": api })).toEqual(CALLS);
});

test("endpoints that another file injects go through the project's own base query", async () => {
  const files = {
    "api.ts": `${HEAD}
      async function guarded(args, store, extra) {
        const result = await base(args, store, extra);
        if (result.error?.status === 401) store.dispatch({ type: "logout" });
        return result;
      }
      export const api = createApi({ baseQuery: guarded, endpoints: () => ({}) });`,
    "notes.ts": `import { api } from "./api"; export const notes = api.injectEndpoints({ ${ENDPOINTS} });`,
  };
  expect(await calls(files)).toEqual(CALLS);
});
