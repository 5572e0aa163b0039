import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { BoundaryDoc } from "@suss/intent-ir";
import { describe, expect, it, onTestFinished } from "vitest";
import { ChangeListRejected, formatIntent, loadChangeListFile, loadIntentDirectory } from "../src/index.js";

function folder(files: Record<string, string>): string {
  const root = mkdtempSync(join(tmpdir(), "intent-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

function thrownBy(run: () => unknown): Error {
  try {
    run();
  } catch (error) {
    return error as Error;
  }
  throw new Error("nothing was thrown");
}

const order: BoundaryDoc = {
  kind: "boundary",
  name: "order",
  purpose: "Show an order: yes, # all of it.",
  audience: "the shop",
  boundary: { semantics: "rest", method: "GET", path: "/orders/{id}" },
  transitions: [{ id: "404", when: "null", response: { status: 404 } }],
};

describe("loadIntentDirectory", () => {
  it("reads YAML and JSON at any depth and leaves other files alone", () => {
    const files = { "a.intent.yml": formatIntent(order), "b/c.prd.json": JSON.stringify(order), "notes.yaml": "{" };
    expect(loadIntentDirectory(folder(files), "intent")).toMatchObject([
      { ...order, origin: { file: "intent/a.intent.yml", lines: { "transitions.0": 13 } } },
      { ...order, origin: { file: "intent/b/c.prd.json" } },
    ]);
  });

  it("lists every problem of every file with its line", () => {
    const faulty = `kind: boundary
name: order
purpse: Show an order.
audience: the shop
boundary: { semantics: rest, method: GET, path: /orders }
transitions:
  - id: found
    when: always
    response: { status: ok }
  - id: found
    when:
      - { reads: "postgresql:orders", finds: none }
    results:
      - { writes: "postgresql:log", fields: [a], from: { b: input.b, a: cookie } }
  - { id: both, when: never, returns: {}, exits: 1 }
  - { id: neither, when: never }
always:
  - { writes: "postgresql:log", except: [lost] }
`;
    const prd =
      "kind: prd\ntitle: T\npurpose: ''\naudience: A\nscenarios:\n  - { when: a, expect: b, coveredBy: a.ts > b }";
    const root = folder({ "a.intent.yaml": faulty, "b.intent.yaml": "kind: [\n", "c.prd.yaml": prd, "d.prd.yaml": "" });
    expect(thrownBy(() => loadIntentDirectory(root, "i")).message).toMatchInlineSnapshot(`
      "i/a.intent.yaml:1: purpose: is required.
      i/a.intent.yaml:3: purpse: is not a known key. Did you mean "purpose"?
      i/a.intent.yaml:9: transitions[0].response.status: expected number, received string
      i/a.intent.yaml:10: transitions[1].id: "found" is a duplicate: an earlier outcome has this id
      i/a.intent.yaml:12: transitions[1].when[0].finds: "none" is not allowed. Use one of "nothing", "something".
      i/a.intent.yaml:14: transitions[1].results[0].from.a: must be an input path, such as input.body.name
      i/a.intent.yaml:14: transitions[1].results[0].from.b: is not a column listed under fields or by
      i/a.intent.yaml:15: transitions[2].exits: cannot stand beside returns; keep one of them
      i/a.intent.yaml:16: transitions[3]: needs results, or one of response, returns, throws, exits
      i/a.intent.yaml:18: always[0].except: "lost" is not an outcome of this document
      i/b.intent.yaml:2: is not valid YAML: Flow sequence in block collection must be sufficiently indented and end with a ]
      i/c.prd.yaml:3: purpose: is blank
      i/c.prd.yaml:6: scenarios[0].coveredBy: needs \`about\` beside it, because no scenario of this PRD has a link
      i/d.prd.yaml:1: is empty"
    `);
  });

  it("refuses drafts that still have blanks", () => {
    const draft = formatIntent({ ...order, purpose: "", source: "inferred" });
    expect(draft).toContain('purpose: "" # what this boundary is for');
    expect(() => loadIntentDirectory(folder({ "a.intent.yaml": draft }), "intent")).toThrow(
      "1 intent doc(s) in intent are inferred drafts with blanks still in them:\n  - a.intent.yaml",
    );
  });

  it("names a folder that is missing", () => {
    expect(() => loadIntentDirectory(join(folder({}), "gone"), "gone")).toThrow(/^gone: cannot be read/);
  });
});

describe("loadChangeListFile", () => {
  const load = (text: string): unknown => loadChangeListFile(join(folder({ "list.yaml": text }), "list.yaml"));

  it("reads an empty file as a list of no changes", () => {
    expect(load("# nothing should change\n")).toEqual({ changes: [], explained: [] });
  });

  it("lists every problem at once", () => {
    const list =
      "changes:\n  - adds: GET /a\n    outcomes: [ok]\n  - { note: x, when: y }\nexplained:\n  - changes: GET /b";
    const error = thrownBy(() => load(list));
    expect(error).toBeInstanceOf(ChangeListRejected);
    expect((error as ChangeListRejected).problems.map(({ path, line }) => `${line} ${path}`)).toEqual([
      "3 changes[0].outcomes[0]",
      "4 changes[1].when",
      "4 changes[1]",
      "6 explained[0].why",
    ]);
  });

  it("rejects a file that is missing or does not parse", () => {
    expect(() => load("changes: [")).toThrow(ChangeListRejected);
    expect(() => loadChangeListFile(join(folder({}), "gone.yaml"))).toThrow(ChangeListRejected);
  });
});
