import { createRequire } from "node:module";
import expressPack from "@suss/pack-express";
import fetchPack from "@suss/pack-fetch";
import honoPack from "@suss/pack-hono";
import inject, { type DispatchFunc } from "light-my-request";
import { type Dialect, indent, print } from "../print.js";
import type { Program, Query, Statement } from "../program.js";
import { type Files, type Observed, parseBody, type Target } from "./target.js";

const load = createRequire(import.meta.url);

const JAVASCRIPT: Omit<Dialect, "parameter" | "send" | "raise"> = {
  operators: { and: "&&", or: "||", not: "!", equal: "===", unequal: "!==" },
  ternary: (test, first, second) => `(${test}) ? ${first} : ${second}`,
  assign: (name, value) => `${name} = ${value};`,
  truth: (test) => `!!(${test})`,
  if: (test, first, second) => [
    `if (${test}) {`,
    ...indent(first),
    ...(second.length > 0 ? ["} else {", ...indent(second)] : []),
    "}",
  ],
  switch: (subject, [x = [], y = [], other = []], fallsThrough) => [
    `switch (${subject}) {`,
    ...indent([
      'case "x":',
      ...indent([...x, fallsThrough ? "" : "break;"]),
      'case "y":',
      ...indent([...y, "break;"]),
      "default:",
      ...indent(other),
    ]),
    "}",
  ],
  loop: (item, body) => [`for (const ${item} of ["x", "y"]) {`, ...indent(body), "}"],
  leave: { break: "break;", continue: "continue;" },
  try: ({ body, recover, rethrowsUnless, finally: last }, block) => [
    "try {",
    ...indent(block(body)),
    "} catch (error) {",
    ...indent([...(rethrowsUnless ? [`if (error.status !== ${rethrowsUnless}) throw error;`] : []), ...block(recover)]),
    ...(last.length > 0 ? ["} finally {", ...indent(block(last))] : []),
    "}",
  ],
};

function body(dialect: Dialect, statements: readonly Statement[], last: string): string {
  return ["{", ...indent(["let code = 200, flag = false;", ...print(dialect, statements), last]), "}"].join("\n");
}

function helperOf(dialect: Dialect, { helper }: Program): string {
  return body({ ...dialect, callHelper: undefined, send: (status) => `return ${status};` }, helper, "return code;");
}

/** Runs a CommonJS file that exports an application. */
export function application<App>(source: string | undefined, packages: Record<string, string> = {}): App {
  const module = { exports: {} };
  new Function("module", "require", source ?? "")(module, (name: string) => load(packages[name] ?? name));
  return module.exports as App;
}

async function runEach<App>(
  projects: readonly Files[],
  queries: readonly Query[],
  start: (files: Files) => App,
  ask: (app: App, url: string) => Promise<Observed>,
): Promise<Observed[][]> {
  const results: Observed[][] = [];
  for (const app of projects.map(start))
    results.push(await Promise.all(queries.map((query) => ask(app, `/run?${new URLSearchParams(query)}`))));
  return results;
}

/** Express 4 does not see a rejection, so its async handlers go through the wrapper that projects write for that. */
export function express(major: 4 | 5): Target {
  const dialect: Dialect = {
    ...JAVASCRIPT,
    parameter: (name) => `req.query.${name}`,
    send: (status, field, throughHelper) =>
      throughHelper
        ? `return reply(res, { ${field}: 1 }, ${status});`
        : `return res.status(${status}).json({ ${field}: 1 });`,
    raise: (status) => `throw new Failure(${status});`,
    callHelper: "await helper(req)",
  };
  const step = (statements: readonly Statement[], last: string): string =>
    `wrap(async (req, res, next) => ${body(dialect, statements, last)})`;
  return {
    packs: [expressPack],
    write: (program) => ({
      "package.json": JSON.stringify({ dependencies: { express: `^${major}.0.0` } }),
      "app.js": [
        'const app = require("express")();',
        'app.set("env", "test");',
        'class Failure extends Error { constructor(status) { super("failed"); this.status = status; } }',
        major === 4
          ? "const wrap = (step) => (req, res, next) => step(req, res, next).catch(next);"
          : "const wrap = (step) => step;",
        "function reply(res, body, status = 200) { res.status(status); res.json(body); }",
        `async function helper(req) ${helperOf(dialect, program)}`,
        ...program.middleware.map((statements) => `app.use(${step(statements, "next();")});`),
        `app.get("/run", ${step(program.handler, "res.status(code).json({ flag });")});`,
        program.hasErrorHandler
          ? "app.use((error, req, res, next) => error.status === 410 ? next(error) : res.status(error.status === 404 ? 418 : error.status).json({ error: error.message }));"
          : "",
        "module.exports = app;",
      ].join("\n"),
    }),
    run: (projects, queries) =>
      runEach(
        projects,
        queries,
        (files) => application<DispatchFunc>(files["app.js"], { express: major === 4 ? "express4" : "express" }),
        async (app, url) => {
          const { statusCode, payload } = await inject(app, { url });
          return { status: statusCode, body: parseBody(payload) };
        },
      ),
  };
}

export interface HonoApp {
  request(url: string): Promise<Response>;
}

export function hono(): Target {
  const dialect: Dialect = {
    ...JAVASCRIPT,
    parameter: (name) => `c.req.query("${name}")`,
    send: (status, field, throughHelper) =>
      throughHelper ? `return reply({ ${field}: 1 }, ${status});` : `return c.json({ ${field}: 1 }, ${status});`,
    raise: (status) => `throw new HTTPException(${status});`,
    callHelper: "helper(c)",
  };
  return {
    packs: [honoPack, fetchPack],
    write: (program) => ({
      "app.js": [
        'const { Hono } = require("hono");',
        'const { HTTPException } = require("hono/http-exception");',
        "const app = new Hono();",
        "const reply = (body, status) => new Response(JSON.stringify(body), { status });",
        `function helper(c) ${helperOf(dialect, program)}`,
        ...program.middleware.map(
          (statements) => `app.use(async (c, next) => ${body(dialect, statements, "await next();")});`,
        ),
        `app.get("/run", (c) => ${body(dialect, program.handler, "c.status(code); return c.json({ flag });")});`,
        program.hasErrorHandler
          ? "app.onError((error, c) => error.status === 410 ? error.getResponse() : c.json({ error: 1 }, error.status === 404 ? 418 : error.status));"
          : "",
        "module.exports = app;",
      ].join("\n"),
    }),
    run: (projects, queries) =>
      runEach(
        projects,
        queries,
        (files) => application<HonoApp>(files["app.js"]),
        async (app, url) => {
          const response = await app.request(url);
          return { status: response.status, body: parseBody(await response.text()) };
        },
      ),
  };
}
