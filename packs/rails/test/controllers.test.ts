import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import { routesOf } from "@suss/testing";
import { describe, expect, it } from "vitest";
import { controller, readApp } from "./app.js";

const USER = { "app/models/user.rb": "class User < ActiveRecord::Base\nend\n" };

function readShow(body: string, files: Record<string, string> = {}): Promise<BehavioralSummary[]> {
  return readApp("get 'orders/:id', to: 'orders#show'", { ...controller("orders", body), ...USER, ...files });
}

it("knows a class attribute that this controller's class never sets", async () => {
  const body = `class_attribute :closed
    def self.close = self.closed = true
    def show = head(self.class.closed ? :gone : :ok)`;
  expect(routesOf(await readShow(body))).toEqual({ "GET /orders/{id}": [200] });
});

it("finds a controller inside modules that are opened on one line", async () => {
  const summaries = await readApp("namespace(:api) { namespace(:v1) { resources :goals, only: :index } }", {
    "app/controllers/api/v1/base_controller.rb":
      "module Api; module V1; class BaseController < ApplicationController\n  def gone = head(:gone)\nend; end; end\n",
    "app/controllers/api/v1/goals_controller.rb":
      "module Api; module V1\n  class GoalsController < BaseController\n    def index = gone\n  end\nend; end\n",
  });
  expect(routesOf(summaries)).toEqual({ "GET /api/v1/goals": [410] });
});

