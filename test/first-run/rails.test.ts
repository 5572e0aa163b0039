// Habits of real Rails applications that must not give a false finding.
import { checkAll } from "@suss/checker";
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
