import { readMetadata } from "@suss/behavioral-ir";
import { routesOf } from "@suss/testing";
import { describe, expect, it } from "vitest";
import { controller, readApp } from "./app.js";

const CONTROLLERS = Object.assign({}, ...["orders", "lines", "people", "admin/orders"].map((path) => controller(path)));

// Each list is what Rails 6.1 draws for the same text.
const ROUTES: [string, string[]][] = [
  ["resource :person, only: %i[new show]", ["GET /person", "GET /person/new"]],
  ["resources(:people, only: []) { resources :orders, only: :index }", ["GET /people/{person_id}/orders"]],
  [
    "namespace(:admin) { resources(:people, only: [], shallow: true) { resources :orders, only: %i[index show] } }",
    ["GET /admin/orders/{id}", "GET /admin/people/{person_id}/orders"],
  ],
  [
    "resources(:people, only: [], shallow: true) { namespace(:admin) { resources :orders, only: %i[index show] } }",
    ["GET /admin/orders/{id}", "GET /people/{person_id}/admin/orders"],
  ],
  ["resources(:orders, only: []) { collection { patch :update } }", ["PATCH /orders"]],
  ["resources(:orders, only: []) { collection { patch 'update' } }", ["PATCH /orders/update"]],
  ["resources(:orders, only: []) { get :print }", ["GET /orders/{order_id}/print"]],
  ["scope(path_names: { new: 'neu' }) { resources :orders, only: :new }", ["GET /orders/neu"]],
  ["def version(n, &block) = scope(\"v#{n}\", &block)\nversion(2) { get 'all', to: 'orders#index' }", ["GET /v2/all"]],
  [
    "module Extra\n def self.extended(r) = r.instance_exec { get 'a', to: 'orders#index' }\n def more = get('b', to: 'orders#index')\nend\nextend Extra\nmore",
    ["GET /a", "GET /b"],
  ],
  ["get 'a', module: :admin, controller: 'admin/orders', action: :late", ["GET /a"]],
  ["localized { get 'a', to: 'orders#index' }", ["GET /a"]],
  ["draw_a = lambda { get 'a', to: 'orders#index' }\nscope('v1', &draw_a)", ["GET /v1/a"]],
  ["root 'orders#index', via: %i[get post]", ["GET /", "POST /"]],
  ["get 'late' => 'orders'", ["GET /late"]],
  ["get 'orders/late' => nil", ["GET /orders/late"]],
  ["get 'orders/a' if Rails.env == 'development'\nget 'orders/b' if Rails.env != 'test'", ["GET /orders/b"]],
  ["get 'orders/a' if %w[development test].include?(Rails.env)\nget 'orders/b'", ["GET /orders/b"]],
  ["get 'orders/a' if Rails.env.local?\nget 'orders/b' if Rails.env.production?", ["GET /orders/b"]],
  ["get 'admin/orders/late'", ["GET /admin/orders/late"]],
  ["get '(shops/:shop)/orders', to: 'orders#index'", ["GET /orders", "GET /shops/{shop}/orders"]],
  ["get 'orders(/:page)' => 'orders#index'", ["GET /orders/{page?}"]],
  ["get 'files/*path', to: 'orders#show'", ["GET /files/{path+}"]],
  ['%w[a b].each { |name| post "orders/#{name}", to: "orders##{name}" }', ["POST /orders/a", "POST /orders/b"]],
  ["with_options(to: 'orders#index') { |r| r.get 'all' }", ["GET /all"]],
  [
    "concern(:bulk) { post :bulk, on: :collection }\nwith_options(concerns: :bulk) { resources :orders, only: [] }",
    ["POST /orders/bulk"],
  ],
  ["get 'debug', to: 'orders#index' if Rails.env.development?", []],
  ["Rails.cache.then { |cache| cache.get 'orders/index' }", []],
];