const STATUSES: [string, string, number[]][] = [
  ["an action that is missing", "", [404]],
  [
    "a transaction on a record whose model is not known",
    "def show\n @order.owner.transaction { Gem.call ? (return head :ok) : raise(ActiveRecord::Rollback) }\n head :gone\n end",
    [200, 410],
  ],
  [
    "answers in the blocks that a gem picks from",
    "def show\n Gem.call do |on|\n on.success { head :ok }\n on.failure { head :gone }\n end\n end",
    [200, 410],
  ],
  [
    "a refusal in a block that may end without one",
    "def show = Gem.visit { |row| head :gone if row.old? }",
    [204, 410],
  ],
  ["a lock on what a gem gives", "def show = Gem.current.with_lock { head :ok }", [200]],
  [
    "a match with no else, which raises when nothing fits",
    "def show\n case Gem.call\n in { ok: true } then head :ok\n in { error: } then head :gone\n end\n end",
    [200, 410],
  ],
  [
    "a status fetched from a table",
    "CODES = { a: :gone, b: :locked }\ndef show = head(CODES.fetch(Gem.call))",
    [410, 423],
  ],
  [
    "a find of a record that was seen to exist",
    "def show\n return head :gone unless User.exists?(id: params[:id])\n render json: User.find(params[:id])\n end",
    [200, 410],
  ],
  [
    "a find of a record that another query did not see",
    "def show\n return head :gone if User.where(a: 1).exists?(params[:id])\n render json: User.find(params[:id])\n end",
    [200, 404, 410],
  ],
  [
    "a refusal by Action Policy",
    "rescue_from(ActionPolicy::Unauthorized) { head :forbidden }\ndef show\n authorize! to: :show?\n head :ok\n end",
    [200, 403],
  ],
  ["a gem's model that is asked for a parameter", "def show = render(json: Gem::Note.find(params[:id]))", [200, 404]],
  ["a find on a relation that was not read", "def show = render(json: Gem.owner.notes.find_by!(a: 1))", [200, 404]],
  ["a find of something else than a record", "def show = render(json: Gem::Zone.find('UTC'))", [200]],
  ["a page that api-pagination renders", "def show\n paginate json: User.all\n end", [200]],
  ["a status that was set before", "def show\n response.status = 202\n render json: {}\n end", [202]],
  ["a status that is set afterwards", "def show\n head :ok\n self.status = 202 if params[:later]\n end", [200, 202]],
  [
    "after_action filters, of which the first runs last",
    "after_action { response.status = 202 }\nafter_action :mark\ndef show = head(:ok)\ndef mark\n self.status = 203\n end",
    [202],
  ],
  [
    "an after_action that a refusal never reaches",
    "before_action { head :forbidden if params[:no] }\nafter_action { self.status = 202 }\ndef show = head(:ok)",
    [202, 403],
  ],
  [
    "the status of a token response",
    "def show\n self.response_body = ''\n self.status = Doorkeeper::OAuth::TokenResponse.new(token).status\n end",
    [200],
  ],
  ["another action's after_action", "after_action(only: :edit) { self.status = 202 }\ndef show = head(:ok)", [200]],
  ["a required value, which is not blank", "def show = head(params.require(:q).blank? ? :gone : :ok)", [200, 400]],
  ["a fetched value, which may be blank", "def show = head(params.fetch(:q).blank? ? :gone : :ok)", [200, 400, 410]],
  [
    "a value that is required only sometimes",
    "def show\n params.require(:q) if params[:strict]\n head(params[:q].blank? ? :gone : :ok)\n end",
    [200, 400, 410],
  ],
  ["options in a hash", "def show = render({ json: {} }.merge(status: :gone))", [410]],
  ["each format", "def show = respond_to { |f| f.html { redirect_to '/' }; f.json { head :ok } }", [200, 302]],
  ["a conditional request", "def show\n render json: {} if stale?(etag: 1)\n end", [200, 304]],
  [
    "a failure that an inner rescue lets through",
    "def day\n Date.parse(params[:on])\nrescue ArgumentError\n nil\nend\ndef show\n render json: { day: day }\nrescue => e\n head :conflict\nend",
    [200, 409],
  ],
  ["a test of its own class", "def show\n head :gone unless is_a?(OrdersController)\n end", [204]],
  ["a save that raises when it fails", "def show\n head :ok if lookup.save!\n end", [200]],
  ...(
    [
      ["/admin", [204]],
      ["/orders", [410]],
      ["/orders/1", [204, 410]],
    ] as [string, number[]][]
  ).map(([prefix, statuses]): [string, string, number[]] => [
    `a filter for the paths below ${prefix}`,
    `before_action { head :gone if request.path.start_with?("${prefix}") }\ndef show; end`,
    statuses,
  ]),
  ["a parameter of the path", "def show\n params.require(:id)\n end", [204]],
  ["a required parameter", "def show\n params.expect(order: [:sku])\n end", [204, 400]],
  ["a model with no validations", "def show\n User.create!\n end", [204]],
  ["an array's own find", "def show\n [1].find { |n| n == 1 }\n end", [204]],
  ["a rolled back transaction", "def show\n Order.transaction { raise ActiveRecord::Rollback }\n end", [204]],
  [
    "an around filter that rescues",
    "around_action :guard\ndef guard\n yield\nrescue ActiveRecord::RecordNotFound\n head :gone\nend\ndef show = Order.find(1)",
    [204, 410],
  ],
  [
    "a filter under with_options",
    "with_options(only: :index) { before_action { head :locked } }\ndef show; end",
    [204],
  ],
  ["Devise in a namespace", "before_action :authenticate_api_v1_user!\ndef show; end", [204, 302, 401]],
  ["Devise", "before_action :authenticate_user!\ndef show; end", [204, 302, 401]],
  [
    "a guard after Devise",
    "before_action :authenticate_user!\ndef show\n head :gone unless current_user\n end",
    [204, 302, 401],
  ],
  [
    "Devise's test of the application's own current user",
    "def current_user = nil\ndef show\n head :gone if user_signed_in?\n end",
    [204],
  ],
  ["Doorkeeper", "before_action { doorkeeper_authorize! :read }\ndef show; end", [204, 401, 403]],
  [
    "Pundit",
    "include Pundit::Authorization\nrescue_from(Pundit::NotAuthorizedError) { head :forbidden }\ndef show = authorize(Order)",
    [204, 403],
  ],
  [
    "a record of Pundit's in a namespace",
    "include Pundit::Authorization\ndef show = head(authorize([:admin, :gone]))",
    [410, 500],
  ],
  [
    "CanCanCan",
    "load_and_authorize_resource\nrescue_from(CanCan::AccessDenied) { head :forbidden }\ndef show; end",
    [204, 403, 404],
  ],
  ["basic authentication", "http_basic_authenticate_with name: 'a', password: 'b'\ndef show; end", [204, 401]],
];

