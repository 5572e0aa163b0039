// Habits of real applications that must not hide a call.
import { checkAll } from "@suss/checker";
import { callsOf } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

describe("calls", () => {
  test("are found through a proxy around a client", async () => {
    const web = `import axios from "axios"; const api = new Proxy(axios.create(), {}); export const load = () => api.get("/a");`;
    expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a"]);
  });

  test("are found through a class between theirs and the one that sends", async () => {
    const files = {
      "base.ts": "export class Base { send(url) { return fetch(url) } }",
      "middle.ts": `import { Base } from "./base"; export class Middle extends Base { name() { return 1 } }`,
      "web.ts": `import { Middle } from "./middle"; export const load = () => new Middle().send("/api/a");`,
    };
    expect(callsOf(await read(files))).toEqual(["GET /api/a"]);
  });

  test("to the page's own origin are relative", async () => {
    const web = `export const load = () => fetch(new URL("/a", window.location.origin));`;
    const [call] = await read({ "web.ts": web });
    expect(call?.metadata?.http).not.toHaveProperty("origin");
  });

  test("are found when their promise goes to a library, and through a request builder", async () => {
    const files = {
      "http.ts": `export async function get(url) { return fetch(url) }
        export class Builder { constructor(path) { this.url = "/api/" + path }
          send() { return this.run("POST") }
          run(method) { ${"log(method, method);".repeat(600)} return this.go(method) }
          go(method) { return fetch(this.url, { method }) } }`,
      "web.ts": `import to from "await-to-js"; import { Builder, get } from "./http";
        export async function load() { await to(get("/api/a")); }
        export async function save() { await new Builder("b/c").send(); }`,
    };
    expect(callsOf(await read(files))).toEqual(expect.arrayContaining(["GET /api/a", "POST /api/b/c"]));
  });

  test("take their URL from the record or instance that a method belongs to", async () => {
    const files = {
      "base.js":
        "export class Api { constructor(name) { this.url = '/api/' + name } list() { return axios.get(this.url) } }",
      "teams.js": `import { Api } from "./base"; class Teams extends Api { constructor() { super("teams") } } export default new Teams();`,
      "notes.js": `export const notes = { base: "/api/notes", clear() { return fetch(this.base, { method: "DELETE" }) } };`,
    };
    expect(callsOf(await read(files))).toEqual(expect.arrayContaining(["GET /api/teams", "DELETE /api/notes"]));
  });

  test("are found through a folder that a bundler makes importable, unless a dependency has its name", async () => {
    const client = "export const get = (url) => fetch(url);";
    const files = {
      "package.json": JSON.stringify({ dependencies: { taken: "1" } }),
      "app/utils/http.js": client,
      "app/taken/http.js": client,
      "app/pages/a.js": `import { get } from "utils/http"; export const a = () => get("/a");`,
      "app/pages/b.js": `import { get } from "taken/http"; export const b = () => get("/b");`,
    };
    expect(callsOf(await read(files)).filter((call) => call.includes("/"))).toEqual(["GET /a"]);
  });

  test("join two choices into a URL", async () => {
    const web = `export const load = (host, all) => fetch((host ? host : "") + (all ? "/a" : "/b"));`;
    expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a", "GET /b"]);
  });

  test("are found behind a wrapper that does much else first", async () => {
    const files = {
      "http.ts": `const send = (url) => fetch(url);
        export function http(options) { ${"log(options.a, options.b);".repeat(400)} return send(options.url); }`,
      "api.ts": `import { http } from "./http"; export const api = ({ path }) => http({ url: path });`,
      "web.ts": `import { api } from "./api"; export const load = () => api({ path: "/api/a" });`,
    };
    expect(callsOf(await read(files))).toEqual(["GET /api/a"]);
  });

  test("with a hole are not given to a catch-all that another route may come before", async () => {
    const server = app(
      `for (const path of ["/api/cats/:id", "/api/dogs/:id", "*"]) app.get(path, (req, res) => res.json({}));`,
    );
    const web = "export const load = (kind, id) => fetch('/api/' + kind + '/' + id);";
    expect(checkAll(await read({ "app.ts": server, "web.ts": web })).pairs).toEqual([]);
  });

  test("to the browser's own storage need no provider", async () => {
    const web = `export async function load() { localStorage.setItem("a", await fetch("/a")); }`;
    const { unmatched } = checkAll(await read({ "web.ts": web }));
    expect(unmatched.consumers.map(({ key }) => key)).toEqual(["GET /a"]);
  });
});

