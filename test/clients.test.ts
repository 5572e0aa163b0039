// Ways in which real clients handle a response, read from source and checked against one route.
import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import faraday from "@suss/pack-faraday";
import fetch from "@suss/pack-fetch";
import requests from "@suss/pack-requests";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const SERVER = `
import express from "express";
const app = express();
app.get("/api/order", (req, res) => {
  const row = db.find();
  if (!row) return res.status(404).json({ error: "missing" });
  res.json({ id: row.id, lines: [{ sku: row.sku }], owner: { name: row.name } });
});`;

async function kindsFor(body: string): Promise<string[]> {
  const client = `import axios from "axios"; export async function load(ui) { const url = "/api/order"; ${body} }`;
  const summaries = await readFixture({
    packs: [express, fetch, axios],
    files: { "app.ts": SERVER, "web.ts": client },
  });
  const { findings, pairs } = checkAll(summaries);
  expect(pairs).not.toEqual([]);
  return findings.filter(({ severity }) => severity !== "info").map(({ kind, consumer }) => consumer.field ?? kind);
}

const GET = "const res = await fetch(url);";
const BODY = `${GET} if (!res.ok) throw new Error(); const body = await res.json();`;

test.each([
  `${GET} return res.ok;`,
  `${BODY} return ["id", "urgent"].filter((flag) => body[flag] === true);`,
  `${GET} const { id, error } = await res.json(); if (!res.ok) throw new Error(error); return id;`,
  `${BODY} return Array.isArray(body) ? body[0] : body.note !== undefined;`,
  `const first = await fetch("/other"); if (!first.ok) return; ${GET} if (res.ok) ui.show(); else ui.fail();`,
  `const first = await fetch("/other"); if (first.status === 410) return; ${BODY} return body.id;`,
  `const res = await fetch(ui.isNew ? url : "/other"); if (!res.ok) return; const body = await res.json(); return ui.isNew ? body.id : body.total;`,
  `${GET} ui.set(res.ok);`,
  `${GET} ui.toast(res.ok ? "done" : "failed"); if (res.ok) ui.close();`,
  `fetch(url).then(async (res) => { if (!res.ok) return; ui.show(await res.json()); });`,
  `${GET} ui.set(res.status);`,
  `${GET} ui.failed = !res.ok;`,
  `${GET} if (!res.ok) ui.error = "failed"; else ui.order = await res.json();`,
  `${GET} if (!res.ok) return; ui.show(await res.json());`,
  `${GET} if (!res.ok) console.error("failed");`,
  `${GET} return res.ok ? res.json() : null;`,
  `${GET} return { ok: res.ok, data: await res.json() };`,
  `${GET} ui.show(res.ok ? "done" : "failed");`,
  `${GET} if ([500, 404].includes(res.status)) return null; return res.json();`,
  `${GET} if (Math.floor(res.status / 100) !== 2) throw new Error(); return res.json();`,
  `${GET} if (String(res.status).startsWith("4")) throw new Error(); return res.json();`,
  `${GET} if (res.statusText !== "OK") throw new Error(); return res.json();`,
  `${GET} ui.check(res); return res.json();`,
  `${GET} const body = await res.json(); if (body.error) return ui.show(body.error); return body.id;`,
  `${GET} const { error, id } = await res.json(); return error ? null : id;`,
  `${GET} const body = await res.json(); if ("error" in body) throw new Error(); return body;`,
  `${GET} const body = await res.json(); if (!body.id) throw new Error(); return body;`,
  `${GET} const body = await res.json(); if (!res.ok) throw new Error(body.message || body.error); return body.id;`,
  `${GET} if (!res.ok) { const body = await res.json(); throw new Error(body.error || body.message); }`,
  `${GET} if (!res.ok) { const body = await res.json(); throw new Error(body?.message ?? "failed"); }`,
  `try { ${GET} if (!res.ok) throw new Error(); ui.show(await res.json()); } catch { ui.fail(); }`,
  `try { ${GET} if (!res.ok) throw new Error(); ui.show(await res.json()); } catch {}`,
  `fetch(url).then((res) => { if (!res.ok) throw new Error(); return res.json(); }).then(ui.show).catch(ui.fail);`,
  `return new Promise((resolve, reject) => fetch(url).then((res) => (res.ok ? resolve(res.json()) : reject(res))));`,
  `${BODY} return body.lines.map((line) => line.sku).length + body.owner.name.length;`,
  `${BODY} body.total = 1; return body.total;`,
  `${BODY} body.lines.forEach((line) => { line.picked = false; }); return body.lines.map((line) => line.picked);`,
  `${BODY} return "note" in body ? body.note : "";`,
  `${BODY} return Object.hasOwn(body, "note") ? body.note : "";`,
  `${BODY} return Number(body.count) || 0;`,
  `${BODY} const { note = "" } = body; return note;`,
  `${BODY} return body.note?.text;`,
  `${BODY} if (body.note) ui.show(body.note);`,
  `${BODY} return body.note && body.note.text;`,
  `${BODY} return body.note ? body.note : "";`,
  `try { return (await axios.get(url)).data.id; } catch (error) { ui.show(error.response.data.error); }`,
  `const res = await axios.get(url, { validateStatus: (status) => status < 400 }); return res.data.id;`,
])("nothing is wrong with: %s", async (body) => expect(await kindsFor(body)).toEqual([]));