describe("controllers", () => {
  it("still knows a base class of Rails that the project adds to", async () => {
    const patch = {
      "lib/shop/gem_ext/action_controller/base.rb": "class ActionController::Base\n  def extra = 1\nend\n",
    };
    expect(routesOf(await readShow("def show; end", patch))).toEqual({ "GET /orders/{id}": [204] });
  });

  it("offers a format only in the branch that names it", async () => {
    const summaries = await readShow(`def show
      respond_to do |format|
        if params[:fresh]
          format.html { head :found }
          format.json { head :created }
        else
          format.html { head :conflict }
          format.json { head :gone }
        end
      end
    end`);
    const transitions = summaries.find(({ kind }) => kind === "handler")?.transitions ?? [];
    const asksFresh = transitions.filter(({ conditions }) => JSON.stringify(conditions).includes("fresh"));
    expect(routesOf(summaries)).toEqual({ "GET /orders/{id}": [201, 302, 409, 410] });
    expect(asksFresh).toHaveLength(4);
  });

  it("keeps a model's methods behind a gem's module", async () => {
    const order = "class Order < ActiveRecord::Base\n  include Gem::Ids\n  validates :sku, presence: true\nend\n";
    const summaries = await readShow("def show = Order.find(1).update!(sku: params[:sku])", {
      "app/models/order.rb": order,
    });
    expect(routesOf(summaries)).toEqual({ "GET /orders/{id}": [204, 404, 422] });
  });

  it("keeps the superclass of a model that a controller uses as its namespace", async () => {
    const summaries = await readApp('get "notes", to: "order/notes#index"', {
      "app/controllers/order/notes_controller.rb":
        "class Order\n  class NotesController < ApplicationController\n    def index = Order.find(1)\n  end\nend\n",
    });
    expect(routesOf(summaries)).toEqual({ "GET /notes": [204, 404] });
  });

  it.each(STATUSES)("answers for %s", async (_, body, statuses) => {
    expect(routesOf(await readShow(body))).toEqual({ "GET /orders/{id}": statuses });
  });

  it("reads the shape of a Jbuilder template and its partials", async () => {
    const summaries = await readShow("def show; end", {
      "app/views/orders/show.json.jbuilder":
        "json.extract! @order, :id\njson.lines(@lines) { |line| json.partial! 'line', line: }",
      "app/views/orders/_line.json.jbuilder": "json.sku line.sku",
    });
    expect(summaries.find(({ kind }) => kind === "handler")?.transitions[0]?.output).toMatchObject({
      body: { properties: { id: {}, lines: { type: "array", items: { properties: { sku: {} } } } } },
    });
  });

  it("leaves an object open when its block is too deep to follow", async () => {
    const view = `${"json.inner do\n".repeat(30)}json.id 1\n${"end\n".repeat(30)}`;
    const summaries = await readShow("def show; end", { "app/views/orders/show.json.jbuilder": view });
    const { output } = summaries.find(({ kind }) => kind === "handler").transitions[0];
    expect(JSON.stringify(output.body)).not.toContain('"properties":{}}');
  });

  it("takes a partial's collection for a local, unless it has a name for each item", async () => {
    const summaries = await readShow("def show; end", {
      "app/views/orders/show.json.jbuilder": "json.partial! 'pages', collection: @orders",
      "app/views/orders/_pages.json.jbuilder": "json.total collection.size",
    });
    expect(summaries.find(({ kind }) => kind === "handler")?.transitions[0]?.output).toMatchObject({
      body: { properties: { total: {} } },
    });
  });

  it("reads the shape of as_json with only", async () => {
    const summaries = await readShow("def show = render(json: Order.new.as_json(only: %i[id sku]))");
    expect(summaries.find(({ kind }) => kind === "handler")?.transitions[0]?.output).toMatchObject({
      body: { properties: { id: {}, sku: {} } },
    });
  });
});

