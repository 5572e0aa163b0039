// Habits of real applications that must not pair a call with the wrong route.
import { checkAll } from "@suss/checker";
import { describe, expect, test } from "vitest";
import { app, findings, read } from "../support/read-app.js";

test("the fallback that serves an application's pages takes no call", async () => {
  const files = {
    "app.ts": app(`app.get("*", (req, res) => res.sendFile("index.html"));`),
    "web.ts": `export const load = () => fetch("/a");`,
  };
  expect(checkAll(await read(files)).pairs).toEqual([]);
});

describe("a path that is not spelled out in full", () => {
  const server = (...paths: string[]) =>
    app(paths.map((path) => `app.post("${path}", (q, r) => r.json({}));`).join(""));
  const post = (url: string) => `export const send = async (id) => (await fetch(${url}, { method: "POST" })).ok;`;
  const paired = async (files: Record<string, string>) => {
    const result = checkAll(await read(files));
    expect(result.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    return result.pairs.map(({ key }) => key);
  };

  test("may go on with an optional parameter", async () => {
    const page = post('`/api/notes${id ? `/${id}` : ""}/copy`');
    expect(await paired({ "app.ts": server("/api/notes/:id/copy"), "page.ts": page })).toHaveLength(1);
  });

  test.each([
    ["admin.users.js", ["POST /admin/users/add"]],
    ["users.js", []],
  ])("is below the page that %s belongs to, if its name says which", async (file, expected) => {
    const routes = server("/admin/users/add", "/team/users/add", "/users/me");
    expect(await paired({ "app.ts": routes, [file]: post('"users/add"') })).toEqual(expected);
  });
});

test("calls that only fit below a prefix which the server gives twice are not paired", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const server = app(
    [...names.map((name) => `/api/v1/api/${name}`), "/api/v1/me"]
      .map((path) => `app.get("${path}", (q, r) => r.json({}));`)
      .join(""),
  );
  const calls = (paths: string[]) =>
    paths.map((path, at) => `export const f${at} = () => fetch("${path}");`).join("\n");
  const files = {
    "app.ts": server,
    "me.ts": calls(["/api/v1/me"]),
    "web.ts": calls(names.map((name) => `/api/${name}`)),
  };
  expect(checkAll(await read(files)).pairs.map(({ key }) => key)).toEqual(["GET /api/v1/me"]);
});

test.each([
  [10, "GET /api/n0"],
  [3, "GET /api/nodes/{id}/*"],
])("with %d calls that fit the routes behind a catch-all, the first pairs with %s", async (count, expected) => {
  const names = Array.from({ length: count }, (_, at) => `n${at}`);
  const paths = [...names, "nodes/:id/*"];
  const server = app(paths.map((path) => `app.get("/api/${path}", (q, r) => r.json({}));`).join(""));
  const web = names.map((name) => `export const ${name} = () => fetch("/api/nodes/1/${name}");`).join("\n");
  expect(checkAll(await read({ "app.ts": server, "web.ts": web })).pairs[0]?.key).toBe(expected);
});

test("a route that fetches its own path from an unread host is not compared with itself", async () => {
  const server = app(`import { fetchNote } from "./upstream";
    app.get("/notes/:id", async (req, res) => res.json({ title: await fetchNote(req.app.locals.peer, req.params.id) }));`);
  const upstream = `import axios from "axios";
    export const fetchNote = async (peer, id) => (await axios.get(peer.url + "/notes/" + id)).data.heading;`;
  expect(await findings({ "app.ts": server, "upstream.ts": upstream })).toEqual([]);
});

test.each([
  [["/wallet", "/charges", "/payments", "/rates"], 0],
  [["/wallet"], 1],
])("a server's calls to one named host, %j, make %i pairs with its own routes", async (paths, count) => {
  const files = {
    "app.ts": app(`app.get("/wallet", (req, res) => res.json({}));`),
    "bank.ts": paths.map((path, n) => `export const load${n} = () => fetch(process.env.BANK + "${path}");`).join("\n"),
  };
  expect(checkAll(await read(files)).pairs).toHaveLength(count);
});

test("a mock server loses a tie with the real one", async () => {
  const server = app(`app.get("/notes", (req, res) => res.json({}));`);
  const files = {
    "api/server.ts": server,
    "web/mock.ts": server,
    "web/load.ts": 'export const load = () => fetch("/notes");',
  };
  expect(checkAll(await read(files)).pairs.map(({ provider }) => provider.location.file)).toEqual(["api/server.ts"]);
});

test("a setting in the path holds the word that the routes have there", async () => {
  const files = {
    "app.ts": app(
      `app.get("/api/users/me", (q, r) => r.json({ name: "" })); app.get("/api/users/:id", (q, r) => r.json({ id: 1 }));`,
    ),
    "web.ts": `export const load = async () => (await (await fetch("/" + process.env.API_VERSION + "/users/me")).json()).id;`,
  };
  expect(await findings(files)).toEqual([`Consumer reads "id" but the provider's 200 body has no such field`]);
});

test("a URL that leaves the prefix to its base is not listed beside the one that pairs", async () => {
  const files = {
    "app.ts": app(`app.get("/api/v1/notes", (q, r) => r.json([]));`),
    "web.ts": `const base = process.env.API_URL;
      const address = (path) => (base.endsWith("/api/v1") ? base + path.slice(7) : base + path);
      export const load = () => fetch(address("/api/v1/notes"));`,
  };
  const summaries = await read(files);
  const { pairs, unmatched } = checkAll(summaries);
  expect(summaries.filter(({ kind }) => kind === "client")).toHaveLength(2);
  expect([pairs.map(({ key }) => key), unmatched.consumers]).toEqual([["GET /api/v1/notes"], []]);
});

