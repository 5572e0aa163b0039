import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import express from "../src/index.js";

const ROUTER = `module.exports = require("express").Router().get("/all", (req, res) => res.json([]));`;

async function routes(code: string, files: Record<string, string>) {
  const main = `const app = require("express")(); ${code}`;
  return routesOf(await readFixture({ packs: [express], files: { "app.js": main, ...files } }));
}

test.each([
  `require("require-dir")("./routes")`,
  `require("require-directory")(module, "./routes")`,
  `require("require-all")(__dirname + "/routes")`,
])("the routers of %s are mounted under their files' names", async (load) => {
  const code = `for (const [name, router] of Object.entries(${load})) app.use("/" + name, router);`;
  expect(await routes(code, { "routes/notes.js": ROUTER, "routes/README.md": "" })).toEqual({
    "GET /notes/all": [200],
  });
});

test("consign calls each module with the application, and keeps what it gives there", async () => {
  const code = `require("consign")({ cwd: "src" }).include("controllers").then("routes").exclude("routes/old").into(app);`;
  const files = {
    "src/controllers/notes.js": "module.exports = () => ({ add: (req, res) => res.sendStatus(201) });",
    "src/routes/notes.js": `module.exports = (app) => { app.post("/notes", app.controllers.notes.add) };`,
    "src/routes/old/notes.js": `module.exports = (app) => { app.put("/notes", app.controllers.notes.add) };`,
  };
  expect(await routes(code, files)).toEqual({ "POST /notes": [201] });
});

test("a router that is required on each request is mounted where that happens", async () => {
  const code = `app.use("/notes", (req, res, next) => require("./notes")(req, res, next));`;
  expect(await routes(code, { "notes.js": ROUTER })).toEqual({ "GET /notes/all": [200] });
});

test("routers that the callback of fs.readdir mounts", async () => {
  const files = {
    "app.js": `const app = require("express")();
      require("fs").readdir("./parts", (error, names) => names.forEach((name) => app.use("/" + name, require("./parts/" + name))));`,
    "parts/notes/index.js": 'module.exports = require("express").Router().get("/", (req, res) => res.json([]));',
  };
  expect(routesOf(await readFixture({ packs: [express], files }))).toEqual({ "GET /notes": [200] });
});

test("a router under a pattern whose prefix is optional", async () => {
  const code = `const express = require("express");
    express().use(/(\\/api)?/, express.Router().get("/notes", (req, res) => res.json([])));`;
  const routes = routesOf(await readFixture({ packs: [express], files: { "app.js": code } }));
  expect(Object.keys(routes).sort()).toEqual(["GET /api/notes", "GET /notes"]);
});