describe("a model", () => {
  const statusesOf = async (model: string, code: string, files = {}): Promise<unknown> => {
    const token = { "app/models/token.rb": `class Token < ActiveRecord::Base\n${model}\nend\n`, ...files };
    return routesOf(await readShow(`def show\n${code}\nend`, token))["GET /orders/{id}"];
  };
  const PRESENT = "validates :kind, presence: true";

  it.each([
    [PRESENT, "Token.create!(kind: 'session')", [204]],
    [PRESENT, "Token.create!(kind: 'session', note: params[:note])", [204]],
    ["validate :fits", "Token.create!(kind: 'session')", [204]],
    [PRESENT, "Token.create!(kind: params[:kind])", [204, 422]],
    [PRESENT, "Token.create!(params.permit(:kind))", [204, 422]],
    [PRESENT, "Token.create!(note: 'a', **params.permit(:kind))", [204, 422]],
    [PRESENT, "Token.create!(note: 'a') { |token| token.kind = params[:kind] }", [204, 422]],
    [PRESENT, "Token.where(kind: params[:kind]).create!(note: 'a')", [204, 422]],
    [`${PRESENT}\nbefore_validation :fill`, "Token.create!(note: params[:note])", [204, 422]],
    [`${PRESENT}\ndef note=(text); end`, "Token.create!(note: params[:note])", [204, 422]],
    ["validate :fits", "Token.create!(note: params[:note])", [204, 422]],
    ["validates :kind, uniqueness: { scope: :note }", "Token.create!(kind: 'a', note: params[:note])", [204, 422]],
    ["belongs_to :user", "Token.create!(user_id: params[:id])", [204, 422]],
  ])("with %j answers %s with %j", async (model, code, statuses) => {
    expect(await statusesOf(model, code)).toEqual(statuses);
  });

  it.each([
    ["config.load_defaults 7.1", [204, 422]],
    ["# config.load_defaults 7.1", [204]],
    ["config.load_defaults 7.1\nconfig.active_record.belongs_to_required_by_default = false", [204]],
  ])("requires its owner as %j says", async (settings, statuses) => {
    const files = { "config/application.rb": `class Application < Rails::Application\n${settings}\nend\n` };
    expect(await statusesOf("belongs_to :user", "Token.create!(user_id: params[:id])", files)).toEqual(statuses);
  });

  it.each([
    ["enum :state, { open: 0 }, prefix: true", "state_open"],
    ["enum :state, %i[open], suffix: :now", "not_open_now"],
    ["enum state: { open: 0 }, _prefix: :is", "is_open"],
  ])("has the scopes of %s", async (model, scope) => {
    expect(await statusesOf(model, `Token.${scope}.find(params[:id])`)).toEqual([204, 404]);
  });
});

describe("what a route requires", () => {
  const acceptedBy = async (verb: string, body: string): Promise<unknown> => {
    const summaries = await readApp(`${verb} 'orders', to: 'orders#act'`, controller("orders", `def act = ${body}`));
    return readMetadata(summaries.find(({ kind }) => kind === "handler") ?? {}, "http").accepts;
  };
  const sku = { type: "record", properties: { sku: { type: "unknown" } } };

  it("is in the body of a write and the query of a read", async () => {
    expect(await acceptedBy("post", "params.require(:sku)")).toEqual({ merged: true, body: sku });
    expect(await acceptedBy("get", "params.require(:sku)")).toEqual({ query: sku });
  });

  it("includes what a guard finds blank", async () => {
    const body = "head(params[:sku].blank? ? :bad_request : :ok)";
    expect(await acceptedBy("get", body)).toEqual({ query: sku });
  });

  it("leaves out the key that Rails wraps a flat body in", async () => {
    expect(await acceptedBy("post", "params.require(:order).permit(:sku)")).toBeUndefined();
    expect(await acceptedBy("post", "params.require(:order).require(:sku)")).toBeUndefined();
  });
});

