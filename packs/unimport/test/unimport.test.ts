import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import unimport from "../src/index.js";

const HELPER = { "src/utils/index.ts": 'export const myFetch = (path) => fetch("/api" + path);' };
const callsWith = async (page: string) =>
  callsOf(await readFixture({ packs: [unimport, fetch], files: { ...HELPER, "src/pages/notes.tsx": page } }));

test("a helper that is not imported sends its caller's request", async () => {
  expect(await callsWith('export const load = () => myFetch("/notes");')).toEqual(["GET /api/notes"]);
});

test("a name that the file imports from elsewhere is not the helper", async () => {
  const page = 'import { myFetch } from "other";\nexport const load = () => myFetch("/notes");';
  expect(await callsWith(page)).not.toContain("GET /api/notes");
});
