// A body is often read far from the request: by the callers of an API function, or by a component that keeps it as state.
import { checkAll, compareRuns } from "@suss/checker";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import reactMemo from "@suss/pack-react-memo";
import tanstackQuery from "@suss/pack-tanstack-query";
import zod from "@suss/pack-zod";
import { readFixture } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { app } from "./support/read-app.js";

const SERVER = app(`
  app.get("/users", (req, res) => res.json({ users: [{ id: 1, name: req.query.name, team: { id: 2 } }], total: 1 }));
  app.get("/me", (req, res) =>
    req.user ? res.json({ ok: true, id: 1, name: req.user.name, kind: "person" }) : res.status(401).json({ reason: "x" }));
  app.get("/stats", (req, res) => res.json({ count: 1 }));`);

const API = `
  import axios from "axios";
  export const users = { list: () => axios.get("/users").then((response) => response.data.users) };
  export async function getMe() { return (await axios.get("/me")).data; }
  export async function getStats() { return { stats: (await axios.get("/stats")).data, at: Date.now() }; }`;

const IMPORTS = `import { useEffect, useState } from "react"; import { useQuery } from "@tanstack/react-query";
import { getMe, getStats, users } from "./api";`;

async function misreads(files: Record<string, string>) {
  const packs = [express, fetch, axios, reactMemo, tanstackQuery, zod];
  const summaries = await readFixture({ packs, files: { "server.ts": SERVER, "api.ts": API, ...files } });
  return checkAll(summaries).findings.filter(({ kind }) => kind === "misreadProviderResponse");
}

const fields = async (files: Record<string, string>) => (await misreads(files)).map(({ consumer }) => consumer.field);
const inCaller = (code: string) => fields({ "page.tsx": `${IMPORTS} export async function show(page) { ${code} }` });
const inComponent = (code: string, others = {}) =>
  fields({ "page.tsx": `${IMPORTS} export function Page(props) { ${code} }`, ...others });