test("a URL is read through small helpers, a base path of a slash, and fields that are set later", async () => {
  const files = {
    "paths.ts": `const strip = (path) => (path.startsWith("/") ? path.slice(1) : path);
      const withBase = (path) => "/" + "/" + strip(path);
      export const apiPath = (path) => (strip(path).startsWith("api/") ? withBase(path) : withBase("api/" + strip(path)));`,
    "web.ts": `import { apiPath } from "./paths"; const own = (url) => (/^https?:/.test(url) ? url : apiPath(url)); export const load = (id) => fetch(own("/a/" + id));
      export class Repo { owner = null; load() { return fetch("/repos/" + this.owner) } }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/a/{id}", "GET /repos/{value}"]);
});

test("a path is kept through a URL builder that was not read", async () => {
  const web = `import { toUrl } from "library"; export const load = (id) => fetch(toUrl("/a/" + id)); export const other = () => fetch(toUrl("a"));`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a/{id}", "GET ?"]);
});

test("an axios that is imported automatically sends typed requests", async () => {
  expect(callsOf(await read({ "web.ts": `export const load = () => axios.get<Note[]>("api/a");` }))).toEqual([
    "GET /api/a",
  ]);
});

test("SvelteKit's own fetch sends a request, and another object's does not", async () => {
  const files = {
    "src/routes/+page.ts": `export const load = ({ fetch, url }) => fetch("/a/" + url.id + "/b" + "&page=1");`,
    "src/api.ts": `import type { RequestEvent } from "@sveltejs/kit"; export const me = (event: RequestEvent) => event.fetch("/me");`,
    "src/cache.ts": `export const load = (cache) => cache.fetch("/c");`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /me", "GET /a/{id}/b"]);
});

test("the space around a URL is no part of it", async () => {
  expect(callsOf(await read({ "api.ts": `export const load = () => fetch(" /api/a ");` }))).toEqual(["GET /api/a"]);
});

test("a URL in a table belongs to the caller that picks it, although another object has a field of its name", async () => {
  const files = {
    "api.ts": `const API = { notes: "/api/notes" };
      async function send(url) { return (await fetch(url)).json() }
      export const list = () => send(API.notes);`,
    "page.ts": "export function show(state, notes) { state.notes = notes }",
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes"]);
});

describe("a class that keeps its clients in a collection", () => {
  const ACCOUNT = `import type { AxiosInstance } from "axios"; export class Account { client: AxiosInstance; }`;

  test.each([
    'async sync() { for (const account of this.list) await account.client.post("/sync"); }',
    'async sync(id) { await this.find(id)?.client.post("/sync"); }',
  ])("sends by their declared type in %s", async (method) => {
    const web = `import "axios"; import { Account } from "./account";
      export class Accounts {
        list: Account[] = [];
        byId = new Map<string, Account>();
        find(id: string): Account | null { return this.byId.get(id) ?? null; }
        ${method}
      }`;
    expect(callsOf(await read({ "account.ts": ACCOUNT, "web.ts": web }))).toEqual(["POST /sync"]);
  });
});

test("a whole URL behind an optional proxy keeps its host", async () => {
  const [call] = await read({
    "web.ts": 'export const load = () => fetch(process.env.MIRROR + "https://files.example/a.json");',
  });
  expect(call?.metadata?.http).toMatchObject({ origin: "https://files.example" });
});

test.each([
  ['(isNew ? "/drafts" : "/notes") + (isNew ? "/add" : "/save")', ["GET /drafts/add", "GET /notes/save"]],
  ['(base.endsWith("/") ? base : base + "/") + "notes?" + (isNew ? "a=1" : "")', ["GET /v1/notes", "GET /v2/notes"]],
])("the parts of %s go together", async (url, expected) => {
  const web = `const base = window.next ? "/v2/" : "/v1"; export const load = (isNew) => fetch(${url});`;
  expect(callsOf(await read({ "web.ts": web })).toSorted()).toEqual(expected);
});

test("a wrapper that passes on all its arguments sends nothing by itself", async () => {
  const files = {
    "api.ts": `const send = (method, url) => fetch(\`http://localhost:3000\${url}\`, { method });
      export default { get: (...args) => send("GET", ...args), put: (...args) => send("PUT", ...args) };`,
    "web.ts": `import api from "./api"; export const load = () => api.get("/a");`,
  };
  expect(callsOf(await read(files)).filter((call) => call.includes("/"))).toEqual(["GET /a"]);
});

test("a relative URL goes below the page that its file is named after, though the root has it too", async () => {
  const files = {
    "app.ts": app(`for (const path of ["/api/note", "/share/api/note"]) app.get(path, (req, res) => res.end());`),
    "share.ts": `export const load = () => fetch("api/note");`,
  };
  expect(checkAll(await read(files)).pairs.map(({ key }) => key)).toEqual(["GET /share/api/note"]);
});

test("a base that only a preview sets does not hide the usual one", async () => {
  const web = `if (process.env.PR) process.env.API = \`https://\${process.env.HOST}/pr-\${process.env.PR}\`;
    export const load = () => fetch(\`\${process.env.API}/v1/notes\`);`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /v1/notes"]);
});

test("the services of a generated client send through the transport that its constructor makes", async () => {
  const files = {
    "transport.ts": `export class Transport { constructor(private config) {}
      async request({ method, url }) {
        let init = { method };
        for (const hook of this.config.hooks) init = await hook(init);
        return fetch(url, init) } }`,
    "notes.ts": `export class Notes { constructor(public http) {}
      remove(id) { return this.http.request({ method: "DELETE", url: "/notes/" + id }) } }`,
    "client.ts": `import { Notes } from "./notes"; import { Transport } from "./transport";
      export class Client { constructor(config, Http = Transport) {
        this.request = new Http(config); this.notes = new Notes(this.request) } }`,
  };
  expect(callsOf(await read(files))).toContain("DELETE /notes/{id}");
});

test("a call belongs to the function that picks its URL from a table by a key", async () => {
  const files = {
    "api.ts": `const table = { LIST: { url: () => "/notes", method: "GET" }, DROP: { url: (id) => "/notes/" + id, method: "DELETE" } };
      export async function send(key, id) { const { url, method } = table[key]; return (await fetch(url(id), { method })).json() }`,
    "web.ts": `import { send } from "./api"; export const drop = (id) => send("DROP", id);`,
  };
  const own = (await read(files)).filter(({ identity }) => identity.name === "drop");
  expect(callsOf(own)).toEqual(["DELETE /notes/{id}"]);
});

test("a client's method may be bound to its arguments", async () => {
  const web = `import axios from "axios"; const api = axios.create({ baseURL: "/v1" });
    export const load = () => api.get.bind(null, "/notes")();`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /v1/notes"]);
});

test("the requests of a Deno test are not the product's", async () => {
  const suite = 'const load = () => fetch("/a");\nDeno.test("loads", load);';
  const web = 'export const save = () => fetch("/b");';
  expect(callsOf(await read({ "main_test.ts": suite, "web.ts": web }))).toEqual(["GET /b"]);
});

test("a URL is followed through two wrappers that give the body, below a client's base", async () => {
  const files = {
    "api.ts": `import axios from "axios"; const client = axios.create({ baseURL: "/api" });
      export const get = async (url) => (await client.get(url)).data;`,
    "cache.ts": `import { get } from "./api"; export const load = async (url) => keep(await get(url));`,
    "web.ts": `import { load } from "./cache"; export const notes = () => load("/notes");`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes"]);
});

test("a client is known by the path of its index file", async () => {
  const web = 'import axios from "axios/index"; export const load = () => axios.get("/a");';
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a"]);
});

test("the compiled copy of a file adds no calls", async () => {
  const load = (path: string) => `export const load = () => fetch("${path}");`;
  const files = { "api.ts": load("/a"), "api.js": load("/old"), "other.js": load("/b") };
  expect(callsOf(await read(files))).toEqual(["GET /a", "GET /b"]);
});

test("the requests of a Playwright page object are not the product's", async () => {
  const page = 'import { expect } from "@playwright/test"; export const seed = () => fetch("/a");';
  expect(callsOf(await read({ "flows/note.ts": page }))).toEqual([]);
});

test("no call is lost when its wrapper has too many outcomes to word", async () => {
  const times = (count: number, line: (at: number) => string) => Array.from({ length: count }, (_, at) => line(at));
  const checks = times(
    22,
    (at) => `if (res.status === ${400 + at} && (body.a${at} || body.b${at})) throw new Error("${at}");`,
  );
  const handlers = times(
    8,
    (at) => `const f${at} = async () => { try { page.show(await api("/n${at}")); } catch (e) { page.fail(e); } };`,
  );
  const files = {
    "api.ts": `export async function api(url) {
      let res = await fetch(url); if (res.status === 401) res = await fetch(url);
      const body = await res.json(); ${checks.join("\n")} return body; }`,
    "web.tsx": `import { api } from "./api"; export function Page(page) { ${handlers.join("\n")}
      return <p>${times(8, (at) => `<b onClick={() => void f${at}()} />`).join("")}</p>; }`,
  };
  expect([...new Set(callsOf(await read(files)))]).toEqual(times(8, (at) => `GET /n${at}`));
});

test("a wrapper that one script hands out from inside a function serves another", async () => {
  const files = {
    "static/csrf.js":
      "(function () {\n  function csrfFetch(url, init) { return fetch(url, init); }\n  window.csrfFetch = csrfFetch;\n})();",
    "static/scan.js": 'function scan() { csrfFetch("/scan", { method: "POST" }); }',
  };
  expect(callsOf(await read(files))).toEqual(["POST /scan"]);
});

test.each([
  ["test-login.js", "main();", []],
  ["login-test.js", "main();", []],
  ["scripts/testLogin.js", "main();", []],
  ["test-all.js", "if (require.main === module) main(); module.exports = main;", []],
  ["test-results.js", "export { main };", ["GET /a"]],
  ["test-page.js", "document.onload = main;", ["GET /a"]],
  ["testimonials.js", "main();", ["GET /a"]],
])("a script that tries the server by hand is not the product's: %s", async (file, rest, calls) => {
  expect(callsOf(await read({ [file]: `function main() { fetch("/a"); }\n${rest}` }))).toEqual(calls);
});

test("a token that an interceptor renews is not the request of each caller with the same method", async () => {
  const summaries = await read({
    "auth.ts": `export async function renew(token) {
      return (await fetch("http://localhost:81/auth/renew", { method: "POST", body: token })).json();
    }`,
    "api.ts": `import axios from "axios"; import { renew } from "./auth";
      const api = axios.create({ baseURL: "http://localhost:80" });
      api.interceptors.request.use(async (config) => { await renew(localStorage.token); return config; });
      export const save = (note) => api.post("/notes", note);`,
  });
  const renewals = summaries.filter((summary) => callsOf([summary]).includes("POST /auth/renew"));
  expect(renewals.map(({ identity }) => identity.name)).toEqual(["renew"]);
});

test("a path of a wrapper that no caller picks is listed under the wrapper", async () => {
  const web = `const save = (note) => fetch(note.id ? "/api/notes/edit/" + note.id : "/api/notes/new", { method: "POST" });
    export const add = async (text) => (await save({ text })).ok;`;
  const listed = (await read({ "web.ts": web })).map((each) => `${each.identity.name} ${callsOf([each])}`);
  expect(listed.toSorted()).toEqual(["add POST /api/notes/new", "save POST /api/notes/edit/{id}"]);
});

test("the functions that a client class groups in a field are found", async () => {
  const web = `export class Client {
    async request(path) { return (await fetch("/api" + path)).json(); }
    notes = { list: () => this.request("/notes"), tags: { list: () => this.request("/tags") } };
  }`;
  expect(callsOf(await read({ "web.ts": web })).toSorted()).toEqual(["GET /api/notes", "GET /api/tags"]);
});

test("a base class that sends through a wrapper of the project's has the paths of its subclasses", async () => {
  const files = {
    "http.ts": 'export const call = async (path) => (await fetch("/api" + path)).json();',
    "base.ts": 'import { call } from "./http"; export class Base { list() { return call(this.path); } }',
    "resources.ts": `import { Base } from "./base";
      export class Notes extends Base { path = "/notes"; }
      class Tags extends Base { path = "/tags"; }
      export const tags = new Tags();`,
  };
  expect(callsOf(await read(files)).toSorted()).toEqual(["GET /api/notes", "GET /api/tags"]);
});

describe("a request that a helper prepares for later", () => {
  const helpers = `import { queryOptions } from "@tanstack/react-query";
    export const query = (path) => ({ queryKey: [path], queryFn: () => fetch(path) });
    export const thunk = (url) => async (dispatch) => dispatch({ ok: (await fetch(url)).ok });
    export const lazy = ({ path }) => () => queryOptions({ queryFn: () => fetch(path.join("/")) });
    export const resource = (url) => ({ list: () => fetch(url), clear: () => fetch(url, { method: "DELETE" }) });`;
  const listed = async (expression) => {
    const page = `import { lazy, query, resource, thunk } from "./helpers"; export const notes = () => ${expression};`;
    const summaries = await read({ "helpers.ts": helpers, "page.ts": page });
    return callsOf(summaries.filter(({ identity }) => identity.name === "notes"));
  };

  test.each(['query("/notes")', 'thunk("/notes")', 'lazy({ path: ["/notes"] })'])(
    "belongs to the function that returns %s",
    async (expression) => expect(await listed(expression)).toEqual(["GET /notes"]),
  );

  test.each([
    ["as a handler", 'const { clear } = resource("/notes"); return <b onClick={clear} />;'],
    ["in its markup", 'const notes = resource("/notes"); return <b onClick={() => notes.clear()} />;'],
    ["from a hook in another file", "const { clear } = useNotes(); return <b onClick={() => clear()} />;"],
  ])("is sent by a component that uses it %s", async (_, body) => {
    const files = {
      "helpers.ts": helpers,
      "hooks.ts": 'import { resource } from "./helpers"; export const useNotes = () => resource("/notes");',
      "page.tsx": `${body.includes("useNotes") ? 'import { useNotes } from "./hooks";' : 'import { resource } from "./helpers";'}
        export function Page() { ${body} }`,
    };
    const own = (await read(files)).filter(({ identity }) => identity.name === "Page");
    expect(callsOf(own)).toEqual(["DELETE /notes"]);
  });

  test("is not taken to be sent when it is one of several on offer", async () => {
    expect(await listed('resource("/notes")')).toEqual([]);
  });
});

test("a path that is given as a list of segments belongs to the caller", async () => {
  const files = {
    "http.ts": 'export const load = (parts) => fetch("/api/" + parts.join("/"));',
    "page.ts": 'import { load } from "./http"; export const tags = (id) => load(["notes", id, "tags"]);',
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes/{id}/tags"]);
});

test("a subclass sends through the wrapper that its base class keeps for it", async () => {
  const files = {
    "http.ts": 'export class Http { async send({ to }) { return (await fetch("/api/" + to)).json(); } }',
    "base.ts":
      'import { Http } from "./http"; export class Base { protected http = new Http(); name() { return ""; } }',
    "notes.ts": `import { Base } from "./base";
      export class Notes extends Base { all() { return this.http.send({ to: "notes" }); } }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes"]);
});

test("a token that an interceptor renews is no request of each caller with the same method", async () => {
  const files = {
    "api.ts": `import axios from "axios"; export const api = axios.create(); const plain = axios.create();
      api.interceptors.request.use(async (config) => { if (expired()) await plain.post("/renew"); return config; });`,
    "page.ts": 'import { api } from "./api"; export const save = async () => { await api.post("/notes"); };',
  };
  expect(callsOf((await read(files)).filter(({ identity }) => identity.name === "save"))).toEqual(["POST /notes"]);
});

test("a repository that is built around a client is read, wherever it is then kept", async () => {
  const files = {
    "notes.ts": 'export class Notes { constructor(private port) {} all() { return this.port.get("v1/notes"); } }',
    "provider.tsx": `import axios from "axios"; import { useState } from "react"; import { Notes } from "./notes";
      export function Provider() {
        const [services] = useState(() => ({ notes: new Notes(axios.create({ baseURL: "/" })) }));
        return <Context.Provider value={services} />;
      }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /v1/notes"]);
});

test("a request is found in a function that a helper is given, and whose response it keeps", async () => {
  const files = {
    "api.ts": 'import axios from "axios"; export const api = axios.create();',
    "landing.ts": 'export const landing = async (load) => ((await load()).data.isNew ? "/welcome" : "/home");',
    "page.ts": `import { api } from "./api"; import { landing } from "./landing";
      export async function signIn() { go(await landing(() => api.get("/status"))); }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /status"]);
});

test("a component whose effect uses up its steps still has the requests of its later handlers", async () => {
  const web = `import { useEffect } from "react";
    export function Page({ id }) {
      const load = async () => { const body = await (await fetch("/api/order")).json(); ${"show(body.a, id.b, id.c);".repeat(6000)} };
      useEffect(() => { load(); }, []);
      const cancel = () => fetch("/api/cancel", { method: "POST" });
      return cancel;
    }`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /api/order", "POST /api/cancel"]);
});

test("a component that goes through the keys of its props is no converter of a body", async () => {
  const source = `export function Notes(props) {
    const [notes, setNotes] = useState([]);
    useEffect(() => { fetch("/api/notes").then((response) => response.json()).then((body) => setNotes(body)) }, []);
    return <ul>{Object.keys(props.filters).map((name) => <li>{camelCase(name)}</li>)}</ul>;
  }`;
  expect(callsOf(await read({ "web/Notes.tsx": source }))).toEqual(["GET /api/notes"]);
});

test("a call that is also made for sample rows is listed once", async () => {
  const page = `const dismiss = (id) => fetch(\`/alerts/\${id}/dismiss\`, { method: "PUT" });
    export function Alerts({ loaded }) {
      const shown = loaded.length > 0 ? loaded : [{ id: 1 }, { id: 2 }];
      const close = async (id) => { await dismiss(id); };
      return shown.map((alert) => <button onClick={() => close(alert.id)} />);
    }`;
  expect(callsOf(await read({ "Alerts.tsx": page }))).toEqual(["PUT /alerts/{id}/dismiss"]);
});

test("a file that makes the client also hands on the wrappers around it", async () => {
  const summaries = await read({
    "lib/index.ts": `import axios from "axios"; export const http = axios.create({ baseURL: "/api" }); export * from "./verbs";`,
    "lib/verbs.ts": `import { http } from "./index"; export const api = { get: (url) => http.get(url) };`,
    "me.ts": `import { api } from "./lib"; export const me = () => api.get("auth/me");`,
  });
  expect(callsOf(summaries)).toEqual(["GET /api/auth/me"]);
});

test.each([
  [
    "a field that is set later",
    'const auth = { token() { throw new Error("unset") } }; export const init = (f) => { auth.token = f };',
    "auth.token();",
  ],
  [
    "a key that is set later",
    'const config = {}; export const init = (c) => Object.assign(config, c); function need() { if (!config.key) throw new Error("unset") }',
    "need();",
  ],
  ["a switch for mock data", "const FLAGS = { real: false };", "if (!FLAGS.real) return [];"],
])("a wrapper that %s seems to stop still sends", async (_, setUp, first) => {
  const summaries = await read({
    "api.ts": `${setUp} export async function load(path) { ${first} return (await fetch("/api" + path)).json() }`,
    "notes.ts": `import { load } from "./api"; export const notes = () => load("/notes");`,
  });
  expect(callsOf(summaries)).toEqual(["GET /api/notes"]);
});

test("a path of one letter belongs to the caller that gives it", async () => {
  const api = `const load = async (path) => (await fetch("/api" + path)).json(); export const search = () => load("/s?q=1");`;
  expect(callsOf(await read({ "api.ts": api }))).toEqual(["GET /api/s"]);
});

test("a client's method that is applied to nothing keeps its base URL", async () => {
  const api = `import axios from "axios"; const http = axios.create({ baseURL: "/api" });
    export const notes = () => http.get.apply(null, ["/notes"]);`;
  expect(callsOf(await read({ "api.ts": api }))).toEqual(["GET /api/notes"]);
});

test("a loose test.ts is a script that someone runs by hand, unless it exports something", async () => {
  const send = 'fetch("http://localhost:3000/notes").then(console.log)';
  expect(callsOf(await read({ "backend/test.ts": send }))).toEqual([]);
  expect(callsOf(await read({ "backend/test.ts": `export const run = () => ${send}` }))).toEqual(["GET /notes"]);
});
