// A file of routes that nothing imports serves nothing.
import fastapi from "@suss/pack-fastapi";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, findings, read } from "../support/read-app.js";

const router = (path: string) =>
  `import { Router } from "express"; export default Router().get("${path}", (req, res) => res.json({}));`;

const project = (setUp = "") => ({
  "app.ts": app(`
    import users from "./routes/users"; import notes from "./routes/notes";
    app.use("/api/users", users); app.use("/api/notes", notes); ${setUp}`),
  "routes/users.ts": router("/"),
  "routes/notes.ts": router("/"),
  "routes/webhooks.ts": router("/:id/log"),
});
const paths = async (files: Record<string, string>) => Object.keys(routesOf(await read(files))).sort();

test("its routes are left out", async () => {
  expect(await paths(project())).toEqual(["GET /api/notes", "GET /api/users"]);
});

test("a call to one of them is told which file has the route", async () => {
  const client = `export const users = () => fetch("/api/users"), notes = () => fetch("/api/notes");
    export const log = (id) => fetch(\`/api/webhooks/\${id}/log\`);
    export const other = (id) => fetch(\`/api/users/\${id}/log\`);`;
  expect((await findings({ ...project(), "web/api.ts": client })).sort()).toEqual([
    expect.stringMatching(/^No route serves GET \/api\/users\/{id}\/log. The nearest is /),
    "No route serves GET /api/webhooks/{id}/log. routes/webhooks.ts has such a route, but nothing imports it",
  ]);
});

test.each([
  ["an import that was not resolved", `import hooks from "#alias/routes/webhooks"; app.use("/api/hooks", hooks);`],
  ["a library that is given its name", `import lazy from "lazy"; lazy(app, "./routes/webhooks.js");`],
  ["a name that is joined to its folder", `app.use(require("./routes/" + process.env.EXTRA));`],
  ["a name in a template", `app.use(await import(\`./routes/\${process.env.EXTRA}\`));`],
])("its routes stay where it may be loaded by %s", async (_, setUp) => {
  expect(await paths(project(setUp))).toContain("GET /{id}/log");
});

test("its routes stay in a folder whose files are mostly not imported", async () => {
  expect(await paths({ ...project(), "routes/plugins.ts": router("/all") })).toContain("GET /{id}/log");
});

test.each([
  ["", false],
  ["for name in lib.extras(): app.include_router(importlib.import_module(f'routers.{name}').router)", true],
])("a Python module is judged alike: %s", async (setUp, isKept) => {
  const module = (name: string) => `from fastapi import APIRouter
router = APIRouter()
@router.get("/${name}")
def read(): return {}
`;
  const files = {
    "main.py": `import importlib, lib
from fastapi import FastAPI
from routers import notes, users
app = FastAPI()
app.include_router(notes.router)
app.include_router(users.router)
${setUp}
`,
    ...Object.fromEntries(["notes", "users", "webhooks"].map((name) => [`routers/${name}.py`, module(name)])),
  };
  const routes = routesOf(await readFixture({ packs: [fastapi], files }));
  expect(routes).toHaveProperty(["GET /notes"]);
  expect("GET /webhooks" in routes).toBe(isKept);
});

test("a call to one of them is reported though no served route starts like it", async () => {
  const files = {
    ...project(),
    "app.ts": app(`import users from "./routes/users"; import notes from "./routes/notes";
      app.use("/users", users); app.use("/notes", notes);`),
    "routes/webhooks.ts": router("/:action"),
    "web/api.ts": `export const users = () => fetch("/users"), notes = () => fetch("/notes");
      export const a = () => fetch("/webhooks/a"), b = () => fetch("/webhooks/b"), c = () => fetch("/webhooks/c");
      export const elsewhere = () => fetch("/billing/plans");`,
  };
  expect(await findings(files)).toEqual(Array(3).fill(expect.stringContaining("routes/webhooks.ts has such a route")));
});
