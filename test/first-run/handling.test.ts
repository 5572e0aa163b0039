// Ways of noticing a failure that leave no test of the status in a caller's summary.
import { callsOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, findings, read } from "../support/read-app.js";

const SERVER = app(`
  const refuse = (res) => res.status(409).json({ error: "busy" });
  app.post("/note", (req, res) => (req.user ? res.json({ success: true, tags: [], table: {} }) : refuse(res)));
  app.post("/notes", (req, res) => (req.user ? res.json([{ id: 1 }]) : refuse(res)));`);

const warnings = (path: string, use: string, recover?: string) => {
  const body = `const data = await (await fetch("${path}", { method: "POST" })).json(); ${use}`;
  const whole = recover === undefined ? body : `try { ${body} } catch { ${recover} }`;
  return findings({ "app.ts": SERVER, "web.ts": `export async function save(page) { ${whole} }` });
};

test.each([
  'if (data.success) page.text = "saved"; else page.text = "failed";',
  "if (data.tags) page.tags = data.tags; else page.failed = true;",
  "setSaved(data.success);",
  "if (!isNote(data)) return; page.show(data);",
])("%s notices a failure", async (use) => {
  expect(await warnings("/note", use)).toEqual([]);
});

test("an assignment for a success alone does not", async () => {
  expect(await warnings("/note", 'if (data.tags) page.text = "saved";')).toHaveLength(1);
});

test.each([
  ["/notes", "data.forEach((note) => page.add(note));"],
  ["/notes", "for (const note of data) page.add(note);"],
  ["/notes", "page.show(data.slice(0, 3));"],
  ["/note", "page.show(Object.entries(data.table));"],
  ["/note", "page.show(data.tags.length);"],
  ["/note", 'page.show(data.tags.join(","));'],
])("for %s, %s throws into a catch, and is unhandled without one", async (path, use) => {
  expect(await warnings(path, use, 'alert("failed");')).toEqual([]);
  expect(await warnings(path, use)).toHaveLength(1);
});

test.each(["page.show(data.tags?.length, data.table);", "if (data.success) page.show(data.tags.length);"])(
  "%s throws nothing into a catch",
  async (use) => {
    expect(await warnings("/note", use, 'alert("failed");')).toHaveLength(1);
  },
);

test.each([
  ['setResult({ error: "offline" });', 0],
  ['setOther({ error: "offline" });', 1],
  ["setResult(null);", 1],
])("a body goes to setResult, and the catch has %s: %i warnings", async (recover, count) => {
  expect(await warnings("/note", "setResult(data);", recover)).toHaveLength(count);
});

test("a response that is taken out of a list by position is not judged", async () => {
  const web = `const send = async () => ({ response: await fetch("/note", { method: "POST" }) });
    export async function saveAll(notes) {
      const results = await Promise.all(notes.map(() => send()));
      show(notes.map((note, at) => results[at].response.ok));
    }`;
  expect(await findings({ "app.ts": SERVER, "web.ts": web })).toEqual([]);
});

test.each([
  ["if (data.restart) page.show(data.notice);", 0],
  ["if (data.success) page.show(data.notice);", 1],
])("a missing field in %s is misread %i times", async (use, count) => {
  const web = `import axios from "axios";
    export async function save(page) { const { data } = await axios.post("/note"); ${use} }`;
  expect(await findings({ "app.ts": SERVER, "web.ts": web })).toHaveLength(count);
});

test("a caller that leaves the response to a helper is not warned because the helper reads its own status's body", async () => {
  const server = app(`app.post("/note", (req, res) =>
    req.user ? res.json({}) : res.status(req.query.a ? 404 : 429).json({ error: "no" }));`);
  const api = `export async function send(path) {
    const response = await fetch(path, { method: "POST" });
    if (response.status === 404) report((await response.clone().json()).error);
    return response;
  }`;
  const web =
    'import { send } from "./api"; export async function save() { await send("/note?a=" + id()); refresh(); }';
  expect(await findings({ "app.ts": server, "api.ts": api, "web.ts": web })).toEqual([]);
});

