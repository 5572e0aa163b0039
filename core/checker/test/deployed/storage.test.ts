import type { Interaction, Metadata } from "@suss/behavioral-ir";
import { describe, expect, it } from "vitest";
import { checkAll, resolveDeployedNames } from "../../src/index.js";
import { code, declared, effect, found, handler, runtime } from "./build.js";

type Contract = NonNullable<Metadata["storageContract"]>;
type Access = Partial<Extract<Interaction, { class: "storage-access" }>>;

const store = (container: string | null) =>
  ({ name: "storage", storageSystem: "postgresql", scope: "default", container, accessPath: null }) as const;
const table = (name: string, contract: Contract, parts = {}) =>
  declared(name, store(name), { metadata: { storageContract: { fieldSet: "exhaustive", ...contract } }, ...parts });
const access = (container: string | null, parts: Access, file?: string) =>
  effect(store(container), { class: "storage-access", kind: "read", fields: [], ...parts }, file);
const using = (container: string | null, ...parts: Access[]) =>
  code(
    `use${container}`,
    parts.map((one) => access(container, one)),
  );

const ALL = { fields: ["*"] };
const post = table("Post", {
  physicalTable: "posts",
  fields: [
    { name: "id", primary: true },
    { name: "title" },
    { name: "userId", column: "user_id" },
    { name: "user", derived: true, relation: "User", relationKey: ["userId"] },
  ],
});
const user = table("User", { fields: [{ name: "email" }] });

describe("unknown fields", () => {
  it.each<[string, string, Access, string[]]>([
    ["a misspelt field", "Post", { fields: ["titel"] }, ["titel"]],
    ["a filter", "Post", { selector: ["slug", "user"] }, ["slug"]],
    ["a model's name in SQL", "posts", { physical: true, fields: ["userId", "user_id"] }, ["userId"]],
    ["a column's name in the model", "Post", { fields: ["user_id"] }, ["user_id"]],
    ["a related table", "Post", { relationPath: ["user"], fields: ["*", "email", "title"] }, ["title"]],
    ["a key of a JSON column", "Post", { relationPath: ["title"], fields: ["x"] }, []],
    ["a namesake in another schema", "posts", { physical: true, schema: "old", fields: ["id", "headline"] }, []],
    ["SQL beside a stub of a model", "posts", { physical: true, fields: ["id", "a", "b", "c", "d", "e"] }, []],
    ["a table in its own schema", "posts", { physical: true, schema: "blog", fields: ["id", "title", "x"] }, ["x"]],
    ["a name that may be no column", "posts", { possibleFields: ["x"] }, []],
    [
      "a join",
      "posts",
      { physical: true, sharedFields: ["email", "x"].map((name) => ({ name, others: ["User"] })) },
      ["x"],
    ],
  ])("judges %s", (_, container, parts, names) => {
    expect(found(post, user, using(container, ALL, parts))).toEqual(
      names.map((name) => `error boundaryFieldUnknown ${name}`),
    );
  });

  it("needs a declaration that lists every field", () => {
    expect(found(table("Doc", { fieldSet: "partial" }), using("Doc", { fields: ["x"] }))).toEqual([]);
  });

  it("reports a query once, where it is written", () => {
    const query = access("User", { fields: ["*", "x"] }, "src/db.ts");
    const { findings } = checkAll([user, code("a", [query]), code("b", [query])]);
    expect(findings.map(({ consumer }) => consumer.location)).toMatchObject([
      { file: "src/db.ts", range: { start: 5 } },
    ]);
  });

  it("takes the one of two equally near declarations that has the query's fields", () => {
    const tables = ["old", "new"].map((age) => table("User", { fields: [{ name: age }] }, { file: `db/${age}` }));
    expect(found(...tables, code("use", [access("User", { fields: ["new"] })], { file: "api/x.ts" }))).toEqual([]);
  });

  it("takes the declaration beside the code", () => {
    const tables = ["a", "b"].map((app) => table("User", { fields: [{ name: app }] }, { file: `${app}/schema` }));
    expect(found(...tables, code("use", [access("User", { fields: ["b"] })], { file: "b/x.ts" }))).toEqual([]);
  });
});

