// A collection that is filled under a condition may be empty, so a guard on it can go either way.

import { describeConditions } from "@suss/behavioral-ir";
import flask from "@suss/pack-flask";
import rails from "@suss/pack-rails";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const BOTH = { "POST /": [200, 400] };

const readExpress = (body: string) => read({ "app.ts": app(`app.post("/", (req, res) => { ${body} });`) });

test.each([
  "list.slice().length",
  "list.flat().length",
  "list.flatMap((item) => [item]).length",
  'new Map(Object.entries(errors)).has("a")',
])("in JavaScript, %s", async (test) => {
  const summaries = await readExpress(`const errors = {}, list = [];
    if (req.body.a) { errors.a = "bad"; list.push("a"); }
    res.sendStatus(${test} ? 400 : 200);`);
  expect(routesOf(summaries)).toEqual(BOTH);
});

test.each([
  "const seen = {}; for (const id of req.body.ids) { if (seen[id]) return res.sendStatus(400); seen[id] = true; }",
  "const errors = []; errors.push(...req.body.errors); if (errors.length > 3) return res.sendStatus(400);",
  'if (!(req.body.first + " " + req.body.last).trim()) return res.sendStatus(400);',
])("%s may refuse", async (guard) => {
  expect(routesOf(await readExpress(`${guard} res.sendStatus(200);`))).toEqual(BOTH);
});

test.each(["len(errors) > 0", "list(errors.keys())", "errors.items()"])("in Python, %s", async (test) => {
  const code = `from flask import Flask, request
app = Flask(__name__)
@app.post("/")
def save():
    errors = {}
    if request.json.get("a"):
        errors["a"] = "bad"
    return "", 400 if ${test} else 200
`;
  expect(routesOf(await readFixture({ packs: [flask], files: { "app.py": code } }))).toEqual(BOTH);
});

test.each([
  "errors.any?",
  "errors.empty?",
  "errors.present?",
  "errors.transform_values(&:upcase).empty?",
  "list.uniq.empty?",
  "{ a: params[:a] }.compact.empty?",
])("in Ruby, %s", async (test) => {
  const files = {
    Gemfile: 'gem "rails"',
    "config/routes.rb": 'Rails.application.routes.draw do\n  post "/", to: "notes#save"\nend\n',
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
  def save
    errors = {}
    list = []
    errors[:a] = "bad" if params[:a]
    list << "a" if params[:a]
    head(${test} ? 400 : 200)
  end
end
`,
  };
  expect(routesOf(await readFixture({ packs: [rails], files }))).toEqual(BOTH);
});

test("a search through required fields is worded with each test once", async () => {
  const summaries = await readExpress(`if (["a", "b"].find((name) => !req.body[name])) return res.sendStatus(400);
    res.sendStatus(200);`);
  const [refusal] = summaries.find(({ kind }) => kind === "handler")?.transitions ?? [];
  expect(describeConditions(refusal?.conditions ?? [])).toBe("!req.body.a || !req.body.b");
});

test("a key that a long table does not have is not added as undefined", async () => {
  const columns = Array.from({ length: 24 }, (_, at) => `k${at}: "c${at}"`);
  const summaries = await readExpress(`const columns = { ${columns} }, changes = {};
    for (const [key, value] of Object.entries(req.body)) if (columns[key]) changes[columns[key]] = value;
    res.json(changes);`);
  const body = JSON.stringify(summaries.find(({ kind }) => kind === "handler")?.transitions[0]?.output);
  expect(body).toContain('"c23":');
  expect(body).not.toContain('"undefined":');
});

const KEPT = { "POST /": [200] };

test.each(["structuredClone(all)", "JSON.parse(JSON.stringify(all))"])("%s shares nothing", async (copy) => {
  const summaries = await readExpress(`const all = { tags: [{ on: true }] };
    ${copy}.tags[0].on = false;
    res.sendStatus(all.tags[0].on ? 200 : 400);`);
  expect(routesOf(summaries)).toEqual(KEPT);
});

test("deepcopy shares nothing", async () => {
  const code = `import copy, flask
app = flask.Flask(__name__)
@app.post("/")
def save():
    every = {"tag": {"on": True}}
    copy.deepcopy(every)["tag"]["on"] = False
    return "", 200 if every["tag"]["on"] else 400
`;
  expect(routesOf(await readFixture({ packs: [flask], files: { "app.py": code } }))).toEqual(KEPT);
});

test.each(["deep_dup", "as_json", "deep_stringify_keys"])("%s shares nothing", async (copy) => {
  const files = {
    "config/routes.rb": `Rails.application.routes.draw { post "/", to: "notes#create" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def create
        all = { "tag" => { "on" => true } }
        all.${copy}["tag"]["on"] = false
        head all["tag"]["on"] ? 200 : 400
      end
    end`,
  };
  expect(routesOf(await readFixture({ packs: [rails], files }))).toEqual(KEPT);
});

test("`reduceRight` goes through known items from the last", async () => {
  const summaries = await readExpress(
    "res.sendStatus([404, 201].reduceRight((chosen, status) => chosen ?? status, null))",
  );
  expect(routesOf(summaries)).toEqual({ "POST /": [201] });
});