describe("the callers of a function that returns a body", () => {
  test.each([
    ["page.show((await getMe()).email);", "email"],
    ["const { name, email } = await getMe(); page.show(name, email);", "email"],
    ["getMe().then((me) => page.show(me.address.city));", "address"],
    ["page.show((await getStats()).stats.sum);", "sum"],
    ["for (const user of await users.list()) page.show(user.team.title);", "users[].team.title"],
    ["page.show((await users.list())[0].email);", "users[].email"],
    ["page.show((await users.list()).find((user) => user.id === 1).email);", "users[].email"],
    ["page.show((await users.list()).filter((user) => user.id).slice(1).map((user) => user.email));", "users[].email"],
    ["page.show((await users.list()).sort((a, b) => a.rank - b.rank));", "users[].rank"],
    ["page.show([...(await users.list())].map((user) => user.email));", "users[].email"],
    ["const me = await getMe(); if (me.ok) page.show(me.email);", "email"],
    ['const me = await getMe(); if (me.kind === "person") page.show(me.email);', "email"],
  ])("%s misreads %s", async (code, field) => {
    expect(await inCaller(code)).toEqual([field]);
  });

  test.each([
    "page.show((await getMe()).name, (await getStats()).at, (await users.list()).length);",
    'page.show((await getMe()).email ?? "none");',
    "page.show((await users.list()).filter((user) => user.isHidden));",
    "page.show([await users.list(), page.others].flat().map((user) => user.name));",
    "const me = await getMe(); if (me.email) page.show(me.email);",
    "const me = await getMe(); page.show(page.id === me.userId || page.id === me.id);",
    "const me = await getMe(); if (me.isAdmin) page.show(me.rights);",
    "const me = await getMe(); if (!me.ok) page.show(me.message);",
    'const me = await getMe(); if (me.kind === "company") page.show(me.taxNumber);',
    'const me = await getMe(); if ("taxNumber" in me) page.show(me.seat);',
    "const me = await getMe(); me.label = page.label; page.show(me.label);",
    "const all = await users.list(); page.show(Array.isArray(all) ? all : all.items);",
    "const { stats } = await getStats(); const own = stats.data ?? stats; page.show(own.sum);",
  ])("%s is no misread", async (code) => {
    expect(await inCaller(code)).toEqual([]);
  });

  test("the finding belongs to the call, and points at the read", async () => {
    const page = `import { getMe } from "./index";\nexport async function show(page) {\n  const me = await getMe();\n  const {\n    email,\n  } = me;\n  page.show(email);\n}`;
    const [found] = await misreads({ "index.ts": 'export * from "./api";', "page.ts": page });
    expect(found).toMatchObject({
      severity: "error",
      description: 'Consumer reads "email" but the provider\'s 200 body has no such field',
      consumer: { summary: "api.ts::getMe", location: { file: "api.ts" }, readAt: { file: "page.ts", line: 5 } },
    });
  });

  test.each([
    ["a field of its own fallback", 'try { return (await axios.get("/me")).data; } catch { return { email: "" }; }'],
    ["a field that it adds", 'const { data } = await axios.get("/me"); return { ...data, email: "" };'],
    ["one of two bodies", 'return (await axios.get(full ? "/me" : "/stats")).data;'],
    ["one of two parts", 'const { data } = await axios.get("/me"); return data.user || data.owner;'],
  ])("%s is no misread", async (_, code) => {
    const load = `import axios from "axios"; export async function load(full) { ${code} }`;
    const page = 'import { load } from "./load"; export const show = async (page) => page.show((await load()).email);';
    expect(await fields({ "load.ts": load, "page.ts": page })).toEqual([]);
  });

  test.each([1, 8])("a field that a helper %i calls away allows for is no misread", async (depth) => {
    const steps = Array.from({ length: depth }, (_, at) => `const step${at + 1} = (text) => step${at}(text);`);
    const page = `${IMPORTS} const step0 = (text) => text ?? "none"; ${steps.join(" ")}
      export async function show(page) { page.show(step${depth}((await getMe()).email)); }`;
    expect(await fields({ "page.ts": page })).toEqual([]);
  });

  test.each([
    ["/me", "(await load()).name", []],
    ["/me", "(await load()).email", ["email"]],
    ["/users", "(await load()).total", []],
    ["/users", "(await load())[0].name", []],
    ["/users", "(await load()).sum", ["users.sum"]],
  ])("where an envelope is opened if %s has one, %s misreads %j", async (path, read, expected) => {
    const load = `import axios from "axios";
      export async function load() { const { data } = await axios.get("${path}"); return data.users ?? data; }`;
    const page = `import { load } from "./load"; export const show = async (page) => page.show(${read});`;
    expect(await fields({ "load.ts": load, "page.ts": page })).toEqual(expected);
  });

  test.each(["getMe", "() => getMe()"])("a record may give it another name: %s", async (value) => {
    const client = `import { getMe } from "./api"; export const client = { session: { current: ${value} } };`;
    const page = `import { client } from "./client";
      export const show = async (page) => page.show((await client.session.current()).email);`;
    expect(await fields({ "client.ts": client, "page.ts": page })).toEqual(["email"]);
  });

  test("a request that is tried again has one body", async () => {
    const load = `async function send(url) {
        let response = await fetch(url);
        if (response.status === 401) response = await fetch(url, { headers: renewed() });
        if (!response.ok) throw new Error("failed");
        return response.json();
      }
      export const load = () => send("/me");`;
    const page = 'import { load } from "./load"; export const show = async (page) => page.show((await load()).email);';
    expect(await fields({ "load.ts": load, "page.ts": page })).toEqual(["email"]);
  });

  test("a field of a failure that the function passes on is no misread", async () => {
    const load = 'export const load = async () => (await fetch("/me")).json();';
    const page = `import { load } from "./load";
      export async function show(page) { const me = await load(); page.show(me.reason, me.email); }`;
    expect(await fields({ "load.ts": load, "page.ts": page })).toEqual(["email"]);
  });
});

