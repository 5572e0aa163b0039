import { routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import { controller, readApp } from "./app.js";

const ROUTES = ["get 'a', to: 'a#index'", "post 'a', to: 'a#create'", "get 'b', to: 'b#index'"];
const ACTIONS = "def index = head(@status || :ok)\ndef create = head(@status || :ok)";

function read(routes: string[], filter: string, inB = "") {
  return readApp(routes.join("\n"), {
    "app/controllers/application_controller.rb": `class ApplicationController < ActionController::Base
      before_action :guard
      before_action { head :unauthorized unless session[:user] }
      def guard\n${filter}\nend
      def strict? = false
      class_attribute :closed, default: []
            def self.open?(params) = true
      def open? = self.class.open?(params)
      def closed? = self.class.closed.include?(action_name.to_sym)
      end`,
    ...controller("a", ACTIONS),
    ...controller("b", `${ACTIONS}\n${inB}`),
  });
}

it.each([
  ["the action", "head :gone if action_name == 'create'", "", [[200, 401], [410], [200, 401]]],
  [
    "the action as a symbol",
    "head :gone if [:create].include?(params[:action].to_sym)",
    "",
    [[200, 401], [410], [200, 401]],
  ],
  ["the action in a text", "head :gone if \"#{action_name}!\" == 'create!'", "", [[200, 401], [410], [200, 401]]],
  ["the method", "head :gone unless request.get?", "", [[200, 401], [410], [200, 401]]],
  ["the controller's name", "head :gone if controller_name == 'b'", "", [[200, 401], [200, 401], [410]]],
  ["the controller's class", "head :gone if self.class.name == 'BController'", "", [[200, 401], [200, 401], [410]]],
  ["a list that the class holds", "head :gone if closed?", "self.closed = [:index]", [[200, 401], [200, 401], [410]]],
  [
    "a class method that may raise in one controller",
    "head :gone unless open?",
    "def self.open?(params)\nraise ActionController::BadRequest if params[:x]\ntrue\nend",
    [
      [200, 401],
      [200, 401],
      [200, 400, 401],
    ],
  ],
  ["a method that is overridden", "head :gone if strict?", "def strict? = true", [[200, 401], [200, 401], [410]]],
  [
    "a rescue of one controller",
    "Order.find(1)",
    "rescue_from(ActiveRecord::RecordNotFound) { head :gone }",
    [
      [200, 401, 404],
      [200, 401, 404],
      [200, 401, 410],
    ],
  ],
  [
    "what a later filter sets",
    "@status = :accepted",
    "before_action { @status = :created }",
    [
      [202, 401],
      [202, 401],
      [201, 401],
    ],
  ],
])("a filter that all routes share may depend on %s", async (_, filter, inB, [index, create, other]) => {
  const expected = { "GET /a": index, "POST /a": create, "GET /b": other };
  expect(routesOf(await read(ROUTES, filter, inB))).toEqual(expected);
  expect(routesOf(await read(ROUTES.toReversed(), filter, inB))).toEqual(expected);
});

it("an action that answers on each of very many paths gets no implicit 204", async () => {
  const each = (line) => Array.from({ length: 12 }, (_, index) => line(index)).join("\n");
  const action = `def create
    ${each((index) => `log if params[:p${index}]`)}
    if params[:strict]
      ${each((index) => `raise ActiveRecord::RecordNotFound if params[:q${index}] && params[:p${index}]`)}
      head :created
    else
      ${each((index) => `raise ActiveRecord::RecordNotFound if params[:r${index}] && params[:p${11 - index}]`)}
      head :accepted
    end
  end`;
  const routes = routesOf(await readApp("post 'a', to: 'a#create'", controller("a", action)));
  expect(routes).toEqual({ "POST /a": [201, 202, 404] });
});

it("gives each route of one action the outcomes of its own method", async () => {
  const summaries = await readApp("get 'a', to: 'a#show'\npost 'a', to: 'a#show'\npost 'b', to: 'a#show'", {
    ...controller("a", "def show = head(request.get? ? :ok : :created)"),
  });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200], "POST /a": [201], "POST /b": [201] });
});

it("a filter that rescues around the action is shared only by routes with the same later steps", async () => {
  const summaries = await readApp([...ROUTES, "put 'a', to: 'a#create'"].join("\n"), {
    "app/controllers/application_controller.rb": `class ApplicationController < ActionController::Base
      around_action :retrying
      def retrying
        yield
      rescue ArgumentError
        yield
      end
    end`,
    ...controller("a", "def index = head(:ok)\ndef create = head(request.put? ? :no_content : :created)"),
    ...controller("b", "before_action { head :gone if closed? }\ndef index = head(:ok)"),
  });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200], "POST /a": [201], "PUT /a": [204], "GET /b": [200, 410] });
  expect(summaries.find(({ kind }) => kind === "handler").transitions).toHaveLength(1);
});

it("a filter that keeps the path for later runs once for all routes", async () => {
  const summaries = await read(
    ROUTES,
    'redirect_to "/login?back=#{request.fullpath.strip}" unless request.path.upcase == session[:seen]',
  );
  const conditions = summaries
    .filter(({ kind }) => kind === "handler")
    .map(({ transitions }) => transitions[0].conditions);
  expect(conditions).toEqual([conditions[0], conditions[0], conditions[0]]);
});
