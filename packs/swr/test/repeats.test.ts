import fetchPack from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import swr from "../dist/index.js";

test("a long component's every request is found when they share a fetcher from a file that is not the project's own", async () => {
  const busy = Array.from({ length: 80 }, (_, n) => `if (props.f${n}) log(props.f${n});`).join("\n");
  const summaries = await readFixture({
    packs: [swr, fetchPack],
    files: {
      "test/fetcher.js": "export const fetcher = async (url) => (await fetch(url)).json();",
      "page.js": `import useSWR from "swr"; import { fetcher } from "./test/fetcher.js";
        export function Page(props) { useSWR("/api/first", fetcher); ${busy} useSWR("/api/second", fetcher); }`,
    },
  });
  expect(callsOf(summaries)).toEqual(["GET /api/first", "GET /api/second"]);
});