test.each([
  [`${GET} return (await res.json()).id;`, "unhandledProviderCase"],
  [`${GET} if (res.ok) ui.show(await res.json());`, "unhandledProviderCase"],
  [`fetch(url).then(async (res) => { if (res.ok) ui.show(await res.json()); });`, "unhandledProviderCase"],
  [`${GET} return (await res.json()).lines ?? [];`, "unhandledProviderCase"],
  [`try { ${GET} ui.show(await res.json()); } catch { ui.fail(); }`, "unhandledProviderCase"],
  [`const res = await axios.get(url, { validateStatus: () => true }); return res.data.id;`, "unhandledProviderCase"],
  [`${GET} if (res.status === 410) return null; if (!res.ok) throw new Error();`, "deadConsumerBranch"],
  [`${BODY} return body.total;`, "total"],
  [`${BODY} return body.owner.email;`, "owner.email"],
  [`${BODY} return body.lines.map((line) => line.price);`, "lines[].price"],
  [`${BODY} for (const { price } of body.lines) ui.show(price);`, "lines[].price"],
  [`const { data: { total } } = await axios.get(url); return total;`, "total"],
  [`${GET} if (!res.ok) throw new Error((await res.json()).message);`, "message"],
])("%s gives %s", async (body, expected) => expect(await kindsFor(body)).toEqual([expected]));

test.each([
  [
    axios,
    "send.js",
    `import axios from "axios"; export const send = (method, path) => axios[method]("/api/" + path);`,
    `import { send } from "./send.js"; export const add = async () => (await send("post", "notes")).data;`,
  ],
  [
    requests,
    "send.py",
    `import requests\ndef send(method, path): return getattr(requests, method.lower())("http://shop/api/" + path)`,
    `from send import send\ndef add(): return send("POST", "notes").json()`,
  ],
  [
    faraday,
    "app/models/sender.rb",
    `class Sender\n  def deliver(method, path) = Faraday.new(url: "http://shop").public_send(method, path)\nend`,
    `class Notes\n  def add = Sender.new.deliver(:post, "/api/notes").body\nend`,
  ],
])(
  "a wrapper that picks the client's method by name is read at its callers (%#)",
  async (pack, file, wrapper, caller) => {
    const files = { [file]: wrapper, [file.replace(/\w+\./, "notes.")]: caller };
    expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["POST /api/notes"]);
  },
);

test("a helper that words a dozen failures in many ways gives one branch for each status that it names", async () => {
  const wordings = Array.from({ length: 12 }, (_, n) => `if (body.code === ${n}) throw new Error("${n}");`).join(" ");
  const client = `function fail(res, body) { if (res.status === 404) throw new Error("gone"); ${wordings} throw new Error(); }
    export async function load() { const res = await fetch("/api/order"); if (!res.ok) fail(res, await res.json()); }`;
  const summaries = await readFixture({ packs: [express, fetch], files: { "app.ts": SERVER, "web.ts": client } });
  const call = summaries.find(({ kind }) => kind === "client");
  expect(call?.transitions.map(({ output }) => output.type).sort()).toEqual(["throw", "throw", "void"]);
  expect(checkAll(summaries).findings.filter(({ kind }) => kind === "unhandledProviderCase")).toEqual([]);
});

test("a client that names one success, and then tells both apart by their bodies, handles both", async () => {
  const files = {
    "app.ts": `import express from "express";
      express().get("/job", (req, res) => db.has() ? res.json({ state: "ready", url: "a" }) : res.status(202).json({ state: "queued" }));`,
    "web.ts": `export async function poll(ui) {
      const res = await fetch("/job"); const job = await res.json();
      if (!res.ok && res.status !== 202) return ui.fail();
      if (job.state === "ready") ui.open(job.url); else ui.wait();
    }`,
  };
  const { findings, pairs } = checkAll(await readFixture({ packs: [express, fetch], files }));
  expect(pairs).toHaveLength(1);
  expect(findings).toEqual([]);
});

test("an empty record that other code replaces is not taken to be an empty body", async () => {
  const files = {
    "app.ts": `import express from "express";
      express().post("/notes", (req, res) => res.sendStatus(req.body.title ? 201 : 400));`,
    "store.ts": `import axios from "axios"; const state = { draft: {} };
      export const edit = (given, note) => { given.draft = note; };
      export const save = async () => { await axios.post("/notes", state.draft); };`,
  };
  const { findings, pairs } = checkAll(await readFixture({ packs: [express, axios], files }));
  expect(pairs).toHaveLength(1);
  expect(findings).toEqual([]);
});