test("a last word that may be empty gives no error where the other words pair", async () => {
  const files = {
    "app.ts": app(`app.post("/api/notes/:id/open", (q, r) => r.json({}));`),
    "web.ts": `export const act = async (id, isNew) => (await fetch("/api/notes/" + id + "/" + (isNew ? "open" : ""), { method: "POST" })).ok;`,
  };
  expect(await findings(files)).toEqual([]);
});

test("an old copy of a server gives way to the server", async () => {
  const server = app(`app.get("/api/notes", (q, r) => r.json([]));`);
  const files = {
    "app.ts": server,
    "old_files/app.ts": server,
    "dev-scripts/quick.ts": server,
    "web/load.ts": `export const load = () => fetch("/api/notes");`,
  };
  expect(checkAll(await read(files)).pairs.map(({ provider }) => provider.location.file)).toEqual(["app.ts"]);
});

test("calls lack their prefix when an empty base gives way to an environment variable", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const server = app(names.map((name) => `app.get("/api/v1/${name}", (req, res) => res.end());`).join(""));
  const pairsWith = async (base: string) => {
    const calls = names.map((name) => `export const ${name} = () => api.get("/${name}");`).join("");
    const web = `import axios from "axios"; const api = axios.create({ baseURL: ${base} }); ${calls}`;
    return checkAll(await read({ "app.ts": server, "web.ts": web })).pairs.length;
  };
  expect([await pairsWith('process.env.API_URL || ""'), await pairsWith('""')]).toEqual([5, 0]);
  const local = '"http://localhost:4000"';
  expect([await pairsWith(`process.env.API_URL || ${local}`), await pairsWith(local)]).toEqual([5, 0]);
});

test("a relative URL is the page's own, where every call to the service has its address", async () => {
  const paths = [..."abcdefghij"].map((name) => `/files/${name}`);
  const server = app(paths.map((path) => `app.get("${path}", (req, res) => res.end());`).join(""));
  const calling = (base: string) => {
    const calls = paths.map((path, at) => `export const f${at} = () => fetch(${base} + "${path}");`);
    return findings({
      "app.ts": server,
      "web.ts": `${calls.join("")} export const own = () => fetch("/files/presign");`,
    });
  };
  expect(await calling("process.env.API_URL")).toEqual([]);
  expect(await calling('""')).toHaveLength(1);
});

test("a public host is the project's own when its calls fit without the start that a proxy takes off", async () => {
  const paths = [..."abcdefghij"].map((name) => `/api/${name}`);
  const server = app(paths.map((path) => `app.get("${path}", (req, res) => res.end());`).join(""));
  const pairsOf = async (count: number) => {
    const calls = paths
      .slice(0, count)
      .map((path, at) => `export const f${at} = () => fetch("https://shop.io/apps/notes${path}");`);
    return checkAll(await read({ "app.ts": server, "web.ts": calls.join("") })).pairs.length;
  };
  expect([await pairsOf(10), await pairsOf(9)]).toEqual([10, 0]);
});

test.each([
  ["turns some requests away", "res.sendStatus(429)"],
  ["answers some from a cache", "res.json({ id: 1 })"],
])("a call is judged by both routes of a path, when the first only %s", async (_, answer) => {
  const server = app(`
    app.get("/api/user", (req, res, next) => (req.query.again ? ${answer} : next()));
    app.get("/api/user", (req, res) => (find() ? res.json({ id: 1 }) : res.sendStatus(404)));`);
  const client = `export async function user() {
    const response = await fetch("/api/user");
    if (response.status === 404) return null;
    if (!response.ok) throw new Error("failed");
    return (await response.json()).id;
  }`;
  expect(await findings({ "app.ts": server, "web/user.ts": client })).toEqual([]);
});

test("each copy of a project that holds a copy of itself calls its own server", async () => {
  const copy = (folder: string) => ({
    [`${folder}server/app.ts`]: app(`app.get("/api/notes", (req, res) => res.json([]));`),
    [`${folder}web/api.ts`]: 'export const notes = () => fetch(process.env.API + "/api/notes");',
  });
  const { pairs } = checkAll(await read({ ...copy(""), ...copy("mobile/") }));
  expect(pairs.map(({ consumer, provider }) => [consumer.location.file, provider.location.file]).sort()).toEqual([
    ["mobile/web/api.ts", "mobile/server/app.ts"],
    ["web/api.ts", "server/app.ts"],
  ]);
});

test("a base with a name of its own and no resource of the project is another server's", async () => {
  const names = Array.from({ length: 30 }, (_, at) => `things${"abcdef"[at % 6]}${"uvwxy"[at % 5]}`);
  const server = app(names.map((name) => `app.get("/v2/${name}", (q, r) => r.json({}));`).join(""));
  const call = (base: string, path: string) =>
    `export const ${path.replace(/\W/g, "")} = () => fetch(\`\${settings.${base}}/${path}\`);`;
  const calls = [
    ...names.map((name) => call("apiUrl", name)),
    call("apiUrl", "gone"),
    call("identityUrl", "oauth2/token"),
  ];
  expect(
    await findings({ "app.ts": server, "web.ts": `import { settings } from "unread"; ${calls.join("\n")}` }),
  ).toEqual([expect.stringContaining("No route serves GET /gone")]);
});
