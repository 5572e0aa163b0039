// Checks the packages as a user gets them: lints them, publishes them to a local registry, and installs from it.
// It needs the network, for Verdaccio and for third-party dependencies.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { publint } from "publint";
import { root, workspaces } from "./workspaces.mjs";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "suss-verify-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
const install = (cwd, ...args) => run(cwd, "npm", "install", "--no-audit", "--no-fund", ...args);
const suss = (cwd, ...args) => run(cwd, process.execPath, path.join(root, "bin/suss.js"), ...args);

const STEPS = { lint, templates, registry, tarball };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS)) {
  await STEPS[name]();
  console.log(`ok ${name}`);
}
process.exit(0);

async function lint() {
  for (const { folder } of workspaces()) {
    const { messages } = await publint({ pkgDir: path.join(root, folder), level: "warning", pack: false });
    assert.deepEqual(messages, [], folder);
    assert.ok(fs.existsSync(path.join(root, folder, "README.md")), `${folder} has no README`);
  }
}

function templates() {
  const app = project("templates", {
    "app.js": 'import { createApp } from "demo";\ncreateApp().get("/a", (request, response) => response.json({}));',
    "b.demo.yaml": "routes: [{ method: GET, path: /b }]",
  });
  for (const kind of ["pack", "contract", "command"]) {
    const folder = path.join(scratch, kind);
    suss(scratch, "new", kind, "demo", "--dir", folder);
    install(folder);
    run(folder, "npm", "test");
    const packed = path.join(folder, run(folder, "npm", "pack", "--silent").trim());
    if (kind !== "command") install(app, packed);
  }
  assert.match(suss(app, "inspect"), /GET \/a {2}\(demo[\s\S]*GET \/b {2}\(demo/);
}

async function registry() {
  const flags = await startRegistry();
  run(root, "npm", "publish", "--workspaces", ...flags);

  const hono = project("hono", {
    "api.js":
      'import { Hono } from "hono";\nnew Hono().get("/a", (c) => c.json({ a: 1 }, c.req.query("b") ? 404 : 200));',
    "web.js": 'export const load = async () => (await (await fetch("/a")).json()).a;',
  });
  install(hono, "@suss/cli", "@suss/pack-hono", "@suss/pack-fetch", ...flags);
  assert.match(run(hono, "npx", "--no", "suss", "check"), /unhandledProviderCase/);

  const format = project("format", {
    "use.mjs": 'import { parseSummaries } from "@suss/behavioral-ir";\nparseSummaries([]);',
  });
  install(format, "@suss/behavioral-ir", ...flags);
  run(format, process.execPath, "use.mjs");
  const installed = fs.readdirSync(path.join(format, "node_modules")).filter((name) => !name.startsWith("."));
  assert.deepEqual(installed, ["@suss", "zod"]);
}

function tarball() {
  const packed = run(root, "npm", "pack", "--silent", "--pack-destination", scratch).trim().split("\n").at(-1);
  const shop = path.join(project("tarball", {}), "shop");
  install(path.dirname(shop), path.join(scratch, packed));
  fs.cpSync(path.join(root, "examples/shop"), shop, { recursive: true });
  assert.match(run(path.dirname(shop), "npx", "--no", "--", "suss", "check", "--cwd", shop), /unhandledProviderCase/);
  run(path.dirname(shop), "npx", "--no", "--", "suss", "new", "pack", "demo");
  install(path.join(shop, "../suss-pack-demo"));
  run(path.join(shop, "../suss-pack-demo"), "npm", "test");
}

/** Gives the flags that point npm at it. suss's own scope is never fetched from, or sent to, the registry behind it. */
async function startRegistry() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  probe.close();
  const config = {
    storage: "./storage",
    uplinks: { upstream: { url: run(root, "npm", "config", "get", "registry").trim() } },
    packages: { "@suss/*": { access: "$all", publish: "$all" }, "**": { access: "$all", proxy: "upstream" } },
  };
  const home = project("verdaccio", { "config.yaml": JSON.stringify(config) });
  install(home, "verdaccio@6.1");
  const args = ["node_modules/verdaccio/bin/verdaccio", "--config", "config.yaml", "--listen", address];
  const server = spawn(process.execPath, args, { cwd: home, stdio: "ignore" });
  process.on("exit", () => server.kill());
  while (!(await fetch(`http://${address}/-/ping`).catch(() => undefined))?.ok) {
    assert.equal(server.exitCode, null, "Verdaccio did not start");
    await sleep(500);
  }
  return [`--registry=http://${address}`, `--@suss:registry=http://${address}`, `--//${address}/:_authToken=local`];
}

function project(name, files) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  for (const [file, text] of Object.entries({ "package.json": '{ "private": true }', ...files })) {
    fs.writeFileSync(path.join(folder, file), text);
  }
  return folder;
}
