// Habits of real applications that must not give a false finding.
import { checkAll } from "@suss/checker";
import fastapi from "@suss/pack-fastapi";
import requests from "@suss/pack-requests";
import { readFixture } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { app, findings, read } from "../support/read-app.js";

describe("findings", () => {
  const server = app(`
    app.get("/open", (req, res) => res.json({ id: 1 }));
    app.get("/shut", (req, res) => (req.user ? res.json({ id: 1 }) : res.sendStatus(401)));`);

  test("leave a shared helper the statuses that any of its callers can get", async () => {
    const web = `import axios from "axios";
      function report({ response }) { if (response.status === 401) signIn(); if (response.status === 410) forget(); }
      export const open = () => axios.get("/open").then(() => show()).catch((error) => report(error));
      export const shut = () => axios.get("/shut").then(() => show()).catch((error) => report(error));`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual(
      Array(2).fill("Consumer handles status 410 but the provider never produces it"),
    );
  });

  test("leave a catch the statuses that any call in its try can get", async () => {
    const web = `import axios from "axios"; export async function load() {
      try { await axios.get("/shut"); await axios.get("/open"); } catch (error) { if (error.response.status === 401) signIn(); } }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("take a nested query parameter for its top name", async () => {
    const search = app(`app.get("/a", (req, res) => (req.query.filter ? res.json({}) : res.sendStatus(400)));`);
    const web = `import axios from "axios"; export const load = () => axios.get("/a?filter[name]=b");`;
    expect(await findings({ "app.ts": search, "web.ts": web })).toEqual([]);
  });

  test("do not take a proxy route for a rival of the server that it calls", async () => {
    const files = {
      "server.ts": app(`app.get("/api/a", (req, res) => res.json({}));`),
      "app/api/a/route.ts": `export async function GET() { return fetch("http://localhost:4000/api/a"); }`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not blame whoever dispatches a thunk that returns its response", async () => {
    const thunk = `export const get = () => async (dispatch) => {
      const res = await fetch("/shut"); dispatch(res.status === 200 ? "done" : "failed"); return res; }`;
    const web = `import { get } from "./thunk"; export function load(dispatch) { dispatch(get()).then(() => show()); }`;
    expect(await findings({ "app.ts": server, "thunk.ts": thunk, "web.ts": web })).toEqual([]);
  });

  test("take a test of `error` for handling, although the route also sends an error with a 200", async () => {
    const user = app(`app.get("/user", (req, res) => {
      if (!req.user) return res.status(401).json({ error: "not signed in" });
      res.json(req.query.old ? { error: "token expired" } : { id: 1 }); });`);
    const web = (body) => `export async function load() { const user = await (await fetch("/user")).json(); ${body} }`;
    const asks = web(`if (user.error) note({ text: user.error }); else note({ text: "saved" });`);
    expect(await findings({ "app.ts": user, "web.ts": asks })).toEqual([]);
    expect(await findings({ "app.ts": user, "web.ts": web(`note({ text: user.id });`) })).toContain(
      "Provider produces status 401 but no consumer branch handles it",
    );
  });

  test("allow a read behind lodash's has", async () => {
    const web = `import axios from "axios"; import { has } from "lodash";
      export async function load() { const { data } = await axios.get("/open"); if (has(data, "error")) show(data.error.text); }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("allow a read that a field of the body selects", async () => {
    const jobs = app(`app.get("/job", (req, res) =>
      db.done() ? res.status(201).json({ state: db.state(), rows: [] }) : res.json({ state: db.state(), ticket: 1 }));`);
    const web = `import axios from "axios";
      export async function load() { const { data } = await axios.get("/job"); if (data.state === "done") return data.rows; }`;
    expect(await findings({ "app.ts": jobs, "web.ts": web })).toEqual([]);
  });

  test("judge a call by its own method's outcomes", async () => {
    const files = {
      "pages/api/[id].ts": `export default (req, res) => {
        if (req.method === "GET") return res.json({ id: 1 });
        if (req.method === "PUT") res.status(req.query.id ? 200 : 400).json({});
      }`,
      "web.ts": `export const load = async () => (await (await fetch("/api/1")).json()).id;`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not ask for a path's variable in the query", async () => {
    const files = {
      "pages/api/[id].ts": `export default (req, res) => {
        if (!req.query.id) return res.status(400).end();
        if (!req.query.page) return res.status(400).end();
        res.json({});
      }`,
      "web.ts": `import axios from "axios"; export const load = () => axios.get("/api/1");`,
    };
    expect(await findings(files)).toEqual([expect.stringContaining('"page"')]);
  });

  test.each([
    [
      "a field behind hasOwnProperty",
      `const data = await (await fetch("/open")).json(); if (Object.prototype.hasOwnProperty.call(data, "x")) show(data.x);`,
    ],
    ["a store's selector", `const save = useStore((state) => state.save); save(await (await fetch("/open")).json());`],
    [
      "a status that is returned beside the body",
      `const res = await fetch("/shut"); return res.status === 200 ? [res.status, await res.json()] : [res.status, ""];`,
    ],
    [
      "a loop that counts failures, over items that are partly known",
      `let failed = 0; for (const id of [1, ...ids]) { const response = await fetch("/shut"); if (response.status !== 200) failed++; } if (failed) warn(); else cheer();`,
    ],
    [
      "one branch for a failure and for an empty body",
      `const response = await fetch("/shut"); const body = response.ok ? await response.json() : undefined; if (body) show(body); else warn();`,
    ],
    ["a loop that tries again", `while (Date.now() < end) { if ((await fetch("/shut")).ok) return; await sleep(); }`],
    [
      "a field that is only kept out of a rest",
      `const { token, ...user } = (await (await fetch("/open")).json()) || {}; show(user);`,
    ],
    [
      "a test through one of two senders",
      `const response = await (window.own || fetch)("/shut"); if (!response.ok) throw new Error();`,
    ],
  ])("have nothing against %s", async (_, body) => {
    const web = `export async function load(end) { ${body} }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("do not demand a refusal that middleware may keep for other paths", async () => {
    const guarded = app(`app.use((req, res, next) => (req.url.includes("/posts") ? res.sendStatus(429) : next()));
      app.get("/a", (req, res) => res.json({}));`);
    const web = `export const load = async () => (await fetch("/a")).json();`;
    expect(await findings({ "app.ts": guarded, "web.ts": web })).toEqual([]);
  });

  test("take no GET from options that a hook may replace", async () => {
    const web = `const send = (url, options) => fetch(url, { ...(rewrite(options) || options) });
      export const add = () => send("/a", { method: "POST" });`;
    const notes = app(`app.post("/a", (req, res) => res.json({}));`);
    expect(await findings({ "app.ts": notes, "web.ts": web })).toEqual([]);
  });

  test("leave a failure that is no JSON to the catch around its parsing", async () => {
    const load = (end: string) => `export const load = () => fetch("/shut").then((res) => res.json())${end};`;
    expect(await findings({ "app.ts": server, "web.ts": load(".catch(() => null)") })).toEqual([]);
    expect(await findings({ "app.ts": server, "web.ts": load("") })).toEqual([expect.stringContaining("401")]);
  });

  test("do not demand the refusal of a path without its parameter", async () => {
    const notes = app(`app.get("/a/:id", (req, res) => (req.params.id ? res.json({}) : res.status(400).json({})));`);
    const web = `export const load = async () => (await fetch("/a/1")).json();`;
    expect(await findings({ "app.ts": notes, "web.ts": web })).toEqual([]);
  });

  test.each([
    `const request = new XMLHttpRequest(); request.open("GET", "/shut"); request.send();`,
    `new EventSource("/shut").onmessage = show;`,
  ])("pair a request whose listeners are not read, and demand nothing of it: %s", async (body) => {
    expect(await findings({ "app.ts": server, "web.ts": `export function load() { ${body} }` })).toEqual([]);
  });

  test("see a call through a replaced fetch, and leave the status to the replacement", async () => {
    const patch = `const own = window.fetch;
      window.fetch = function () { return own.apply(this, arguments).then((res) => (res.status === 401 ? signIn() : res)); };`;
    const web = `export const load = async () => (await fetch("./shut")).json();`;
    expect(await findings({ "app.ts": server, "patch.js": patch, "web.ts": web })).toEqual([]);
  });

  test("do not demand the 405 that a route keeps for other methods", async () => {
    const files = {
      "pages/api/a.ts": `export default (req, res) => (allowed().includes(req.method) ? res.json({}) : res.status(405).json({}));`,
      "web.ts": `export const load = async () => (await fetch("/api/a")).json();`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not demand what a wrapper sends for an error that the route is not seen to meet", async () => {
    const wrapped = app(`const safely = (handle) => async (req, res) => {
        try { await handle(req, res); } catch (error) { res.status(error.code === "P2025" ? 404 : 500).json({}); }
      };
      app.get("/a", safely((req, res) => res.json({})));`);
    const web = `export const load = async () => (await fetch("/a")).json();`;
    expect(await findings({ "app.ts": wrapped, "web.ts": web })).toEqual([expect.stringContaining("500")]);
  });

  test.each(["code", "statusCode"])("do not demand each status of a helper that sorts errors by %s", async (field) => {
    const server = app(`function fail(res, error) { res.status(error.${field} === 409 ? 409 : 500).json({}); }
      app.get("/a", async (req, res) => { try { res.json(await load()); } catch (error) { fail(res, error); } });`);
    const web = `export const load = async () => (await fetch("/a")).json();`;
    expect(await findings({ "app.ts": server, "web.ts": web })).not.toContainEqual(expect.stringContaining("409"));
  });

  test("know the fields that lodash picks", async () => {
    const users = `import _ from "lodash"; ${app(`app.get("/me", (req, res) => res.json(_.pick(req.user, ["id"], "name")));`)}`;
    const web = `import axios from "axios";
      export async function load() { const { data } = await axios.get("/me"); return [data.id, data.name, data.email]; }`;
    expect(await findings({ "app.ts": users, "web.ts": web })).toEqual([expect.stringContaining('"email"')]);
  });
});

describe("a body that is returned whole", () => {
  const server = (refusal: string) =>
    app(`app.get("/a", (req, res) => {
      if (isStranger()) return res.status(401).json({ error: "no" });
      isLocked() ? res.status(423).json(${refusal}) : res.json({ success: true, token: req.ip });
    });`);
  const web = `export async function load() {
    const data = await (await fetch("/a")).json();
    keep(data.token);
    return data;
  }`;

  test("leaves each failure to the callers when the route gives a verdict", async () => {
    expect(await findings({ "app.ts": server("{ success: false }"), "web.ts": web })).toEqual([]);
  });

  test("hides the failures when none of them does", async () => {
    expect(await findings({ "app.ts": server("{ until: 5 }"), "web.ts": web })).toHaveLength(2);
  });
});

test.each([
  ["return { saved: !!(await response.json()).success };", 0],
  ["return { saved: !!(await response.json()).id };", 1],
])("a client that ends with %s gets %d warnings", async (ending, count) => {
  const server = app(
    `app.get("/a", (q, r) => (isStranger() ? r.status(401).json({ error: "no" }) : r.json({ success: true, id: 1 })));`,
  );
  const web = `export async function save() { const response = await fetch("/a"); ${ending} }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test("a failure is handled when the client that was tested is one of two", async () => {
  const server = app(`app.delete("/a", (q, r) => r.sendStatus(isStranger() ? 401 : 204));`);
  const web = `export function Provider({ send = fetch }) {
    const remove = async () => {
      const response = await send("/a", { method: "DELETE" });
      if (!response.ok) throw new Error("failed");
      refresh();
    };
    return [remove, () => fetch("/ping")];
  }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a method that a factory offers for every URL is no mistake where a route lacks it", async () => {
  const client = `const resource = (url) => ({ read: () => fetch(url), remove: () => fetch(url, { method: "DELETE" }) });
    export const notes = resource("/api/notes");
    export const tags = resource("/api/tgas");`;
  const server = app(`app.get(["/api/notes", "/api/tags"], (req, res) => res.json([]));`);
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([
    "No route serves DELETE /api/tgas. The nearest is GET /api/tags",
    "No route serves GET /api/tgas. The nearest is GET /api/tags",
  ]);
});

test.each([
  [`.then((body) => body.notes ?? []).catch(() => [])`, []],
  [`.catch(() => ({ notes: null }))`, []],
  [`.catch(() => ({ success: false }))`, []],
  [`.then((body) => body.notes ?? [])`, ["Provider produces status 401 but no consumer branch handles it"]],
  [`.then((body) => body.notes).catch(() => [])`, ["Provider produces status 401 but no consumer branch handles it"]],
  [`.catch(() => ({ notes: [] }))`, ["Provider produces status 401 but no consumer branch handles it"]],
])("a failure that ends as a lost connection does gives no warning: %s", async (rest, expected) => {
  const server = app(
    `app.get("/a", (req, res) => req.user ? res.json({ notes: load() }) : res.status(401).json({ why: "" }));`,
  );
  const client = `export const list = () => fetch("/a").then((response) => response.json())${rest};`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual(expected);
});

test("a callback that gives a default for a failure handles it", async () => {
  const server = app(`app.get("/a", (req, res) => req.user ? res.json([]) : res.status(401).json({}));`);
  const client = `export async function list() {
    for (const note of await fetch("/a").then((response) => (response.ok ? response.json() : []))) show(note.title);
  }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

const REFUSES = app(
  `app.all("/a", (req, res) => req.user ? res.json({ note: load() }) : res.status(401).json({ why: "" }));`,
);
const UNHANDLED = ["Provider produces status 401 but no consumer branch handles it"];

test.each([
  ["GET", "", []],
  ["GET", "console.error(error);", []],
  ["GET", "toast(error);", UNHANDLED],
  ["GET", "failed = true;", UNHANDLED],
  ["GET", "throw error;", UNHANDLED],
  ["DELETE", "", UNHANDLED],
])("a %s that skips its work on a failure, and whose catch is { %s }", async (method, recovery, expected) => {
  const client = `let failed = false;
  export async function refresh() {
    try {
      const response = await fetch("/a", { method: "${method}" });
      if (response.ok) show(await response.json());
    } catch (error) { ${recovery} }
  }`;
  expect(await findings({ "app.ts": REFUSES, "api.ts": client })).toEqual(expected);
});

test("a GET that skips its work for a missing field, and has a quiet catch, is optional", async () => {
  const client = `export function refresh() {
    fetch("/a").then((response) => response.json()).then((body) => { if (body.note) show(body.note); }).catch(() => {});
  }`;
  expect(await findings({ "app.ts": REFUSES, "api.ts": client })).toEqual([]);
});

test("a finally after a quiet catch is no reaction to a lost connection", async () => {
  const client = `export function refresh() {
    fetch("/a").then((response) => { if (response.ok) show(); }).catch(() => {}).finally(() => stop());
  }`;
  expect(await findings({ "app.ts": REFUSES, "api.ts": client })).toEqual([]);
});

test.each([
  ["", ['Consumer reads "until" but the provider\'s 401 body has no such field']],
  ['await axios.put("/quota");', []],
])("beside %j, a catch that reads a field of another failure gives %j", async (other, expected) => {
  const server = `${REFUSES} app.put("/quota", (req, res) => res.status(req.user ? 200 : 401).json({ until: 1 }));`;
  const client = `import axios from "axios";
    export async function refresh() {
      try { ${other} await axios.get("/a"); } catch (error) { if (error.response?.status === 401) show(error.response.data.until); }
    }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual(expected);
});

test.each([
  ["if (body.why) warn();", []],
  ["if (body.note) show(body.note); else warn();", []],
  ["show(body.note ?? '');", UNHANDLED],
  ["show(body.note);", UNHANDLED],
  ["if (body.other) warn();", UNHANDLED],
])("a function that returns the body is judged by what its callers test: %s", async (use, expected) => {
  const api = `export const getNote = () => fetch("/a").then((response) => response.json());`;
  const page = `import { getNote } from "./api"; export async function open() { const body = await getNote(); ${use} }`;
  expect(await findings({ "app.ts": REFUSES, "api.ts": api, "page.ts": page })).toEqual(expected);
});

test("a failure whose body was not read breaks a read below a field, which the catch then handles", async () => {
  const server = app(
    `app.post("/a", (req, res) => req.user ? res.json({ key: { id: 1 } }) : res.status(401).json(why()));`,
  );
  const client = (recovery: string) => `export const open = () =>
    fetch("/a", { method: "POST" }).then((response) => response.json()).then((body) => { use(body.key.id); })${recovery};`;
  expect(await findings({ "app.ts": server, "api.ts": client(".catch(warn)") })).toEqual([]);
  expect(await findings({ "app.ts": server, "api.ts": client("") })).toEqual(UNHANDLED);
});

test("a file goes to the folder that an application serves, and not to its catch-all for pages", async () => {
  const server = app(`app.use(express.static("public")); app.get("/a", (req, res) => res.json({}));
    app.get("*", (req, res) => res.send("<html>"));`);
  const client = `export const ping = () => fetch("/a");
    export async function check() { if ((await fetch("/worker.js")).status === 404) reload(); }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

test.each([
  ["GET", "if (Array.isArray(body)) notes = body;", []],
  ["GET", "notes = Array.isArray(body) ? body : [];", []],
  ["GET", "notes = body;", UNHANDLED],
  ["POST", "if (Array.isArray(body)) notes = body;", UNHANDLED],
])("a %s that catches a lost connection, and then does: %s", async (method, use, expected) => {
  const client = `let notes = [];
  export const load = () =>
    fetch("/a", { method: "${method}" }).then((response) => response.json()).then((body) => { ${use} }).catch(warn);`;
  expect(await findings({ "app.ts": REFUSES, "api.ts": client })).toEqual(expected);
});

test("a success that passes the test for any success is handled, beside one that is named", async () => {
  const server = app(`app.post("/a", (req, res) => {
    if (req.body.later) return res.status(202).json({ job: 1 });
    res.status(201).json({ saved: true });
  });`);
  const client = (rest: string) => `export function save(body) {
    fetch("/a", { method: "POST", body }).then((response) => response.json().then((result) => {
      if (response.status === 202 && result.job) { poll(result.job); return; }
      ${rest}
    }));
  }`;
  const shown = `if (response.ok && result.saved !== false) say("Saved"); else say("Failed");`;
  expect(await findings({ "app.ts": server, "api.ts": client(shown) })).toEqual([]);
  expect(await findings({ "app.ts": server, "api.ts": client("") })).toEqual([
    "Provider produces status 201 but no consumer branch handles it",
  ]);
});

test("a failure whose message is shown is handled, though a success may show one too", async () => {
  const server = app(`app.post("/a", (req, res) =>
    req.user ? res.json({ done: run(), message: "Done" }) : res.status(500).json({ message: "No" }));`);
  const client = `export function run() {
    fetch("/a", { method: "POST" })
      .then((response) => response.json().then((body) => ({ ok: response.ok, body })))
      .then(({ ok, body }) => { if (ok && body.done) { say("Done"); close(); } else say(body.message || "Failed"); });
  }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

test.each([
  ["state = body.valid ? 'good' : 'bad';", []],
  ["if (body.valid) state = body.plan; else state = 'bad';", []],
  ["state = body.valid ? 'good' : 'bad'; left = body.tries;", UNHANDLED],
  ["state = body.plan ?? 'free';", UNHANDLED],
])("a failure reads as a no where the route says yes or no in a field: %s", async (use, expected) => {
  const server = app(`app.post("/a", (req, res) => {
    if (!req.user) return res.status(401).json({ why: "" });
    if (req.body.key) return res.json({ valid: true, plan: "pro", tries: 1 });
    res.json({ valid: false, tries: 1 });
  });`);
  const client = `let state, left;
  export async function check(key) { const body = await (await fetch("/a", { method: "POST", body: key })).json(); ${use} }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual(expected);
});

test.each([
  ["await send('/a');", []],
  ["show((await (await send('/a')).json()).note);", ["Provider produces status 404 but no consumer branch handles it"]],
])("a call whose helper looks for one status may still ignore its response: %s", async (call, expected) => {
  const server = app(`app.post("/a", (req, res) => {
    if (!req.user) return res.status(401).json({});
    load() ? res.json({ note: 1 }) : res.status(404).json({});
  });`);
  const client = `async function send(url) {
    const response = await fetch(url, { method: "POST" });
    if (response.status === 401) signIn();
    return response;
  }
  export async function stop() { ${call} }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual(expected);
});

test("a branch for what a proxy sends is not dead", async () => {
  const client = `export async function load() {
    const { status } = await fetch("/a");
    if (status === 408 || status === 502 || status === 504) retry();
    if (status === 410) forget();
  }`;
  expect(await findings({ "app.ts": app(`app.get("/a", (req, res) => res.json({}));`), "api.ts": client })).toEqual([
    "Consumer handles status 410 but the provider never produces it",
  ]);
});

test("one branch for 404 and 405 asks whether the server has the route, and is not dead", async () => {
  const server = app(`app.get("/a", (req, res) => res.json({}));`);
  const asking = (test: string) =>
    `export async function load() { const { status } = await fetch("/a"); if (${test}) upgrade() }`;
  expect(await findings({ "app.ts": server, "api.ts": asking("status === 404 || status === 405") })).toEqual([]);
  expect(await findings({ "app.ts": server, "api.ts": asking("status === 404") })).toHaveLength(1);
});

test("a call is not told the failures of a route whose name was not read", async () => {
  const server = app(
    `import lib from "lib"; app.post("/files/" + lib.name(), (req, res) => res.sendStatus(req.body.a ? 200 : 409));`,
  );
  const client = `export async function save() { show(await (await fetch("/files/save", { method: "POST" })).json()) }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

test.each([
  ["/notes/search", 0],
  ["/notes/archive", 1],
])("a POST to %s that quietly skips a failure gets %i warnings", async (path, count) => {
  const server = app(`app.post("${path}", (req, res) => (req.user ? res.json([]) : res.status(401).json({})));`);
  const client = `export async function load() {
    try { const res = await fetch("${path}", { method: "POST" }); if (res.ok) show(await res.json()) }
    catch (error) { console.error(error) }
  }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toHaveLength(count);
});

test("two requests whose responses go into one variable share its handling", async () => {
  const server = app(`app.post("/a", (req, res) => (req.user ? res.json({}) : res.status(401).json({})));`);
  const client = `export async function save(file) {
    let res;
    if (file) res = await fetch("/a", { method: "POST", body: file });
    else res = await fetch("/a", { method: "POST" });
    if (res.status === 200) console.log("saved"); else console.log(res.text);
  }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

test.each([
  ['post("/notes")', 0],
  ['show(await post("/notes"))', 1],
  ['state.saved = await post("/notes")', 1],
  ['last = await post("/notes")', 1],
])("with a helper that parses the answer and hides a lost connection, %s gets %i warnings", async (use, count) => {
  const server = app(`app.post("/notes", (req, res) => (req.user ? res.json({}) : res.status(401).json({})));`);
  const client = `const post = (path) => fetch(path, { method: "POST" }).then((res) => res.json()).catch(() => ({}));
    export let last;
    export async function save(state) { ${use} }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toHaveLength(count);
});

const againstFastapi = async (main: string, web: string) => {
  const server = await readFixture({ packs: [fastapi], files: { "main.py": main } });
  const { findings } = checkAll([...server, ...(await read({ "web.ts": web }))]);
  return findings.filter(({ severity }) => severity !== "info").map(({ kind }) => kind);
};

test.each([
  ["sqlalchemy.exc.IntegrityError", []],
  ["KeyError", ["deadConsumerBranch"]],
])("a branch for the status that a handler of %s gives", async (error, expected) => {
  const main = `import fastapi, sqlalchemy.exc
app = fastapi.FastAPI()
app.add_exception_handler(${error}, lambda request, error: fastapi.Response(status_code=409))
@app.post("/a")
def add():
    return {}
`;
  const web = `export async function add() { if ((await fetch("/a", { method: "POST" })).status === 409) warn(); }`;
  expect(await againstFastapi(main, web)).toEqual(expected);
});

test.each([
  ["abc.ABC", []],
  ["object", ["misreadProviderResponse"]],
])("a field that only a subclass of a class below %s may fill in", async (base, expected) => {
  const main = `import abc, fastapi, registry
app = fastapi.FastAPI()
class Source(${base}):
    def search(self):
        return {"link": None}
def source() -> Source:
    return registry.pick()
@app.get("/a")
def search():
    body, found = {"ok": True}, source().search()
    if found["link"]:
        body["link"] = found["link"]
    return body
`;
  const web = `export async function load() { show((await (await fetch("/a")).json()).link); }`;
  expect(await againstFastapi(main, web)).toEqual(expected);
});

test.each([
  ["repoId", []],
  ["id", ["No route serves GET /api/{id}/files. The nearest is GET /api/{owner}/{name}/files"]],
])("a parameter called %s where a route has two", async (name, expected) => {
  const server = app(`app.get("/api/:owner/:name/files", (req, res) => res.json([]));`);
  const web = `export const one = (a, b) => fetch("/api/" + a + "/" + b + "/files"), other = (${name}) => fetch("/api/" + ${name} + "/files");`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual(expected);
});

test.each([
  ["false", []],
  ["true", ['Consumer reads "data" but the provider\'s 200 body has no such field']],
])("a field that is read behind a flag, from a body whose flag is %s", async (flag, expected) => {
  const server = app(`app.post("/a", (req, res) =>
    req.body.name ? res.status(201).json({ success: true, data: 1 }) : res.json({ success: ${flag} }));`);
  const web = `import axios from "axios";
    export const add = (body) => axios.post("/a", body).then(({ data }) => (data.success ? data.data : []));`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual(expected);
});

test.each([
  ["if (!result.ok) return warn(); show(result.data);", []],
  ["show(result.total);", [expect.stringContaining('reads "total"'), expect.stringContaining("status 400")]],
])("a body that a wrapper spreads beside the status: %s", async (use, expected) => {
  const server = app(`app.post("/notes", (req, res) =>
    req.body.text ? res.json({ ok: true, data: 1 }) : res.status(400).json({ ok: false }));`);
  const web = `async function post(url, body) {
      const response = await fetch(url, { method: "POST", body });
      return { ...(await response.json()), at: Date.now() };
    }
    export async function add(body) { const result = await post("/notes", body); ${use} }`;
  expect((await findings({ "app.ts": server, "web.ts": web })).sort()).toEqual(expected);
});

test("a code with leading zeros is no status", async () => {
  const web = `export async function load() {
    const response = await fetch("/notes");
    if (!response.ok && String(response.status) === "000204") signIn();
  }`;
  expect(await findings({ "app.ts": app('app.get("/notes", (req, res) => res.json([]));'), "web.ts": web })).toEqual(
    [],
  );
});

test("a message that is read behind a flag of the body is for failures", async () => {
  const web = `import axios from "axios"; export async function save() {
    const { data } = await axios.post("/notes");
    if (!data.ok) warn(data.errorMessage);
  }`;
  const server = app('app.post("/notes", (req, res) => res.json({ ok: true }));');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a path whose last parameter a helper may leave empty is not judged", async () => {
  const server = app('app.get("/notes/:id", (req, res) => res.json({}));');
  const web = `import axios from "axios";
    export const load = (id) => axios.get("/notes/{id}".replace("{id}", id === null ? "" : id));`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a field is not missed in a refusal that is sent as a success", async () => {
  const server = app(`app.post("/notes", (req, res) =>
    req.body.text ? res.status(201).json({ id: 1 }) : res.json({ error: "empty" }));`);
  const web = `import axios from "axios"; export const add = async (body) => (await axios.post("/notes", body)).data.id;`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a path of the hosting platform is not judged", async () => {
  const web = `import axios from "axios";
    export const session = () => axios.get("/auth/session");
    export const user = () => axios.get("/.auth/me");`;
  expect(
    await findings({ "app.ts": app('app.get("/auth/session", (req, res) => res.json({}));'), "web.ts": web }),
  ).toEqual([]);
});

test("one path that another service shares with the server is no call to itself", async () => {
  const search = `import axios from "axios"; import config from "config";
    export const backUp = () => axios.get(config.base + "/admin/collections");
    export const update = () => axios.get(config.base + "/core/update");
    export const ping = () => axios.get(config.base + "/core/ping");`;
  const server = app('app.get("/admin/collections", (req, res) => res.json([]));');
  expect(checkAll(await read({ "app.ts": server, "search.ts": search })).pairs).toEqual([]);
});

describe("a helper that takes a body out of its envelope", () => {
  const check = (body: string, read: string) =>
    findings({
      "app.ts": app(`app.get("/api/note", (q, r) => r.json(${body}));`),
      "web.ts": `const isEnvelope = (body) => "success" in body && "meta" in body;
        async function get(url) {
          const body = await (await fetch(url)).json();
          return isEnvelope(body) ? body.data : body;
        }
        export async function load() { const note = await get("/api/note"); show(${read}); }`,
    });

  test("misreads no body that has only some marks of one", async () => {
    expect(await check("{ success: true }", "note")).toEqual([]);
  });

  test("gives one finding for a field that is at neither depth", async () => {
    expect(await check('{ success: true, meta: {}, data: { name: "" } }', "note.title")).toEqual([
      `Consumer reads "data.title" but the provider's 200 body has no such field`,
    ]);
  });
});

test("an interceptor keeps the options that its factory has defaults for", async () => {
  const files = (field: string) => ({
    "app.ts": app(`app.get("/api/notes", (q, r) => r.json({ code: 0, result: { items: [] } }));`),
    "web.ts": `import axios from "axios";
      const unwrap = ({ key = "data" }) => (response) => response.data[key];
      const api = axios.create();
      api.interceptors.response.use(unwrap({ key: "result" }));
      export async function load() { show((await api.get("/api/notes")).${field}); }`,
  });
  expect(await findings(files("items"))).toEqual([]);
  expect(await findings(files("rows"))).toEqual([
    `Consumer reads "result.rows" but the provider's 200 body has no such field`,
  ]);
});

test("the last of many fields that a helper picks the first of may be missing", async () => {
  const fields = Array.from({ length: 45 }, (_, at) => `user.name${at}`);
  const files = {
    "app.ts": app(`app.get("/api/me", (q, r) => r.json({ name0: "" }));`),
    "web.ts": `function first(...values) { for (const value of values) if (value) return value; }
      export async function load() { const user = await (await fetch("/api/me")).json(); show(first(${fields})); }`,
  };
  expect(await findings(files)).toEqual([]);
});

test.each([
  ["PAYMENTS_BASE_URL", 0],
  ["API_BASE_URL", 1],
  ["VITE_SHOP_URL", 1],
])("a base from %s that may be empty gives %i errors for a path with no route", async (name, count) => {
  const files = {
    "app.ts": app(`app.get("/api/notes", (q, r) => r.json([]));`),
    "web.ts": `const base = (process.env.${name} || "").trim();
      export const list = async () => (await fetch("/api/notes")).ok;
      export const pay = async () => (await fetch(base + "/api/checkout")).ok;`,
  };
  expect(await findings(files)).toHaveLength(count);
});

test("a static folder may answer a read of any path, and no write", async () => {
  const server = app('app.use(express.static("public")); app.get("/api/notes", (req, res) => res.end());');
  const web = `export const all = () => fetch("/api/notes"), tags = () => fetch("/api/tags");
    export const add = () => fetch("/api/notes", { method: "POST" });`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([
    "No route serves POST /api/notes. The nearest is GET /api/notes",
  ]);
});

test.each([
  ["iconUrl", []],
  ["logoUrl", ['Consumer reads "logoUrl" but the provider\'s 200 body has no such field']],
])("code that copies a field in two spellings is ready for either: %s", async (other, expected) => {
  const server = app('app.get("/coin", (req, res) => res.json({ icon_url: "a" }));');
  const api = 'export const load = async () => (await fetch("/coin")).json();';
  const web = `import { load } from "./api";
    export async function open() { const coin = await load(); show({ a: coin.icon_url, b: coin.${other} }); }`;
  expect(await findings({ "app.ts": server, "api.ts": api, "web.ts": web })).toEqual(expected);
});

test.each([
  ["req.headers.cookie ? res.json({}) : res.sendStatus(401)", "status === 401 || status === 403", 0],
  ["req.headers.cookie ? res.json({}) : res.sendStatus(401)", "status === 401) signOut(); else if (status === 403", 1],
  ["res.json({})", "status === 401 || status === 403", 2],
])("a provider that answers %s gives a test of %s %i warnings", async (answer, test, count) => {
  const client = `export async function load() { const { status } = await fetch("/a"); if (${test}) leave() }`;
  expect(await findings({ "app.ts": app(`app.get("/a", (req, res) => ${answer});`), "api.ts": client })).toHaveLength(
    count,
  );
});

test.each([
  ["Object.fromEntries(Object.entries(value).map(([key, each]) => [lib.rename(key), convert(each)]))", 0],
  ["lib.mapKeys(value, (each, key) => lib.camelCase(key))", 0],
  ["value", 1],
])("a body that an interceptor turns into %s gives %i errors for a new name", async (converted, count) => {
  const client = `import axios from "axios"; import lib from "lib";
    function convert(value) { if (value === null || typeof value !== "object") return value; return ${converted} }
    const api = axios.create();
    api.interceptors.response.use((response) => { response.data = convert(response.data); return response });
    export const totals = async () => (await api.get("/totals")).data;`;
  const files = {
    "app.ts": app(`app.get("/totals", (req, res) => res.json({ open_notes: 1 }));`),
    "web/api.ts": client,
    "web/page.ts": `import { totals } from "./api"; export async function page() { show((await totals()).openNotes) }`,
  };
  expect(await findings(files)).toHaveLength(count);
});

test("a component's template may fill a list that starts empty", async () => {
  const server = app(`app.get("/a", (req, res) => (req.query.shop ? res.json({}) : res.sendStatus(400)));`);
  const script = `<script lang="ts">import axios from "axios";
    export default class {
      form = { shops: [] };
      async search() {
        const params = new URLSearchParams();
        for (const shop of this.form.shops) params.append("shop", shop);
        await axios.get("/a", { params });
      }
    }</script>`;
  expect(await findings({ "app.ts": server, "a.vue": script })).toHaveLength(1);
  const template = '<template><Shops v-model="form.shops" /></template>\n';
  expect(await findings({ "app.ts": server, "a.vue": template + script })).toEqual([]);
});

test("middleware that hands a prefix to a library's handler serves the paths below it", async () => {
  const server = (handOn) =>
    app(`const { handler } = require("sign-in");
      app.use((req, res, next) => { if (req.path.startsWith("/api/auth")) return ${handOn}; next(); });
      app.get("/api/auth/settings", (req, res) => res.json({}));`);
  const web = `export const signIn = () => fetch("/api/auth/email"); export const list = () => fetch("/api/lists");
    export const settings = () => fetch("/api/auth/settings");`;
  const count = async (handOn) => (await findings({ "app.ts": server(handOn), "web.ts": web })).length;
  expect([await count("handler(req, res)"), await count("handler(req, res, next)")]).toEqual([1, 2]);
});

test("a call with no route is reported once, whichever base it has", async () => {
  const server = app(`app.get("/api/notes/all", (req, res) => res.json({}));`);
  const web = `export const load = () => fetch((isLocal ? "/api/local" : "") + "/api/notes/pinned");
    export const all = () => fetch("/api/notes/all");`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([
    "No route serves GET /api/notes/pinned. The nearest is GET /api/notes/all",
  ]);
});

test("an id that a function takes only if it is given one needs no route", async () => {
  const server = app(`app.get("/api/notes", (req, res) => res.json([]));`);
  const web = `export async function load({ id } = {}) { await fetch(id ? "/api/notes/" + id : "/api/notes"); }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a form's wrapper that is called with nothing still gives its handler the values", async () => {
  const server = app(`app.post("/a", (req, res) => (req.body.title ? res.json({}) : res.sendStatus(400)));`);
  const web = `import axios from "axios"; import { useForm } from "react-hook-form";
    export function Form() {
      const { handleSubmit } = useForm();
      const save = ({ draft, ...values }) => axios.post("/a", { ...values, isNew: true });
      return <a onClick={() => { handleSubmit(save)(); }} />;
    }`;
  expect(await findings({ "app.ts": server, "web.tsx": web })).toEqual([]);
});

test("a body whose type is imported from compiled JavaScript may have any field", async () => {
  const server = app(`app.post("/a", (req, res) => (req.body.title ? res.json({}) : res.sendStatus(400)));`);
  const web = `import axios from "axios"; import type { Note } from "./types";
    export const save = (note: Note) => axios.post("/a", note);`;
  const compiled = '"use strict"; Object.defineProperty(exports, "__esModule", { value: true });';
  expect(await findings({ "app.ts": server, "web.ts": web, "types.js": compiled })).toEqual([]);
});

test("the last item of a list is no field", async () => {
  const server = await read({ "app.ts": app(`app.get("/a", (req, res) => res.json([{ id: 1 }]));`) });
  const client = await readFixture({
    packs: [requests],
    files: {
      "last.py":
        'import requests\ndef last():\n    item = requests.get("http://localhost/a").json()[-1]\n    print(item["id"], item["gone"])',
    },
  });
  const { findings } = checkAll([...server, ...client]);
  expect(findings.map(({ consumer }) => consumer.field)).toEqual([expect.stringMatching(/gone$/)]);
});
