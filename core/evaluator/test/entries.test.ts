import { createAdapter } from "@suss/adapter-typescript";
import { readProject } from "@suss/evaluator";
import nextjs from "@suss/pack-nextjs";
import fc from "fast-check";
import { expect, test } from "vitest";

const route = (status, more = "") => `import { wrap, limits } from "../../lib.js"; ${more}
  export const GET = wrap(async () => new Response(null, { status: ${status} }));`;

const VERSIONS = {
  "app/a/route.js": [route(200), route(201), "export const POST = () => Response.json({})"],
  "app/b/route.js": [route("limits.status"), route(204)],
  "app/c/route.js": [route(202), route(202, "Object.assign(limits, { status: 429 });")],
  "lib.js": [401, 403].map(
    (status) => `export const limits = { status: 200 };
      export const wrap = (handler) => (request) => request.user ? handler(request) : new Response(null, { status: ${status} });`,
  ),
  "prefix.js": ["", "/v1"].map((prefix) => `export const prefix = "${prefix}";`),
  "next.config.js": [
    'import { prefix } from "./prefix.js"; export default { basePath: prefix };',
    "export default {};",
  ],
};

async function read(texts, previous?) {
  const all = Object.keys(texts).sort();
  const files = { all, has: (file) => file in texts, readText: (file) => texts[file] };
  const adapter = await createAdapter(files);
  const parsed = [];
  const lower = (file, text) => parsed.push(file) && adapter.lower(file, text);
  const reading = readProject({ files, adapter: { ...adapter, lower }, packs: [nextjs], sources: all, previous });
  return {
    ...reading,
    parsed,
    memo: JSON.parse(JSON.stringify(reading.memo)),
    text: JSON.stringify(reading.structures),
  };
}

const first = () => Object.fromEntries(Object.entries(VERSIONS).map(([file, [text]]) => [file, text]));

test("an edit to the first route under a wrapper parses and evaluates no other route", async () => {
  const { memo } = await read(first());
  const { evaluated, parsed } = await read({ ...first(), "app/a/route.js": route(201) }, memo);
  expect(evaluated).toEqual([expect.stringMatching(/^entry .* app\/a\//), expect.stringMatching(/^route app\/a\//)]);
  expect(parsed.filter((file) => file.startsWith("app/"))).toEqual(["app/a/route.js"]);
});

test("after any run of edits, a read that skips entry files equals a fresh one", async () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(VERSIONS)), fc.nat(2)), {
    minLength: 3,
    maxLength: 8,
  });
  const property = fc.asyncProperty(edits, async (steps) => {
    const texts = first();
    let { memo } = await read(texts);
    for (const [file, version] of steps) {
      texts[file] = VERSIONS[file][version % VERSIONS[file].length];
      const recalled = await read(texts, memo);
      expect(recalled.text).toBe((await read(texts)).text);
      memo = recalled.memo;
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});
