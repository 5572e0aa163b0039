// A value is not what its declaration says once other code has changed it.
import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import fetch from "@suss/pack-fetch";
import { readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";

const server = (code: string) => `import express from "express"; const app = express(); ${code}`;

describe("state that an earlier request may have changed", () => {
  test.each([
    ["let job = { running: false }", "job = { running: true }", "job.running"],
    ["const job = { phase: 'idle' }", "Object.assign(job, next)", "job.phase === 'busy'"],
    ["const job = { running: false }", "job[next] = true", "job.running"],
    ["const job = { name: 'sync' }", "job.startedAt = next", "job.startedAt"],
    ["const all = { sync: { running: false } }", "all.sync = next", "all.sync.running"],
  ])("%s, after %s", async (declaration, change, busy) => {
    const route = `app.post("/a", (req, res) => res.sendStatus(${busy} ? 409 : 202));`;
    const statuses = async (code: string) =>
      routesOf(await readFixture({ packs: [express], files: { "app.js": server(code) } }))["POST /a"];
    expect(await statuses(`${declaration}; export function start(next) { ${change} } ${route}`)).toEqual([202, 409]);
    expect(await statuses(`${declaration}; ${route}`)).toEqual([202]);
  });

  test("a record that only some start-ups make is state too", async () => {
    const code = `let job; if (process.env.SYNC) job = { running: false };
      export function start() { job = { running: true } }
      app.post("/a", (req, res) => res.sendStatus(job && job.running ? 409 : 202));`;
    const summaries = await readFixture({ packs: [express], files: { "app.js": server(code) } });
    expect(routesOf(summaries)).toEqual({ "POST /a": [202, 409] });
  });

  test("a table of statuses is kept, whatever shares its name", async () => {
    const code = `const errors = { gone: 410 }; function check(errors, name) { errors[name] = "required" }
      app.get("/a", (req, res) => res.sendStatus(errors.gone));`;
    expect(routesOf(await readFixture({ packs: [express], files: { "app.js": server(code) } }))).toEqual({
      "GET /a": [410],
    });
  });

  test.each([
    ["job = {'running': False}", "job.update(running=True)", "job['running']"],
    ["class Job:\n    running = False\njob = Job()", "job.running = True", "job.running"],
  ])("%j in Python", async (declaration, change, busy) => {
    const main = `from fastapi import FastAPI, HTTPException
app = FastAPI()
${declaration}
def start(): ${change}
@app.post("/a")
def run():
    if ${busy}: raise HTTPException(409)
`;
    expect(routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))).toEqual({
      "POST /a": [200, 409],
    });
  });
});

describe("a field that a client reads", () => {
  async function findings(handler: string, client = "show((await (await fetch('/a')).json()).link)") {
    const files = {
      "app.ts": server(`interface Note { id: string }
        app.get("/a", async (req, res) => { const note: Note = await load(); ${handler} });`),
      "page.ts": `export async function open() { ${client} }`,
    };
    const result = checkAll(await readFixture({ packs: [express, fetch], files }));
    expect(result.pairs).toHaveLength(1);
    return result.findings.filter(({ severity }) => severity !== "info").map(({ kind }) => kind);
  }

  test("is missing when the type lacks it", async () => {
    expect(await findings("res.json(note)")).toEqual(["misreadProviderResponse"]);
    expect(await findings("note.other = 1; res.json(note)")).toEqual(["misreadProviderResponse"]);
  });

  test.each(["note.link = '/'", "Object.assign(note, req.query)", "note[req.query.key] = 1", "decorate(note)"])(
    "may be there after %s",
    async (change) => expect(await findings(`${change}; res.json(note)`)).toEqual([]),
  );

  test("is not read off the body when only a part of that can be left by `&&` and `||`", async () => {
    const client = `const res = await fetch("/a"); const body = res.ok ? await res.json() : null;
      show(((body && body.note) || {}).id)`;
    expect(await findings("res.json({ note })", client)).toEqual([]);
  });

  test("throws into the catch when a failure lacks its parent", async () => {
    const handler = "note ? res.json({ note }) : res.status(404).json({ error: 'none' })";
    const reading = (field: string) => `try { show((await (await fetch("/a")).json()).${field}) } catch { warn() }`;
    expect(await findings(handler, reading("note.id"))).toEqual([]);
    expect(await findings(handler, reading("note.map((each) => each)"))).toEqual([]);
    expect(await findings(handler, reading("note"))).toEqual(["unhandledProviderCase"]);
  });
});

test.each([
  ["if (data.success) done(); else warn(data.message);", []],
  ["done(data.message);", ["unhandledProviderCase"]],
])("a helper that sends the request and goes on with `%s` gives its caller %j", async (use, expected) => {
  const files = {
    "app.ts": server(`app.post("/run/:mode", (req, res) =>
      busy() ? res.status(409).json({ message: "busy" }) : res.json({ success: true, message: "ok" }));`),
    "run.ts": `export async function run(mode) {
      const data = await (await fetch("/run/" + mode, { method: "POST" })).json(); ${use}
    }`,
    "page.ts": 'import { run } from "./run"; export const sync = () => { run("sync"); };',
  };
  const { findings } = checkAll(await readFixture({ packs: [express, fetch], files }));
  expect(findings.filter(({ severity }) => severity !== "info").map(({ kind }) => kind)).toEqual(expected);
});