it.each([
  ["Order.first.update!(seen: true)", [200]],
  ["Order.first.update!(sku: params[:sku])", [200, 422]],
  ["order = Order.first; order.sku = params[:sku]; order.update!(seen: true)", [200, 422]],
  ["Order.destroy(params[:id])", [200, 404]],
  ["Order.update(seen: true)", [200]],
  ["Current.order.lines.find(params[:id])", [200, 404]],
  ["Current.token.lines.find(1)", [200]],
  ["begin; Order.find(1); rescue ActiveRecord::ActiveRecordError; end", [200]],
  ["begin; params.require(:sku); rescue KeyError; end", [200]],
  ["suppress(ActiveRecord::RecordNotFound) { Order.find(1) }", [200]],
  ["suppress(ActiveRecord::RecordInvalid) { Order.find(1) }", [200, 404]],
  ["Thread.new { Order.find(1) }", [200]],
  ['return send("on_#{params[:sku] ? :late : :early}")', [202, 410]],
])("%s", async (code, statuses) => {
  const summaries = await readApp("root 'orders#show'", {
    ...controller("orders", `def show\n${code}\nhead :ok\nend\ndef on_late = head(410)\ndef on_early = head(202)`),
    "app/models/order.rb": "class Order < ActiveRecord::Base\n has_many :lines\n validates :sku, presence: true\nend",
    "app/models/line.rb": "class Line < ActiveRecord::Base\nend",
    "app/models/current.rb": "class Current < ActiveSupport::CurrentAttributes\n attribute :order, :token\nend",
  });
  expect(routesOf(summaries)).toEqual({ "GET /": statuses });
});

it("follows long service methods down to an error that rescue_from names", async () => {
  const chores = Array.from(
    { length: 12 },
    (_, n) => `Rails.logger.info("step ${n} of the order") if count > ${n}`,
  ).join("\n");
  const summaries = await readShow(
    "rescue_from(Shop::Error) { head :conflict }\ndef show\n Shop.new.order(params[:count])\n head :ok\n end",
    {
      "app/models/shop.rb": `class Shop
        class Error < StandardError; end
        class OutOfStock < Error; end
        def order(count)\n${chores}\n reserve(count)\n nil\n end
        def reserve(count)\n${chores}\n raise OutOfStock if count > 99\n end
      end`,
    },
  );
  expect(routesOf(summaries)).toEqual({ "GET /orders/{id}": [200, 409] });
});

it.each(["Clearance::SessionsController", "Surveys::ApplicationController"])(
  "a subclass of %s answers",
  async (base) => {
    const files = {
      "app/controllers/orders_controller.rb": `class OrdersController < ${base}\n def show = head(:gone)\nend`,
    };
    expect(routesOf(await readApp("get 'orders', to: 'orders#show'", files))).toEqual({ "GET /orders": [410] });
  },
);

it("Devise's sign_in may refuse, and the route says so", async () => {
  const summaries = await readApp(
    "resources :sessions, only: :create",
    controller("sessions", "def create\n sign_in User.first\n head :ok\n end"),
  );
  const gaps = summaries.filter(({ kind }) => kind === "handler").flatMap((route) => route.gaps);
  expect(gaps.map(({ description }) => description)).toEqual([
    expect.stringContaining("sign_in runs Devise's own checks"),
  ]);
});

it("keeps the success of a service that marks its result in a method too long to follow", async () => {
  const chores = Array.from({ length: 30 }, (_, n) => `Audit.note(${n}) if Audit.on?(${n})`).join("\n");
  const summaries = await readApp("post 'orders', to: 'orders#create'", {
    ...controller("orders", "def create = head(PlaceOrder.new.call.success ? 201 : 422)"),
    "app/services/result.rb": "class Result\n attr_accessor :success\n def initialize\n @success = false\n end\nend",
    "app/services/place_order.rb": `class PlaceOrder
      def call
        @result = Result.new
        execute
        @result
      end
      def execute
        ${chores}
        succeed if Audit.done?
      end
      def succeed
        ${chores}
        @result.success = true
      end
    end`,
  });
  expect(routesOf(summaries)).toEqual({ "POST /orders": [201, 422] });
});
