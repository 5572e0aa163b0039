import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

async function calls(options: string, url: string | undefined) {
  const client = `import { QueryClient } from "@tanstack/react-query";
    export const client = new QueryClient({ defaultOptions: { queries: { queryFn: ({ queryKey }) => load(${url}) } } });`;
  const page = `import { useQuery } from "@tanstack/react-query"; export const useNote = (id) => useQuery(${options}).data;`;
  return callsOf(
    await readFixture({ packs: [pack, fetch], files: { "page.ts": page, "client.ts": url ? client : "" } }),
  );
}

test.each([
  ['{ queryKey: ["/api/notes", id] }', 'queryKey.join("/")', ["GET /api/notes/{id}"]],
  ['{ queryKey: ["/api/notes", id] }', "queryKey[0]", ["GET /api/notes"]],
  ['{ queryKey: ["/api/notes"], queryFn: () => fetch("/api/own") }', "queryKey[0]", ["GET /api/own"]],
  ['{ queryKey: id ? ["/api/notes/" + id] : null }', "queryKey[0]", ["GET /api/notes/{id}"]],
  ['{ queryKey: ["/api/notes"], ...id }', "queryKey[0]", []],
  ['{ queryKey: ["/api/notes"] }', undefined, []],
])("%s with a default that loads %s sends %j", async (options, url, expected) => {
  expect(await calls(options, url)).toEqual(expected);
});
