// Habits of real Rails applications that must not give a false finding.
import { checkAll } from "@suss/checker";
import openapi from "@suss/contract-openapi";
import railsSchema from "@suss/contract-rails-schema";
import activerecord from "@suss/pack-activerecord";
import rails from "@suss/pack-rails";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { read } from "../support/read-app.js";
import { readContract } from "../support/read-contract.js";

const readRails = (files: Record<string, string>) => readFixture({ packs: [activerecord, rails], files });
const reported = (summaries: Parameters<typeof checkAll>[0]) =>
  checkAll(summaries)
    .findings.filter(({ severity }) => severity !== "info")
    .map(({ description }) => description);

test.each([
  ["session[:user_id]", []],
  ['payload["user_id"]', []],
  ["params[:user_id]", ["Provider produces status 404 but no consumer branch handles it"]],
])("a record that is found by %s", async (key, expected) => {
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/models/user.rb": "class User < ActiveRecord::Base; end",
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      before_action { @user = User.find(${key}) }
      def create = render(json: { id: 1 })
    end`,
  });
  const client = await read({
    "api.ts": `export async function add() { show((await (await fetch("/a", { method: "POST" })).json()).id); }`,
  });
  expect(reported([...server, ...client])).toEqual(expected);
});

test.each([
  ["self.class.where(shelf: 1).first if top?", []],
  ["self.class.where(shelve: 1).first if top?", ["books", "notes"]],
])("a mixin's query may be meant for some of its models: %s", async (query, tables) => {
  const { summaries: schema } = await readContract(railsSchema, {
    "db/schema.rb": `ActiveRecord::Schema[7.1].define(version: 1) do
      create_table("books") { |t| t.integer "shelf" }
      create_table("notes") { |t| t.string "text" }
    end`,
  });
  const code = await readRails({
    "app/models/concerns/placed.rb": `module Placed\n  def neighbour\n    ${query}\n  end\nend`,
    Gemfile: "",
    "app/models/book.rb": "class Book < ActiveRecord::Base\n  include Placed\nend",
    "app/models/note.rb": "class Note < ActiveRecord::Base\n  include Placed\nend",
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "places#show" }`,
    "app/controllers/places_controller.rb": `class PlacesController < ActionController::API
      def show = render(json: [Book.find(params[:id]).neighbour, Note.find(params[:id]).neighbour])
    end`,
  });
  const blamed = reported([...schema, ...code]).flatMap((each) => /which (\w+) does not declare/.exec(each)?.[1] ?? []);
  expect(blamed.sort()).toEqual(tables);
});

test.each([
  ["a form that is given parameters", "Form.new(params.permit(:name)).check"],
  ["a form that is given a value", "Form.new(name: params[:name]).check"],
  ["a form that is filled later", "form = Form.new; form.assign_attributes(params.permit(:name)); form.check"],
  ["a singleton", "Finder.instance.check(params[:name])"],
  ["a setting that an initializer may make", "Finder.instance.check(Finder.default)"],
  ["a job that runs at once", "FindJob.perform_now(params[:name])"],
])("an action has the statuses of %s", async (_, code) => {
  const check = "raise ActiveRecord::RecordNotFound unless name";
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/forms/form.rb": `class Form\n include ActiveModel::Model\n attr_accessor :name\n def check\n ${check}\n end\nend`,
    "app/lib/finder.rb": `class Finder\n include Singleton\n class << self\n attr_accessor :default\n end\n def check(name)\n ${check}\n end\nend`,
    "app/jobs/find_job.rb": `class FindJob < ActiveJob::Base\n def perform(name)\n ${check}\n end\nend`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def create; ${code}; head :created; end
    end`,
  });
  expect(routesOf(server)).toEqual({ "POST /a": [201, 404] });
});

const statusesOf = async (action: string, helpers = "") => {
  const [route] = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::Base
      def create
        ${action}
      end
      ${helpers}
    end`,
  });
  return [...new Set(route.transitions.map(({ output }) => output.statusCode?.value))].sort();
};

test("Rack's table gives the status for a name", async () => {
  const action = "head Rack::Utils::SYMBOL_TO_STATUS_CODE[params[:a] ? :gone : :conflict]";
  expect(await statusesOf(action)).toEqual([409, 410]);
});

