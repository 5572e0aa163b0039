// Clients that are right about their route, in ways that are easy to misjudge.
import { expect, test } from "vitest";
import { app, findings } from "../support/read-app.js";

const check = (handler: string, client: string) =>
  findings({
    "app.ts": app(`app.all("/api/a", (req, res) => { ${handler} });`),
    "web.ts": `import axios from "axios"; import _ from "lodash"; const url = "/api/a";
      export async function load(given) { ${client} }`,
  });

test.each([
  ["{ a: 1 }", 'show(data.hasOwnProperty("b") ? data.b : data.a)'],
  ["{ a: 1 }", 'show(Object.keys(data).includes("b") ? data.b : data.a)'],
  ["{ a: 1 }", "show(_.isEmpty(data.b) ? 1 : data.b)"],
  ["{ a: 1 }", "show(_.defaultTo(data.b, 0))"],
  ["{ a: 1 }", "show(Number.isFinite(data.b) ? data.b : 0)"],
  ["[1]", "show(Array.isArray(data) ? data : data.items)"],
  ["{ rows: [1] }", "show(Array.isArray(data.rows) ? data.rows : data.rows.items)"],
  ["[{ a: 1 }]", "data.push({ b: 1 }); show(data.map((row) => row.b))"],
])("%s is not misread by %s", async (body, use) => {
  expect(await check(`res.json(${body})`, `const { data } = await axios.get(url); ${use}`)).toEqual([]);
});

test("a field that is read where the body is no list is still judged", async () => {
  const client = "const { data } = await axios.get(url); show(Array.isArray(data) ? data : data.items)";
  expect(await check("res.json({ rows: [] })", client)).toHaveLength(1);
});

test.each([
  'show((await axios.get(url, { responseType: "blob" })).data.size)',
  "show(JSON.parse(await (await fetch(url)).text(), given).aB)",
])("%s reads no field of the body", async (client) => {
  expect(await check("res.json({ a_b: 1 })", client)).toEqual([]);
});

test.each([
  "const api = axios.create({ params: { key: 1 } });",
  "const api = axios.create(); api.interceptors.request.use((c) => ({ ...c, params: { ...c.params, key: 1 } }));",
])("%s adds its parameter to those of a call", async (client) => {
  const handler = "res.sendStatus(req.query.key ? 200 : 400)";
  expect(await check(handler, `${client} await api.get(url, { params: { page: 1 } })`)).toEqual([]);
  expect(await check(handler, "await axios.get(url, { params: { page: 1 } })")).toHaveLength(1);
});

test("a name with brackets is the parameter's", async () => {
  const handler = "res.sendStatus(req.query.tags ? 200 : 400)";
  expect(await check(handler, 'await axios.get(url, { params: { "tags[]": 1 } })')).toEqual([]);
});

test("one test of two responses handles the failures of both", async () => {
  const client = `try {
      const [other, note] = await Promise.all([fetch("https://example.com/other"), fetch(url)]);
      if (!other.ok || !note.ok) throw new Error("failed");
      setNote(await note.json());
    } catch { setError("failed"); }`;
  expect(await check('isGone() ? res.status(404).json({ error: "gone" }) : res.json({})', client)).toEqual([]);
});

test.each([
  ["show(body.state, body.message)", 0],
  ["show(body.state, body.message, body.id)", 1],
  ["show(body.message)", 1],
])("a failure that comes to %s gives %i warnings", async (use, count) => {
  const handler = `if (req.query.a) return res.status(409).json({ state: "error", message: "No" });
    res.json({ state: "success", message: "Done", id: 1 })`;
  const client = `const body = await (await fetch(url + "?a=" + given, { method: "POST" })).json(); ${use}`;
  expect(await check(handler, client)).toHaveLength(count);
});

