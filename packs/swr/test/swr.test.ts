import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import swr from "../src/index.js";

const read = (hook: string) =>
  readFixture({
    packs: [swr, fetch],
    files: {
      "fetcher.ts": `export async function fetcher(url) {
        const res = await fetch(url);
        if (!res.ok) throw new Error();
        return res.json();
      }`,
      "hook.ts": `import useSWR from "swr"; import usePages from "swr/infinite"; import useChange from "swr/mutation"; import { fetcher } from "./fetcher"; export function useTags(id, other) { ${hook} }`,
    },
  });
const pathsIn = async (hook: string): Promise<string[]> =>
  callsOf(await read(hook)).filter((call) => call.includes("/"));

test.each([
  "return useSWR(`/api/tags/${id}`, fetcher);",
  "return useSWR(id && other.ready && `/api/tags/${id}?full=1`, fetcher).data;",
  "return useSWR(() => (id ? `/api/tags/${id}` : null), fetcher).data;",
  'return useSWR(["/api/tags/", id], ([path, id]) => fetcher(path + id)).data;',
  "return useSWR(`/api/tags/${id}`).data;",
  "return usePages((page, last) => (last && !last.length ? null : `/api/tags/${id}?page=${page}`), fetcher).data;",
  "return useChange(`/api/tags/${id}`, (url, { arg }) => fetcher(url, arg)).trigger;",
])("the key is the request in: %s", async (hook) => {
  expect(await pathsIn(hook)).toEqual(["GET /api/tags/{id}"]);
});

test.each(['useSWR("tags");', 'useSWR("/tags", () => other.cached());', 'useSWR("/tags", other.load);'])(
  "the key is only a name in: %s",
  async (hook) => expect(await pathsIn(hook)).toEqual([]),
);

test("a later request's status is not confused with the hook's", async () => {
  const summaries = await read('const { data } = useSWR("/api/tags", fetcher); if (data) return fetch("/api/more");');
  const names = summaries.flatMap(({ metadata }) => Object(metadata?.http).response ?? []);
  expect(names).toEqual(expect.arrayContaining(["fetch", "fetch#2"]));
});

test("what is read from data is read from the body", async () => {
  const summaries = await read('const { data } = useSWR("/api/tags", fetcher); return data?.total;');
  const reads = summaries.flatMap(({ transitions }) => transitions.flatMap(({ expectedInput }) => expectedInput ?? []));
  expect(reads).toMatchObject([{ properties: { body: { properties: { total: {} } } } }]);
});

test.each([
  ["api/notes", ["GET /api/notes"]],
  ["notes/draft", []],
])("with no fetcher, the key %s gives %j", async (key, calls) => {
  const files = { "page.ts": `import useSWR from "swr"; export const Page = () => useSWR("${key}").data;` };
  expect(callsOf(await readFixture({ packs: [swr], files }))).toEqual(calls);
});

const provider = (name: string) => `import { SWRConfig } from "swr";
  export function ${name}({ children }) {
    const fetcher = (key) => fetch("/api/" + (Array.isArray(key) ? key[0] : key)).then((res) => res.json());
    return <SWRConfig value={{ fetcher }}>{children}</SWRConfig>;
  }`;
const PAGE = `import useSWR from "swr";
  export const useTags = (id) => useSWR(id ? \`tags/\${id}\` : null).data;
  export const useNotes = (page) => useSWR(["notes", { page }], { refreshInterval: 1 }).data;
  export const useOwn = () => useSWR("/own", (url) => fetch(url)).data;`;

test("a hook with no fetcher has that of SWRConfig", async () => {
  const summaries = await readFixture({ packs: [swr, fetch], files: { "app.tsx": provider("App"), "page.ts": PAGE } });
  expect(callsOf(summaries).sort()).toEqual(["GET /api/notes", "GET /api/tags/{id}", "GET /own"]);
});

test("with two, it is not known which a hook has", async () => {
  const files = { "app.tsx": provider("App"), "admin.tsx": provider("Admin"), "page.ts": PAGE };
  const calls = callsOf(await readFixture({ packs: [swr, fetch], files }));
  expect(calls.filter((call) => /tags|notes|own/.test(call))).toEqual(["GET /own"]);
});
