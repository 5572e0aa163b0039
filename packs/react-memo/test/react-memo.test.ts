import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

test("a request that is put together in useMemo is read", async () => {
  const files = {
    "form.tsx": `import { useCallback, useMemo } from "react";
      export function Form({ id }) {
        const endpoint = useMemo(() => (id ? { method: "PUT", url: "/a/" + id } : { method: "POST", url: "/a" }), [id]);
        const save = useCallback(() => fetch(endpoint.url, { method: endpoint.method }), [endpoint]);
        return <button onClick={save} />;
      }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["PUT /a/{id}", "POST /a"]);
});