test.each([
  ["{ success: true }", "return data.data", 0],
  ["{ success: true }", "return data.data.id", 1],
  ["{ success: true, note: { id: 1 } }", "return data.data", 1],
])("a write that is answered with %s and goes on to %s gives %i errors", async (body, use, count) => {
  expect(await check(`res.json(${body})`, `const { data } = await axios.post(url); ${use}`)).toHaveLength(count);
});

test.each([
  ["{ order: { id: 1 } }", 0],
  ["{ sale: { id: 1 } }", 1],
])("%s gives %i errors where an order is taken out of the body if it is there", async (body, count) => {
  const client = "const { data } = await axios.get(url); const order = data.order || data.po || data; show(order.id)";
  expect(await check(`res.json(${body})`, client)).toHaveLength(count);
});

test.each([
  ["[502, 503, 504]", 0],
  ["[503]", 1],
])("waiting after %s gives %i warnings", async (statuses, count) => {
  const client = `const res = await fetch(url); if (${statuses}.includes(res.status)) return wait(); show(await res.json())`;
  expect(await check("res.json({})", client)).toHaveLength(count);
});

test.each([
  ["{ a: { id: 1 } }", "{ b: 1 }", "if (data.a) show(data.a.id); else show(data.why.text)"],
  ["{ token: sign() }", "{ a: 1 }", "if (data.token) show(data.token); else show(data.why)"],
  ['{ kind: "a", x: 1 }', '{ kind: "b", x: 1 }', 'show(data.kind === "a" ? data.x : data.y)'],
  ["{ r: { a: 1 } }", "{ r: { a: 1, mfa: true } }", "show(data.r.mfa ? data.r.challenge : data.r.a)"],
  ["{ items: [1] }", "{ rows: [1] }", "show(Array.isArray(data.items) ? data.items : data.results)"],
  ["[{ node: { x: 1 } }]", "[{ y: 1 }]", "show(data.map((item) => (item.node || item).x))"],
  ["{ data: { order: { id: 1 } } }", "{ data: { sale: 1 } }", "show((data.data.order ?? data.data).id)"],
  ['[{ kind: "a" }]', '[{ kind: "b" }]', 'for (const item of data) if (item.kind === "b") show(item.size)'],
])("%s is read rightly, and %s wrongly, by %s", async (right, wrong, use) => {
  const client = `const { data } = await axios.get(url); ${use}`;
  expect(await check(`res.json(${right})`, client)).toEqual([]);
  expect(await check(`res.json(${wrong})`, client)).toHaveLength(1);
});

test.each([
  [
    "a proxy that hands on each status",
    `const answer = await fetch("/notes", { method: "DELETE" });
     if (answer.status === 204) return new Response(null, { status: answer.status });
     return Response.json(await answer.json(), { status: answer.status });`,
  ],
  ["a look at one header", 'show((await fetch("/notes")).headers.get("x-release"));'],
  [
    "a failure's details, of which one has a default",
    `const answer = await fetch("/notes", { method: "DELETE" });
     if (answer.ok) return;
     const { detail } = await answer.json();
     throw new Failure(detail.message ?? "failed", detail.code);`,
  ],
  ["a helper that does not parse a 204", 'show(await send("/notes"));'],
])("%s is no fault", async (_, body) => {
  const server = app(`const answer = (req, res) =>
    req.user ? res.json({ count: 1 }) : res.status(403).json({ detail: [{ msg: "no" }] });
    app.get("/notes", answer).delete("/notes", answer);`);
  const helper = `async function send(url) {
      const answer = await fetch(url);
      if (!answer.ok) throw new Error("failed");
      return answer.status === 204 ? undefined : answer.json();
    }`;
  expect(await findings({ "app.ts": server, "web.ts": `${helper} export async function clear() { ${body} }` })).toEqual(
    [],
  );
});