test("a helper with many ways to answer, whose result the action tests, gives no empty answer", async () => {
  const ways = Array.from(
    { length: 12 },
    (_, way) => `when "${way}" then redirect_to("/${way}") && (return true) if params[:a${way}] || params[:b${way}]`,
  );
  const helper = `def go_back\ncase params[:to] || params[:from]\n${ways.join("\n")}\nend\nend`;
  expect(await statusesOf("return if go_back\nhead :created", helper)).toEqual([201, 302]);
});

test("a case on the class of a record keeps each model to its own branch", async () => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "jobs#create" }`,
    "app/models/application_record.rb": "class ApplicationRecord < ActiveRecord::Base; end",
    "app/models/import.rb": "class Import < ApplicationRecord; end",
    "app/models/pdf_import.rb": "class PdfImport < Import; end",
    "app/models/export.rb": "class Export < ApplicationRecord; end",
    "app/controllers/jobs_controller.rb": `class JobsController < ActionController::API
      def create
        case Import.first!
        when Export then head 409
        when PdfImport then head 202
        else head 201
        end
      end
    end`,
  });
  expect(routesOf(summaries)["POST /a"]).toEqual([201, 202, 404]);
});

test("a page that a route shows for one parameter is not compared with its JSON contract", async () => {
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/views/notes/show.html.erb": "",
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::Base
      def show
        return respond_to { |format| format.html } if params[:embed]
        respond_to { |format| format.html; format.json { render json: { id: 1 } } }
      end
    end`,
  });
  const { summaries } = await readContract(openapi, {
    "openapi.yaml": `openapi: 3.1.0
paths: { /a: { get: { responses: { 200: { content: { application/json: { schema: { type: object } } } } } } } }`,
  });
  expect(checkAll([...server, ...summaries]).pairs).toHaveLength(1);
  expect(reported([...server, ...summaries])).toEqual([]);
});

test("a gap names the class of a method that was not followed", async () => {
  const chain = Array.from({ length: 12 }, (_, n) => `def step${n}(a) = step${n + 1}(a)`).join("\n");
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/services/report.rb": `class Report\n def call(a) = step0(a)\n ${chain}\n end`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def show = head(Report.new.call(1) ? 200 : 409)
    end`,
  });
  const route = summaries.find(({ kind }) => kind === "handler");
  expect(route?.gaps.map(({ description }) => description)).toEqual([expect.stringMatching(/^Report\.call was not/)]);
});

test.each([
  ['fetch("/notes/1?key=" + key, { method: "DELETE" })', []],
  [
    'fetch("/notes/1", { method: "DELETE" })',
    ['Provider requires the body field "key" but the consumer does not send it'],
  ],
])("a parameter may be in the path or the query: %s", async (call, expected) => {
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { delete "notes/:note_id", to: "notes#destroy" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def destroy = head(!params[:note_id] || !params[:key] ? 400 : 204)
    end`,
  });
  const client = await read({ "api.ts": `export async function remove(key) { await ${call}; }` });
  expect(reported([...server, ...client])).toEqual(expected);
});

test("a class may be named in full inside its own modules", async () => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "hub/notes#show" }`,
    "app/controllers/hub/base_controller.rb": `module Hub
  class Hub::BaseController < ActionController::API
    before_action { head 403 unless params[:a] }
  end
end`,
    "app/controllers/hub/notes_controller.rb":
      "class Hub::NotesController < Hub::BaseController\n  def show = head(200)\nend",
  });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 403] });
});

test("a status that is merged into options which were not read", async () => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def create = render(@result[:note].options.merge(status: :created))
    end`,
  });
  expect(routesOf(summaries)).toEqual({ "POST /a": [201] });
});

test.each(["JSONAPI::ResourceController", "Spree::Admin::BaseController"])(
  "an action's own answer is read below %s",
  async (base) => {
    const summaries = await readRails({
      "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
      "app/controllers/notes_controller.rb": `class NotesController < ${base}\n def create = head(:created)\n end`,
    });
    expect(routesOf(summaries)).toEqual({ "POST /a": [201] });
  },
);