describe("a component", () => {
  const LOADS_ME = "const [me, setMe] = useState(null); useEffect(() => { getMe().then(setMe); }, []);";

  test("reads the body that it keeps as state", async () => {
    expect(await inComponent(`${LOADS_ME} return me && <p>{me.name} {me.email}</p>;`)).toEqual(["email"]);
  });

  test("may keep a field that it has a default for", async () => {
    const code = `const [note, setNote] = useState({});
      useEffect(() => { fetch("/stats").then((r) => r.json()).then((body) => setNote({ text: body.error || "" })); }, []);
      return <p>{note.text}</p>;`;
    expect(await inComponent(code)).toEqual([]);
  });

  test("keeps the bodies of its own requests apart", async () => {
    const code = `const [me, setMe] = useState({}); const [stats, setStats] = useState({ sum: 0 });
      useEffect(() => { (async () => {
        const [a, b] = await Promise.all([fetch("/me"), fetch("/stats")]);
        setMe(await a.json()); setStats(await b.json());
      })(); }, []);
      return <p>{me.name} {stats.count} {stats.sum}</p>;`;
    expect(await inComponent(code)).toEqual(["sum"]);
  });

  test.each([
    ["another body", "const load = async () => setMe((await getStats()).stats);"],
    ["a field of its own", 'const edit = () => setMe((old) => ({ ...old, email: "" }));'],
  ])("may put %s in the same state", async (_, code) => {
    expect(await inComponent(`${LOADS_ME} ${code} return <p>{me?.email}</p>;`)).toEqual([]);
  });

  test.each([
    ["<Card user={me} />", ["email"]],
    ["<Card user={me} hasPhone />", ["email", "phone"]],
  ])("hands it to %s", async (markup, expected) => {
    const card = `export const Card = ({ user, hasPhone = false }) =>
      <p onClick={() => edit()}>{user.email} {hasPhone && user.phone}</p>;`;
    const page = `${IMPORTS} import { Card } from "./card"; export function Page() { ${LOADS_ME} return ${markup}; }`;
    expect(await fields({ "card.tsx": card, "page.tsx": page })).toEqual(expected);
  });

  test.each([
    ['useQuery({ queryKey: ["me"], queryFn: getMe })', "email"],
    ['useQuery(["me"], () => getMe())', "email"],
    ['useQuery({ queryKey: ["me"], queryFn: () => fetch("/stats").then((response) => response.json()) })', "email"],
    ['useQuery({ queryKey: ["me"], queryFn: users.list, select: (all) => all[0].team })', "users[].team.email"],
  ])("reads the data of %s", async (query, field) => {
    expect(await inComponent(`const { data } = ${query}; return <p>{data?.email}</p>;`)).toEqual([field]);
  });

  test.each([
    'const { data } = useQuery({ queryKey: ["me"], queryFn: getMe }); return { me: data };',
    `${LOADS_ME} return { me };`,
  ])("gets it from a hook: %s", async (code) => {
    const page = 'import { useMe } from "./hook"; export const Page = () => <p>{useMe().me?.email}</p>;';
    const hook = `${IMPORTS} export function useMe() { ${code} }`;
    expect(await fields({ "hook.ts": hook, "page.tsx": page })).toEqual(["email"]);
  });
});

test.each([
  ["return Stats.parse(body);", ["sum"]],
  ['const result = Stats.safeParse(body); if (!result.success) throw new Error("bad"); return result.data;', ["sum"]],
  ["const result = Stats.safeParse(body); return result.success ? result.data : null;", []],
])("a schema is relied on where a misfit is an error: %s", async (code, expected) => {
  const load = `import { z } from "zod";
    const Stats = z.object({ count: z.number(), sum: z.number(), note: z.string().optional(), rate: z.number().default(1) });
    export async function load() { const body = await (await fetch("/stats")).json().catch(() => null); ${code} }`;
  expect(await fields({ "load.ts": load })).toEqual(expected);
});

test("the schema of a failure says nothing of a success", async () => {
  const load = `import { z } from "zod";
    export async function load() {
      const response = await fetch("/me");
      const body = await response.json();
      if (!response.ok) throw new Error(z.object({ reason: z.string() }).parse(body).reason);
      return body;
    }`;
  expect(await fields({ "load.ts": load })).toEqual([]);
});

test.each([
  ["name", "breaking"],
  ["id", "risky"],
])("removing a field is judged by what callers read: one that reads %s makes it %s", async (field, verdict) => {
  const page = `${IMPORTS} export const show = async (page) => page.show((await getMe()).${field});`;
  const run = async (server: string) => {
    const files = { "server.ts": server, "api.ts": API, "page.ts": page };
    const summaries = await readFixture({ packs: [express, axios], files });
    return { summaries, ...checkAll(summaries) };
  };
  const { changes } = compareRuns(await run(SERVER), await run(SERVER.replace("name: req.user.name, ", "")));
  expect(changes.map((change) => change.impact)).toEqual([verdict]);
});

test("what is read of an error that stands in a body's place is not asked of the body", async () => {
  const result = `import axios from "axios";
    class Problem { get Message() { return "failed" } }
    class Result { constructor(public ok: boolean, public value: unknown) {} }
    export async function load() {
      try { return new Result(true, (await axios.get("/stats")).data) } catch { return new Result(false, new Problem()) }
    }`;
  const page = `import { load } from "./result";
    export async function show(page) {
      const { ok, value } = await load();
      if (ok) page.show(value.total); else page.warn(value.Message);
    }`;
  expect(await fields({ "result.ts": result, "page.ts": page })).toEqual(["total"]);
});

test("a table's column need not be a field of its rows", async () => {
  const page = (cell) => `${IMPORTS}
    const columns = [{ key: "name" }, { key: "actions" }];
    export async function rows() { return (await users.list()).map((row) => columns.map((column) => show(${cell}))); }`;
  expect(await misreads({ "page.tsx": page("row[column.key]") })).toEqual([]);
  expect(await misreads({ "page.tsx": page("row.actions") })).toHaveLength(1);
});