test("a status that only a hand-run script allows for is no warning", async () => {
  const probe = 'export const probe = async () => { if ((await fetch("/a")).status === 418) fail(); };';
  const server = app('app.get("/a", (req, res) => res.end());');
  const counts = ["scripts/probe.ts", "backend/debug_api.ts", "check-logs.js", "web/probe.ts", "src/check-in.ts"].map(
    async (file) => (await findings({ "app.ts": server, [file]: probe })).length,
  );
  expect(await Promise.all(counts)).toEqual([0, 0, 0, 1, 1]);
});

test("a factory offers every operation of a resource, and the server need not have them all", async () => {
  const web = `const resource = (name) => ({
      list: () => fetch("/api/" + name),
      remove: (id) => fetch("/api/" + name + "/" + id, { method: "DELETE" }),
    });
    export const notes = resource("notes");`;
  const server = app('app.get("/api/notes", (req, res) => res.end());');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test.each(["show(data.map((row) => row.b))", "for (const row of data) show(row.b)", "show(data[0].b)"])(
  "a failure's record hides no field that the items lack: %s",
  async (use) => {
    const handler = 'if (!req.user) return res.status(401).json({ error: "x" }); res.json([{ a: 1 }])';
    const found = await check(handler, `const { data } = await axios.get(url); ${use}`);
    expect(found).toEqual([expect.stringMatching(/reads "(\[\]|0)\.b"/)]);
  },
);

test("a record that is declared as one is not sent as a wrapper sends a form", async () => {
  const web = `import axios from "axios";
    const put = (url: string, data: any) => (data instanceof FormData ? axios.post(url, data) : axios.put(url, data));
    export const save = (note: { title: string }) => put("/api/a", note);`;
  expect(await findings({ "app.ts": app('app.put("/api/a", (q, r) => r.json({}))'), "web.ts": web })).toEqual([]);
});

test("an item of a list of paths may hold a slash", async () => {
  const web = `export const all = () => fetch("/api/files").then((response) => response.ok);
    export const open = (paths) => paths.split(",").filter((each) => each).map((each) => fetch("/api/files/" + each.trim()));`;
  const server = app('app.get(["/api/files", "/api/files/:kind/:name"], (q, r) => r.json({}))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test.each([
  ['req.headers["content-type"].includes("multipart")', 0],
  ["req.user.isAdmin", 1],
])("where %s chooses between two successes, a field of one gives %i findings", async (choice, count) => {
  const handler = `if (${choice}) return res.status(201).json({ image: 1 }); res.status(202).json({ job: 1 })`;
  expect(await check(handler, "show((await axios.post(url, given)).data.image)")).toHaveLength(count);
});

test("the requests of an end-to-end suite's helpers are left out", async () => {
  const files = {
    "app.ts": app('app.get("/api/a", (q, r) => r.json({}))'),
    "web.ts": 'export const load = async () => (await fetch("/api/a")).ok;',
    "tests-e2e/helpers.ts": 'export const reset = () => fetch("/api/b");',
  };
  expect(await findings(files)).toEqual([]);
});

test.each([
  [["a", "b"], 2],
  [["a", "b", "c"], 0],
  [["a", "b", "c", "d?team=1"], 3],
])("calls to %j, whose routes all require a team, give %i errors", async (paths, count) => {
  const guard = "(req, res) => res.sendStatus(req.query.team ? 200 : 400)";
  const server = app(["a", "b", "c", "d"].map((name) => `app.get("/${name}", ${guard});`).join(""));
  const web = paths.map((path) => `export const ${path[0]} = async () => (await fetch("/${path}")).ok;`).join("\n");
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test.each([
  ['if ("pending" in data && data.pending) poll(); else show(data.report)', 0],
  ["show(data.report)", 1],
])("where a 202 is pending, a callback's %s gives %i findings", async (use, count) => {
  const handler = "if (req.user.isNew) return res.status(202).json({ pending: true }); res.json({ report: 1 })";
  expect(await check(handler, `given.forEach(() => { axios.get(url).then(({ data }) => { ${use} }); })`)).toHaveLength(
    count,
  );
});
