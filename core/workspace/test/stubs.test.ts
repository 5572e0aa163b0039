import { callsOf, interactionsOf, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { open, project, write } from "./project.js";

const HTTP = `package: "@corp/http"
statements:
  - { kind: re-exports, of: express }
  - { kind: performs-call, export: fetchJson, system: axios, spec: { subject: { at: 0 }, method: PUT } }
  - { kind: performs-call, export: enqueue, system: aws.sqs, spec: { subject: { at: 0, field: queue }, body: { at: 1 } } }
  - { kind: performs-call, export: log, system: "", spec: {} }`;

test("a stub makes a wrapper's exports count as what they wrap, and an edit to it is seen", async () => {
  const root = project({
    "app.js": `import createApp, { enqueue, fetchJson, log } from "@corp/http";
      createApp().post("/orders", (req, res) => { log("x"); enqueue({ queue: "orders" }, { id: 1 }); res.status(202).end(); });
      export const save = async () => (await fetchJson("/stock")).data;`,
  });
  const workspace = await open(root);
  expect(await workspace.extract()).toEqual([]);
  write(root, { "suss/stubs/http.yaml": HTTP });
  await workspace.update(["suss/stubs/http.yaml"]);
  const summaries = await workspace.extract();
  expect(routesOf(summaries)).toEqual({ "POST /orders": [202] });
  expect(callsOf(summaries)).toEqual(["PUT /stock"]);
  expect(interactionsOf(summaries)).toContain("message-send bus:aws_sqs orders");
});

test("a stub gives a library's class its base, and a decorator its meaning", async () => {
  const root = project({
    "suss/stubs/a.json": {
      package: "corp",
      statements: [{ kind: "extends-base", class: "Corp::Api", extends: "ActionController::API" }],
    },
    "suss/stubs/b.json": {
      package: "corp-nest",
      statements: [{ kind: "composes-decorator", export: "Read", composes: { module: "@nestjs/common", name: "Get" } }],
    },
    Gemfile: 'gem "rails"',
    "config/routes.rb": 'Rails.application.routes.draw { get "/a", to: "things#show" }',
    "app/controllers/things_controller.rb": "class ThingsController < Corp::Api\n  def show = head(:accepted)\nend",
    "b.ts": `import { Controller, Module } from "@nestjs/common";
      import { NestFactory } from "@nestjs/core";
      import { Read } from "corp-nest";
      @Controller() class B { @Read("b") show() { return {}; } }
      @Module({ controllers: [B] }) class App {}
      NestFactory.create(App);`,
  });
  expect(routesOf(await (await open(root)).extract())).toEqual({ "GET /a": [202], "GET /b": [200] });
});

test("a faulty stub is named with its line", async () => {
  const workspace = await open(project({ "a.js": "", "suss/stubs/http.yaml": HTTP.replace("aws.sqs", "aws.sq") }));
  await expect(workspace.extract()).rejects.toThrow(/^suss\/stubs\/http\.yaml:5: .*Did you mean "aws\.sqs"/);
});
