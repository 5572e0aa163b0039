import { describe, expect, it } from "vitest";
import {
  bodyShapesMatch,
  boundaryKey,
  comparePathSpecificity,
  parseSummaries,
  pathCovers,
  pathsMeet,
  readMetadata,
  safeParseSummaries,
} from "../src/index.js";

const summary = (semantics, rest = {}) => ({
  kind: "handler",
  location: { file: "a.ts", range: { start: 1, end: 2 }, exportName: null },
  identity: { name: "get", exportPath: null, boundaryBinding: { transport: "x", semantics, recognition: "x" } },
  inputs: [],
  transitions: [],
  gaps: [],
  confidence: { source: "declared", level: "low" },
  ...rest,
});
const route = (path) => ({ name: "rest", method: "GET", path });
const semanticsOf = ({ identity }) => identity.boundaryBinding.semantics;

describe("parseSummaries", () => {
  it("upgrades a version 1 store through every step, leaving its input alone", () => {
    const stored = summary(
      { name: "storage-relational", storageSystem: "postgres", scope: "default", table: "users" },
      { metadata: { storageContract: { columns: [{ name: "id" }] }, metricContract: { values: "spread" } } },
    );
    const [read] = parseSummaries([stored]);
    expect(semanticsOf(read)).toEqual({
      name: "storage",
      storageSystem: "postgresql",
      scope: "default",
      container: "users",
      accessPath: null,
    });
    expect(read.metadata).toEqual({
      storageContract: { fields: [{ name: "id" }], fieldSet: "exhaustive" },
      metricContract: { values: "histogram" },
    });
    expect(semanticsOf(stored).table).toBe("users");
  });

  it("reads an empty path as null in version 1 and refuses it in version 6", () => {
    expect(semanticsOf(parseSummaries([summary(route(""))])[0]).path).toBeNull();
    expect(safeParseSummaries([summary(route(""), { schemaVersion: 6 })]).success).toBe(false);
  });

  it("keeps a semantics that it does not know", () => {
    const [read] = parseSummaries([summary({ name: "grpc", service: "Pay" })]);
    expect(semanticsOf(read)).toEqual({ name: "grpc", service: "Pay" });
    expect(boundaryKey(read.identity.boundaryBinding)).toBeNull();
  });

  it("tells colliding ids apart by boundary, then by order", () => {
    const read = parseSummaries(["/a/:id", "/B/", "/b"].map((path) => summary(route(path))));
    expect(read.map(({ identity }) => identity.id)).toEqual([
      "a.ts::get#GET /a/{id}",
      "a.ts::get#GET /b",
      "a.ts::get#GET /b@2",
    ]);
  });
});

it("drops a malformed metadata field and keeps its siblings", () => {
  const metadata = { http: { urlPartUnread: "yes", failureDelivery: "exception" } };
  expect(readMetadata({ metadata }, "http")).toEqual({ failureDelivery: "exception" });
});

it.each([
  ["/a/:id", "/a/7", true, true],
  ["/a/me", "/a/{id}", true, false],
  ["/a/{id?}", "/a", true, true],
  ["/a/{rest+}", "/a", false, false],
  ["/a/*", "/a/b/{c}", true, true],
  ["/a/{id}", "/a/*", true, false],
  ["/(a|b/c)/d", "/b/c/d", true, true],
  ["/f/{name}.json", "/f/{x}.xml", false, false],
  ["/f/{name}.json", "/f/a.json", true, true],
])("%s against %s: meets %s, covers %s", (a, b, meets, covers) => {
  expect([pathsMeet(a, b), pathsMeet(b, a), pathCovers(a, b)]).toEqual([meets, meets, covers]);
});

it("orders paths from the most specific", () => {
  const ordered = ["/a/b", "/a/{x}.json", "/a/{x}", "/a/*"];
  expect(ordered.toReversed().sort(comparePathSpecificity)).toEqual(ordered);
});

const record = (properties, spreads?) => ({ type: "record", properties, spreads });
const text = { type: "text" };

it.each([
  [{ type: "literal", value: 1 }, { type: "number" }, "match"],
  [{ type: "number" }, { type: "integer" }, "nomatch"],
  [record({ a: text, extra: text }), record({ a: text }), "match"],
  [record({}), record({ a: { type: "union", variants: [text, { type: "undefined" }] } }), "match"],
  [record({ a: { type: "unknown" } }), record({ a: text, b: text }), "nomatch"],
  [record({}, [{ sourceText: "rest" }]), record({ a: text }), "unknown"],
])("compares shape %#", (actual, declared, verdict) => {
  expect(bodyShapesMatch(actual, declared)).toBe(verdict);
});