test("the fields that a function's callers test are added to those that its receivers test", async () => {
  const summaries = await read({
    "api.ts": `export async function save() {
      try {
        const data = await (await fetch("/note", { method: "POST" })).json();
        setResult(data);
        return data;
      } catch { setResult({ error: "offline" }); }
    }`,
    "page.ts": 'import { save } from "./api"; export async function click() { if ((await save()).success) close(); }',
  });
  expect(summaries.find(({ kind }) => kind === "client").metadata.http.testedByCallers).toEqual(["error", "success"]);
});

test.each(["page.deferred.resolve(data);", "if (page.schema.safeParse(data).success) page.show(data.tags);"])(
  "%s leaves the verdict to code that was not read",
  async (use) => {
    expect(await warnings("/note", use)).toEqual([]);
  },
);

test("an index that starts as null is no field", async () => {
  const web = `export async function load(page) { let at = null;
    const note = await (await fetch("/note")).json(); page.show(note[at]); }`;
  const server = app('app.get("/note", (req, res) => res.json({ a: 1 }))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a reload inside a wrapper is no request of the wrapper's callers", async () => {
  const web = `export function panel(page) {
      const reload = async () => { const res = await fetch("/notes/1"); if (res.ok) page.show(await res.json()); else page.fail(); };
      const change = async (url) => { const res = await fetch(url, { method: "POST" }); if (res.ok) await reload(); };
      const star = () => change("/notes/1");
      return { star };
    }`;
  const calls = (await read({ "web.ts": web })).filter(({ kind }) => kind === "client");
  expect(calls.map((call) => `${call.identity.name} ${callsOf([call])}`).sort()).toEqual([
    "reload GET /notes/1",
    "star POST /notes/1",
  ]);
});

test("a function that asks for one status has handled the others", async () => {
  const web = `export const isBusy = () => fetch("/note", { method: "POST" }).then((res) => res.status === 409);`;
  const server = app('app.post("/note", (req, res) => res.sendStatus(req.user ? (req.body ? 200 : 409) : 403))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test.each([
  ["sort(error, res);", 0],
  ['if (error.code === "P2002") res.status(409).json([]); else res.json([]);', 1],
])("a status that %s gives for any failure", async (recovery, count) => {
  const server =
    app(`import db from "some-store"; const sort = (error, res) => (error.code === "P2002" ? res.status(409).json([]) : res.json([]));
    app.get("/notes", async (req, res) => { try { res.json(await db.notes.all()); } catch (error) { ${recovery} } });`);
  const web = `export async function list(page) { page.show(await (await fetch("/notes")).json()); }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test.each([
  ["/api/graphql", 0],
  ["/api/graphs", 1],
  ["/api/files/${endpoint}", 0],
])("a call to %s that no route serves", async (path, count) => {
  const web = `export const list = () => fetch("/api/notes"); export const ask = (endpoint) => fetch(\`${path}\`, { method: "POST" });`;
  const server = app('app.get("/api/notes", (req, res) => res.json([]))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

const RETRYING = `async function send(url, init) {
  const res = await fetch(url, init);
  if (res.status === 401) { const again = await fetch(url, init); if (!again.ok) throw new Error("no"); return again.json(); }
  if (!res.ok) throw Object.assign(new Error("failed"), { status: res.status });
  return res.json();
}`;
const NOTE = app(`app.use((req, res, next) => (req.user ? next() : res.sendStatus(401)));
  app.get("/note", (req, res) => res.json({ text: "" }));
  app.put("/note", (req, res) => (req.user.isNew ? res.json({}) : res.sendStatus(409)));`);

test("a call that is tried again gives its finding once", async () => {
  const web = `${RETRYING} export const title = async () => (await send("/note")).title.trim();`;
  expect(await findings({ "app.ts": NOTE, "web.ts": web })).toHaveLength(1);
});

test("a catch around two calls may name a status of either", async () => {
  const web = `${RETRYING} export async function save(page) {
    try { await send("/note", { method: "PUT" }); page.show(await send("/note")); }
    catch (error) { if (error.status === 409) page.retry(); else page.fail(); } }`;
  expect(await findings({ "app.ts": NOTE, "web.ts": web })).toEqual([]);
});

test.each([
  ['Number(req.headers["content-length"]) > 1000', 0],
  ["req.user.isOverQuota", 1],
])("a 413 that middleware sends when %s", async (refuses, count) => {
  const server = app(`app.use((req, res, next) => (${refuses} ? res.status(413).json({}) : next()));
    app.post("/note", (req, res) => res.json({}));`);
  const web = `export async function save(page) { page.show(await (await fetch("/note", { method: "POST" })).json()); }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test.each(["res.sendStatus(404)", 'res.status(404).send("gone")'])("%s hides no missing field", async (refusal) => {
  const server = app(`app.get("/note", (req, res) => (req.user ? res.json({ text: "" }) : ${refusal}))`);
  const web = `import axios from "axios"; export const title = async () => (await axios.get("/note")).data.title.trim();`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([
    `Consumer reads "title" but the provider's 200 body has no such field`,
  ]);
});

test("a body that a wrapper parses from its text is compared", async () => {
  const web = `async function get(url) {
      const res = await fetch(url); const text = await res.text();
      if (!res.ok) throw new Error(text); return text ? JSON.parse(text) : null;
    }
    export async function show(page) { const note = await get("/note"); page.show(note.title, note.text); }`;
  const server = app('app.get("/note", (req, res) => res.json({ text: 1 }))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([
    `Consumer reads "title" but the provider's 200 body has no such field`,
  ]);
});

test.each([
  ["GET", 0],
  ["POST", 1],
])("a %s that only acts on a flag of success, and lets a lost connection pass", async (method, count) => {
  const answer =
    "(req.user ? res.json({ success: true, hint: req.user.hint }) : res.status(403).json({ success: false }))";
  const web = `export async function hint(page) { try {
      const data = await (await fetch("/hint", { method: "${method}" })).json();
      if (data.success && data.hint) page.show(data.hint);
    } catch (error) { console.warn(error); } }`;
  const server = app(`app.${method.toLowerCase()}("/hint", (req, res) => ${answer})`);
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test("a field that a failure sets to null is there to be tested", async () => {
  const server = app(`app.get("/me", (req, res) =>
    req.user ? res.json({ user: { id: req.user.id } }) : res.status(401).json({ user: null }));`);
  const web = `export async function greet(page) {
    const data = await (await fetch("/me")).json(); if (data?.user) page.id = data.user.id; }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("what is read of a failed retry is not read of the first response", async () => {
  const web = `let cached, asking;
    async function token(isForced) {
      if (!isForced && cached) return cached;
      if (!isForced && asking) return asking;
      asking = fetch("https://auth.test/token").then(async (response) => {
        if (!response.ok) throw new Error("no token");
        const body = await response.json();
        if (!body.token) throw new Error("empty token");
        return (cached = body.token);
      }).finally(() => { asking = null; });
      return asking;
    }
    async function complaint(response) {
      let hint; try { hint = (await response.json()).hint; } catch {}
      return hint;
    }
    async function send(url) {
      const headers = new Headers({ token: await token(false) });
      const attempt = async () => fetch(url, { method: "POST", headers });
      let response = await attempt();
      if (response.status === 404 && headers.has("tenant")) response = await attempt();
      if (!response.ok && (response.status === 409 || response.status === 403)) {
        try { headers.set("token", await token(true)); response = await attempt(); } catch {}
      }
      if (!response.ok) throw new Error(await complaint(response));
      return response.json();
    }
    export async function save() { await send("/note"); }`;
  const found = await findings({ "app.ts": SERVER, "web.ts": web });
  expect(found.filter((each) => each.includes("200 body"))).toEqual([]);
});

test.each([
  ['"preview" in data', 0],
  ['"total" in data', 1],
])("a field that is read only where %s is misread in %i bodies", async (gate, count) => {
  const server = app(`app.post("/import", (req, res) =>
    req.query.dry ? res.json({ preview: true, total: 1, rows: [] }) : res.status(201).json({ total: 1 }));`);
  const web = `export async function send(page) { try {
    const data = await (await fetch("/import", { method: "POST" })).json();
    if (!(${gate})) throw new Error("failed");
    page.show(data.rows); } catch { page.show(); } }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test("what a catch reads is not asked of a success, when the client is one of two", async () => {
  const throws = [401, 403, 404, 409, 422].map((status) => `if (status === ${status}) throw new Error("${status}");`);
  const web = `import axios from "axios";
    const api = window.desktop || window.bridge?.isDesktop ? axios.create({ baseURL: "http://none" }) : axios.create();
    function explain(error) {
      const status = error.response?.status;
      const code = error.response?.data?.code;
      ${throws.join(" else ")} else if (status && status >= 500) throw new Error("down");
      else if (status === 0) throw new Error("offline");
      else throw new Error(code);
    }
    export async function save() {
      try { return (await api.post("/note")).data; } catch (error) { explain(error); }
    }`;
  const found = await findings({ "app.ts": SERVER, "web.ts": web });
  expect(found.filter((each) => each.includes("reads"))).toEqual([
    `Consumer reads "code" but the provider's 409 body has no such field`,
  ]);
});

test("no branch is dead when the route passes on the status of a library's error", async () => {
  const route = (status: string) =>
    app(`app.get("/plans", async (req, res) => {
      try { res.json(await require("billing").plans()); } catch (error) { res.status(${status}).end(); }
    });`);
  const web = `export async function load() {
    const response = await fetch("/plans");
    if (response.status === 404) return [];
    if (!response.ok) throw new Error("failed");
  }`;
  expect(await findings({ "app.ts": route("error.status ?? 500"), "web.ts": web })).toEqual([]);
  expect(await findings({ "app.ts": route("500"), "web.ts": web })).toHaveLength(1);
});

test("a helper elsewhere that words many failures has no dead branch", async () => {
  const tests = [401, 403, 404, 409].map((status) => `if (error.response?.status === ${status}) return "${status}";`);
  const helper = `export function explain(error) { ${tests.join(" ")} }`;
  const save = `import axios from "axios";
    export async function save() { try { await axios.post("/note"); } catch (error) { alert(explain(error)); } }`;
  const apart = { "errors.ts": helper, "web.ts": `import { explain } from "./errors"; ${save}` };
  expect(await findings({ "app.ts": SERVER, ...apart })).toEqual([]);
  expect(await findings({ "app.ts": SERVER, "web.ts": save + helper })).toHaveLength(3);
});

test.each([
  ["page.result.value = data;", "page.result.value?.error", 0],
  ["page.setState({ result: data });", "page.state.result.success", 0],
  ["page.result = data;", "page.other.error", 1],
  ["page.result = data;", "page.result.tags", 1],
])("a body that is kept by %s, in a file that shows %s, gets %i warnings", async (keep, shown, count) => {
  const web = `export async function save(page) { const data = await (await fetch("/note", { method: "POST" })).json(); ${keep} }
    export const render = (page) => ${shown};`;
  expect(await findings({ "app.ts": SERVER, "web.ts": web })).toHaveLength(count);
});

test("a status that is loosely compared with its text is that status", async () => {
  const server = app(`app.get("/a", (req, res) => (req.query.a ? res.json({ id: 1 }) : res.sendStatus(404)));`);
  const web = (status: string) => `export async function load(a) { const res = await fetch("/a?a=" + a);
    if (res.status == "${status}") return null; return (await res.json()).id; }`;
  expect(await findings({ "app.ts": server, "web.ts": web("404") })).toEqual([]);
  expect(await findings({ "app.ts": server, "web.ts": web("410") })).toContain(
    "Consumer handles status 410 but the provider never produces it",
  );
});
