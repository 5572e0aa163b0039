// No file in a repository may crash suss, hang it, or hide a finding elsewhere.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { readProject } from "@suss/evaluator";
import { assembleSummaries } from "@suss/extractor";
import fc from "fast-check";
import { expect, test } from "vitest";
import { project, suss, write } from "../cli/test/suss.js";

const SHOP = {
  "package.json": { dependencies: { express: "^5.0.0" } },
  "app.js": `import express from "express"; export const app = express();
    app.get("/a", (req, res) => (exists() ? res.json({ id: 1 }) : res.status(404).json({})));`,
  "web.js": 'export async function load() { return (await fetch("/a")).json(); }',
};
const beside = (code: string): string => `import { app } from "./app.js"; import "express";\n${code}`;

test("a project reports its finding beside files that cannot be read to their end", async () => {
  const ifs = Array.from({ length: 60 }, (_, at) => `if (req.query.f${at}) { body.f${at} = log(${at}); }`).join("\n");
  const root = project({
    ...SHOP,
    "ifs.js": beside(`app.get("/ifs", (req, res) => { const body = {}; ${ifs} res.json(body); });`),
    "brackets.js": beside(`export const deep = ${"[".repeat(20_000)}${"]".repeat(20_000)};`),
    "recursion.js": beside("function again(n) { again(n + 1); again(n + 2); } again(0);"),
    "doubling.js": beside('let text = "x"; for (;;) text += text; app.get(text, (req, res) => res.end());'),
    "cycle.js": beside('export * from "./cycle.js"; import { self } from "./cycle.js"; export const other = self;'),
  });
  symlinkSync(root, path.join(root, "loop"), "dir");
  const { json } = await suss(root, "check", "--json");
  expect(json.findings.map(({ kind }) => kind)).toEqual(["unhandledProviderCase"]);
  const summaries = (await suss(root, "extract")).json;
  expect(summaries.find(({ identity }) => identity.boundaryBinding?.semantics.path === "/ifs")).toMatchObject({
    transitions: [{}],
    gaps: [],
  });
});

test.each(["x = lib(x, x);", "x = x.concat(x, x);", "x = x[x];", "x = x + x;", "if (lib()) x = `${x}&a=${x}`;"])(
  "a value that is made from itself again and again is read to its end: %s",
  async (step) => {
    const steps = step.repeat(45);
    const root = project({
      ...SHOP,
      "again.js": beside(`import { lib } from "lib";
      function grow(x) { ${steps} return x; }
      app.use("/other", grow(lib()));
      app.get("/b", (req, res) => { let x = req.query.a; ${steps} res.sendStatus(x ? 400 : 200); });
      export async function send(x) { ${steps} await fetch("https://example.com/" + x); }`),
    });
    const summaries = (await suss(root, "extract")).json;
    const route = summaries.find(({ identity }) => identity.boundaryBinding?.semantics.path === "/b");
    expect(route.transitions.map(({ output }) => output.statusCode.value)).toContain(400);
  },
);

test("a list that is spread into itself under many conditions holds each item once", async () => {
  const steps = Array.from({ length: 16 }, (_, at) => `if (flag(${at})) steps = [...steps, guard(${400 + at})];`);
  const root = project({
    ...SHOP,
    "steps.js": beside(`const guard = (status) => (req, res, next) => (refuses() ? res.sendStatus(status) : next());
      function build() { let steps = []; ${steps.join("\n")} return steps; }
      app.get("/b", build(), (req, res) => res.end());`),
  });
  const summaries = (await suss(root, "extract")).json;
  const route = summaries.find(({ identity }) => identity.boundaryBinding?.semantics.path === "/b");
  expect(new Set(route.transitions.map(({ output }) => output.statusCode.value)).size).toBe(17);
});

const edits = fc.array(
  fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom("", "(", "}", '"', "\n", "null", "[]", ":", ",", "end", "\0", "-1")),
  { minLength: 1, maxLength: 3 },
);

function mutations(text: string, count: number): string[] {
  const edit = (whole: string, [at, length, put]: [number, number, string]): string => {
    const start = at % (whole.length + 1);
    return whole.slice(0, start) + put + (length === 40 ? "" : whole.slice(start + length));
  };
  return fc.sample(edits, { numRuns: count, seed: text.length }).map((each) => each.reduce(edit, text));
}

/** `MUTATIONS=50 npx vitest run test/hostile.test.ts` is the long run. */
const ROUNDS = Number(process.env.MUTATIONS ?? 1);

test.each([
  ["typescript", ["express", "fetch", "axios"], ["express/error-middleware", "pairing/clean-axios-instance"]],
  ["python", ["fastapi"], ["fastapi/oauth2-dependencies"]],
  ["ruby", ["rails"], ["rails/filter-chain"]],
])("mutated %s source is read without a crash", async (language, packNames, cases) => {
  const { createAdapter } = await import(`@suss/adapter-${language}`);
  const packs = await Promise.all(packNames.map(async (name) => (await import(`@suss/pack-${name}`)).default));
  for (const folder of cases.map((name) => path.join(import.meta.dirname, "cases", name))) {
    const all = readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(ts|js|py|rb)$/.test(file))
      .sort();
    const texts = new Map(all.map((file) => [file, readFileSync(path.join(folder, file), "utf8")]));
    for (const [changed, text] of texts) {
      for (const mutated of mutations(text, 2 * ROUNDS)) {
        const files = {
          all,
          has: (file) => texts.has(file),
          readText: (file) => (file === changed ? mutated : texts.get(file)),
        };
        const { structures, packErrors, problems } = readProject({
          files,
          adapter: await createAdapter(files),
          packs,
          sources: all,
        });
        expect(packErrors, mutated).toEqual([]);
        expect(JSON.stringify([problems, structures.map(({ gaps }) => gaps)]), mutated).not.toContain("suss failed");
        expect(assembleSummaries(structures)).toHaveLength(structures.length);
      }
    }
  }
});

test("a mutated summary file or config gives a report or a plain error", async () => {
  const root = project(SHOP);
  const saved = {
    "out/a.json": (await suss(root, "extract")).stdout,
    "suss.json": '{ "version": 1, "read": [], "hosts": ["shop.example"] }',
  };
  for (const [file, text] of Object.entries(saved)) {
    for (const mutated of mutations(text, 12 * ROUNDS)) {
      write(root, { ...saved, [file]: mutated });
      const { code, stderr } = await suss(root, "check", "--dir", "out");
      expect([0, 1], mutated).toContain(code);
      expect(stderr, mutated).not.toMatch(/\n\s+at |TypeError|RangeError|Cannot read prop/);
    }
  }
});
