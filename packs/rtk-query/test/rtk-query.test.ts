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

test("so does an endpoint of an API with chosen modules, below the origin of its own script", async () => {
  const api = `import { buildCreateApi, coreModule, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
    const baseQuery = fetchBaseQuery({ baseUrl: new URL(import.meta.url).origin + "/api" });
    export const api = buildCreateApi(coreModule())({ baseQuery, ${ENDPOINTS} });`;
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

test.each([
  ["const { data } = useOneQuery(id); return data?.title;", "", "title"],
  ["const { data } = useOneQuery(id); return data?.title;", "transformResponse: (body) => body.note", "note.title"],
  ["const [load] = useLazyOneQuery(); return (await load(id).unwrap()).title;", "", "title"],
  ["const [load] = useLazyOneQuery(); load(id).unwrap().then((note) => show(note.title));", "", "title"],
  ["return useOneQuery(id, { selectFromResult: pick }).data.title;", "", ""],
])("%s with %j reads %j of the body", async (use, option, field) => {
  const files = {
    "api.ts": `${HEAD} const api = createApi({ baseQuery: base, endpoints: (build) => ({ one: build.query({ query: (id) => "notes/" + id, ${option} }) }) });
      export const { useOneQuery, useLazyOneQuery } = api;`,
    "page.ts": `import { useOneQuery, useLazyOneQuery } from "./api"; export async function page(id) { ${use} }`,
  };
  const page = (await readFixture({ packs: [pack], files })).find(({ identity }) => identity.name === "page");
  const reads = JSON.stringify(page?.transitions.find(({ expectedInput }) => expectedInput)?.expectedInput ?? {});
  expect(page).toBeDefined();
  expect([...reads.matchAll(/"(note|title)"/g)].map(([, name]) => name).join(".")).toBe(field);
});

test("each of many endpoints is listed under its name, and a token's renewal once", async () => {
  const names = Array.from({ length: 80 }, (_, at) => `save${at}`);
  const code = `import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
    const plain = fetchBaseQuery({ baseUrl: "/api" });
    async function withRenewal(args, api) {
      const result = await plain(args, api);
      if (result.error?.status !== 401) return result;
      await plain({ url: "/renew", method: "POST" }, api);
      return plain(args, api);
    }
    export const api = createApi({ baseQuery: withRenewal, endpoints: (build) => ({
      ${names.map((name) => `${name}: build.mutation({ query: () => ({ url: "/${name}", method: "POST" }) })`)}
    }) });`;
  const summaries = await readFixture({ packs: [pack], files: { "api.ts": code } });
  const listed = summaries.flatMap((each) => callsOf([each]).map((call) => `${each.identity.name} ${call}`));
  expect(listed.filter((call) => call.includes("/api/")).sort()).toEqual(
    [...names.map((name) => `${name} POST /api/${name}`), "withRenewal POST /api/renew"].sort(),
  );
});

test("a base class defines its endpoints for each resource", async () => {
  const files = {
    "base.ts": `import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
      export class Resource {
        constructor(name) { this.name = name; }
        build() {
          const endpoints = (define) => ({ list: define.query({ query: () => this.name }) });
          return createApi({ baseQuery: fetchBaseQuery({ baseUrl: "/api" }), endpoints });
        }
      }`,
    "notes.ts": 'import { Resource } from "./base"; export const notes = new Resource("notes").build();',
  };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toContain("GET /api/notes");
});

test("the library may be imported from its `dist` folder", async () => {
  const api = `${HEAD.replace("/query", "/dist/query")} export const api = createApi({ baseQuery: base, ${ENDPOINTS} });`;
  expect(await calls({ "api.ts": api })).toEqual(CALLS);
});