describe("unused fields", () => {
  it("is not silenced by an unread statement about another table", () => {
    const unread = using(null, { ...ALL, possibleFields: ["SELECT", "User"] });
    expect(found(post, user, using("Post", { fields: ["id"] }), unread)).toEqual(["warning boundaryFieldUnused title"]);
  });

  it("takes a relation that is read whole as a read of every column of its table", () => {
    const fetching = { fields: ["title", "user"] };
    expect(found(post, user, using("Post", fetching))).toEqual([]);
    expect(found(post, user, using("Post", fetching, { relationPath: ["user"], fields: ["id"] }))).toContain(
      "warning boundaryFieldUnused email",
    );
  });

  it("reports a column that is only written, or not touched, but no key", () => {
    const written = checkAll([post, using("Post", { kind: "write", fields: ["title"] })]).findings;
    expect(written).toMatchObject([{ kind: "boundaryFieldUnused", aspect: "read", provider: { field: "title" } }]);
    expect(found(post, using("Post", { fields: ["id"] }))).toEqual(["warning boundaryFieldUnused title"]);
  });

  it("gives only info for a table that no query reads", () => {
    const writes = using("Post", { kind: "write", fields: ["title"] });
    expect(found(post, writes)).toEqual(["info boundaryFieldUnused title"]);
    expect(found(post, writes, using("Post", { fields: ["id"] }))).toEqual(["warning boundaryFieldUnused title"]);
  });

  it("takes what a write gives back for a part of the write", () => {
    const parts = [access("Post", { kind: "write", fields: ["title"] }), access("Post", { fields: ["id"] })];
    const create = code(
      "create",
      parts.map((part) => ({ ...part, groupId: "1:1" })),
    );
    expect(found(post, create)).toEqual(["info boundaryFieldUnused title"]);
  });

  it("gives only info for a time stamp that fills itself", () => {
    const note = table("Note", {
      fields: [{ name: "id" }, { name: "createdAt", hasDefault: true }, { name: "updatedAt" }],
    });
    expect(found(note, using("Note", { fields: ["id"] })).sort()).toEqual([
      "info boundaryFieldUnused createdAt",
      "warning boundaryFieldUnused updatedAt",
    ]);
  });

  it("takes a column that refers to another table for a key", () => {
    const link = table("Link", { fields: [{ name: "post_id", foreign: true }] });
    expect(found(link, using("Link", { kind: "write", fields: ["post_id"] }))).toEqual([]);
  });

  it.each([
    ["a whole row is read", using("Post", ALL)],
    ["a filter uses it", using("Post", { selector: ["title"] })],
    ["unknown fields are written", using("Post", { kind: "write", ...ALL })],
    ["a statement that was not parsed names it", using(null, { possibleFields: ["title"] })],
  ])("is silent when %s", (_, other) => {
    expect(found(post, code("ids", [access("Post", { fields: ["id"] })]), other)).toEqual([]);
  });
});

describe("deployed names", () => {
  const keyed = (name: string, physicalTable: string) =>
    table(name, { fieldSet: "partial", physicalTable, identifies: { kind: "keyFields", fields: ["pk"] } });

  it("follows a variable to its table, and checks the selector against the key", () => {
    const fn = runtime("Fn", { envVars: ["T"], envVarTargets: { T: { kind: "ref", logicalId: "Jobs" } } });
    const selecting = (name: string) => [
      fn,
      keyed("Jobs", "jobs"),
      handler("Fn", [access("{T}", { selector: [name] })], ["T"]),
    ];
    expect(found(...selecting("owner"))).toEqual(["error boundarySelectorMismatch owner"]);
    expect(found(...selecting("pk"))).toEqual([]);
    expect(JSON.stringify(resolveDeployedNames(selecting("pk")))).not.toContain("{T}");
  });

  it("prefers more fixed text, and reports a tie", () => {
    const query = using("prod-jobs", { selector: ["pk"] });
    expect(found(keyed("A", "{stage}-jobs"), keyed("B", "prod-{name}"), query)).toEqual(["warning ambiguousProvider"]);
    const { pairs } = checkAll([keyed("A", "{stage}-jobs"), keyed("B", "p{name}"), query]);
    expect(pairs.map(({ key }) => key)).toEqual(["postgresql:A"]);
  });

  it("prefers the manifest beside the code", () => {
    const inFolder = (name: string, folder: string) => {
      const summary = keyed(name, "{stage}-jobs");
      return { ...summary, location: { ...summary.location, file: `serverless:${folder}/serverless.yml` } };
    };
    const query = code("use", [access("prod-jobs", { selector: ["pk"] }, "billing/jobs.ts")]);
    const { pairs } = checkAll([inFolder("A", "mail"), inFolder("B", "billing"), query]);
    expect(pairs.map(({ key }) => key)).toEqual(["postgresql:B"]);
  });
});

describe("a table that is declared twice", () => {
  const common = [{ name: "id" }, { name: "a" }, { name: "b" }];
  const dump = table("t", { dump: true, fields: [...common, { name: "n", type: "integer", nullable: false }] });
  const copy = (...fields: NonNullable<Contract["fields"]>) => table("t", { fields }, { recognition: "models" });

  it("compares the copy with the dump", () => {
    expect(found(dump, copy(...common, { name: "n", type: "String" }))).toEqual(["error boundaryShapeMismatch n"]);
    expect(found(dump, copy(...common))).toEqual(["error boundaryFieldUnknown n"]);
  });

  it("accepts another spelling of a type, and another table of the same name", () => {
    expect(found(dump, copy(...common, { name: "n", type: "BigInt" }))).toEqual([]);
    expect(found(dump, copy({ name: "id" }, { name: "x" }, { name: "y" }))).toEqual([]);
  });
});

it.each([
  ["another tool's model", {}, 0],
  ["a dump", { dump: true }, 1],
])(
  "a query through models whose schema was not read is compared with %s only if that is the table",
  (_, more, count) => {
    const theirs = table("Note", { fields: [{ name: "id" }], ...more }, { recognition: "other" });
    const { findings } = checkAll([theirs, using("Note", { fields: ["id", "title"] })]);
    expect(findings.filter(({ kind }) => kind === "boundaryFieldUnknown")).toHaveLength(count);
  },
);

it.each([
  ["debug-posts.js", "info"],
  ["apps/api/test-db.mjs", "info"],
  ["scripts/seed.ts", "error"],
  ["routes/test-results.ts", "error"],
])("gives an undeclared field in %s the severity %s", (file, severity) => {
  const script = code("run", [access("Post", { fields: ["*", "lost"] }, file)]);
  const { findings } = checkAll([post, script]);
  expect(findings.filter(({ kind }) => kind === "boundaryFieldUnknown")).toMatchObject([{ severity }]);
});