test("a gem's module that is named like a controller hides no template", async () => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::Base
      include Audit::StoreController
      def show; end
    end`,
    "app/views/notes/show.html.erb": "",
  });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200] });
});

test("an action that leaves its answer to a gem's controller has a gap", async () => {
  const [route] = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/controllers/notes_controller.rb": "class NotesController < JSONAPI::ResourceController; end",
  });
  expect(route?.gaps.map(({ description }) => description)).toContainEqual(expect.stringContaining("from a gem"));
});

test.each([
  ["Time.current", "200"],
  ["params[:at]", "200 422"],
])("a row that is updated with %s", async (value, statuses) => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/models/note.rb": "class Note < ActiveRecord::Base; validates :seen_at, presence: true; end",
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def show; Note.first.update!(seen_at: ${value}); head :ok; end
    end`,
  });
  expect(Object.values(routesOf(summaries)).map((each) => each.join(" "))).toEqual([statuses]);
});

test("a query that is picked by a relation's class is held against that class alone", async () => {
  const code = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#index" }`,
    Gemfile: "",
    "app/models/note.rb": "class Note < ActiveRecord::Base; end",
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def index = render(json: own(Note.all))
      def own(scope)
        case scope.klass.name
        when "Note" then scope.where(writer_id: 1)
        else scope.where(person_id: 1)
        end
      end
    end`,
  });
  const tables =
    'ActiveRecord::Schema[7.1].define(version: 1) do\n create_table("notes") { |t| t.integer "author_id" }\nend';
  const { summaries: schema } = await readContract(railsSchema, { "db/schema.rb": tables });
  expect(reported([...code, ...schema]).filter((text) => text.includes("filters"))).toEqual([
    'A query filters or sorts by "writer_id", which notes does not declare',
  ]);
});

test.each([
  ["JSON.stringify({ text })", []],
  ["text", ["Provider produces status 400 but no consumer branch handles it"]],
])("a body that is sent as %s, and that Rails may wrap", async (body, expected) => {
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def create = render(json: { id: 1, note: params.require(:note) })
    end`,
  });
  const client = await read({
    "api.ts": `export async function add(text) {
      show((await (await fetch("/a", { method: "POST", body: ${body} })).json()).id);
    }`,
  });
  expect(reported([...server, ...client])).toEqual(expected);
});

test.each([
  "STATUSES.each_key { |error| rescue_from error, with: :refuse }",
  "rescue_from(*STATUSES.keys, with: :refuse)",
  "STATUSES.each { |error, status| rescue_from(error) { head status } }",
])("errors are rescued by the keys of a table: %s", async (rescues) => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "notes#show" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      class Gone < StandardError; end
      class Taken < StandardError; end
      STATUSES = { Gone => :gone, Taken => :conflict }.freeze
      ${rescues}
      def show = params[:id] ? head(:ok) : raise(Gone)
      def refuse(error) = head(STATUSES[error.class])
    end`,
  });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 410] });
});

test.each([
  ["{ user: { name } }", []],
  ["{ user: name }", ["Provider produces status 400 but no consumer branch handles it"]],
])("a required parameter is missed or not by a call that sends %s", async (body, expected) => {
  const server = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "sessions#create" }`,
    "app/controllers/sessions_controller.rb": `class SessionsController < ActionController::API
      def create = render(json: { id: sign_in(params.require(:user)) })
    end`,
  });
  const client = await read({
    "api.ts": `export async function add(name) {
      show((await (await fetch("/a", { method: "POST", body: JSON.stringify(${body}) })).json()).id);
    }`,
  });
  expect(reported([...server, ...client])).toEqual(expected);
});

test.each([
  ["retry", [201]],
  ["retry if made < 3\nhead :conflict", [201, 409]],
  ["if (tries += 1) < 3 then retry else head :conflict end", [201, 409]],
  ["retry if (tries += 1) < 30\nhead :conflict", [201, 409]],
  ["return head :conflict if tries == 1\ntries = 1\nretry", [201, 409]],
])("a rescue that goes on with %j", async (rescued, statuses) => {
  const summaries = await readRails({
    "config/routes.rb": `Rails.application.routes.draw { post "a", to: "notes#create" }`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      def create(made = 0)
        tries ||= 0
        made += 1
        Store.add(params)
        head :created
      rescue StandardError
        ${rescued}
      end
    end`,
  });
  expect(routesOf(summaries)).toEqual({ "POST /a": statuses });
});