describe("the routing DSL", () => {
  it.each(ROUTES)("draws %s", async (routes, expected) => {
    expect(Object.keys(routesOf(await readApp(routes, CONTROLLERS))).sort()).toEqual(expected);
  });

  it("uses the project's inflections", async () => {
    const summaries = await readApp("resources(:cacti, only: []) { resources :orders, only: :index }", {
      ...CONTROLLERS,
      "config/initializers/inflections.rb":
        "ActiveSupport::Inflector.inflections { |i| i.irregular 'cactus', 'cacti' }",
    });
    expect(Object.keys(routesOf(summaries))).toEqual(["GET /cacti/{cactus_id}/orders"]);
  });

  it.each([
    ['path: { value: "v1" }', ["GET /v1/posts"]],
    ['path: "/v1", default: true', ["GET /v1/posts", "GET /posts"]],
    ['header: { name: "Accept", value: "v1" }', ["GET /posts"]],
  ])("reads a version of Versionist with %s", async (strategy, keys) => {
    const routes = `api_version(module: "V1", ${strategy}) { resources :posts, only: :index }`;
    expect(routesOf(await readApp(routes, controller("v1/posts", "def index = head(:ok)")))).toEqual(
      Object.fromEntries(keys.map((key) => [key, [200]])),
    );
  });

  it("serves an engine of the project where it is mounted", async () => {
    const summaries = await readApp("mount Blog::Core::Engine, at: '/blog'", {
      "blog/lib/blog/core/engine.rb":
        "module Blog\n  class Core::Engine < ::Rails::Engine\n    isolate_namespace Blog\n  end\nend\n",
      "blog/config/routes.rb": "Blog::Core::Engine.routes.draw { resources :posts, only: :index }",
      ...controller("blog/posts", "def index = head(:ok)"),
    });
    expect(routesOf(summaries)).toEqual({ "GET /blog/posts": [200] });
  });

  it("reads files of routes that are evaluated as text, or added to the configured paths", async () => {
    const summaries = await readApp("instance_eval(File.read(Rails.root.join('config/routes/a.rb')))", {
      "config/application.rb": 'config.paths["config/routes.rb"] << "config/more/b.rb"',
      "config/routes/a.rb": "get 'a', to: 'notes#index'",
      "config/more/b.rb": "Rails.application.routes.draw { get 'b', to: 'notes#index' }",
      ...controller("notes", "def index = head(:ok)"),
    });
    expect(routesOf(summaries)).toEqual({ "GET /a": [200], "GET /b": [200] });
  });

  it("takes a setting in a path to have its default", async () => {
    const routes = "scope(ENV.fetch('PREFIX', 'admin')) { get 'notes', to: 'notes#index' }";
    const summaries = await readApp(routes, controller("notes", "def index = head(:ok)"));
    expect(routesOf(summaries)).toEqual({ "GET /admin/notes": [200] });
  });

  it("says where other gems draw routes", async () => {
    const routes =
      "root 'orders#index'\nscope(:api) { mount_token_auth_for 'User', at: 'auth' }\nActiveAdmin.routes(self)";
    const [summary] = await readApp(routes, { ...CONTROLLERS, "config/storage.yml": "" });
    expect(readMetadata(summary ?? {}, "http").routesUnread).toEqual(["/rails/*", "/api/auth/*", "/admin/*"]);
  });

  it("says where a gem's own kind of resources lie", async () => {
    const [summary] = await readApp("root 'orders#index'\nnamespace(:api) { jsonapi_resources :notes }", CONTROLLERS);
    expect(readMetadata(summary ?? {}, "http").routesUnread).toEqual(["/api/notes/*"]);
  });

  it("says where routes were not read", async () => {
    const [summary] = await readApp("root 'orders#index'\nmount Jobs::Web => '/jobs'\ndevise_for :users", CONTROLLERS);
    expect(readMetadata(summary ?? {}, "http").routesUnread).toEqual(["/jobs/*", "/users/*"]);
  });
});

it("reads a lambda or a proc as a Rack application, but not one that is a constraint", async () => {
  const routes = `get "up", to: proc { [200, {}, ["ok"]] }
get "old" => ->(env) { env["HTTP_X_KEY"] ? [410, {}, []] : [401, {}, []] }
get "orders", to: "orders#index", constraints: ->(request) { [418, {}, []] }`;
  expect(routesOf(await readApp(routes, controller("orders", "def index = head(:ok)")))).toEqual({
    "GET /up": [200],
    "GET /old": [401, 410],
    "GET /orders": [200],
  });
});
