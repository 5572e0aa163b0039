import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import zustand from "../src/index.js";

const STORE = `import { create } from "zustand"; import { devtools } from "zustand/middleware";
  export const useApi = create()(devtools((set, get) => ({
    isOnline: false,
    load: async (url) => { if (get().isOnline) set({ last: await (await fetch(url)).json() }); },
    reload: (url) => get().load(url),
  })));`;

test.each([
  'const { load } = useApi(); load("/notes")',
  'useApi((state) => state.load)("/notes")',
  'useApi.getState().reload("/notes")',
])("%s sends a request", async (use) => {
  const files = { "store.ts": STORE, "page.ts": `import { useApi } from "./store"; export function Page() { ${use} }` };
  const summaries = await readFixture({ packs: [zustand, fetch], files });
  expect(callsOf(summaries.filter(({ identity }) => identity.name === "Page"))).toEqual(["GET /notes"]);
});
