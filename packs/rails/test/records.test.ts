import activerecord from "@suss/pack-activerecord";
import { expect, it } from "vitest";
import { bodyOf } from "../../../test/support/shapes.js";
import { controller, readApp } from "./app.js";

const SCHEMA = `ActiveRecord::Schema[7.1].define(version: 2024_01_02_000000) do
  create_table "orders", force: :cascade do |t|
    t.string "sku"
    t.bigint "buyer_id"
    t.index ["sku"]
    t.check_constraint "total > 0"
  end
  create_table "buyers", primary_key: "uid" do |t|
    t.string "email"
    t.string "encrypted_password"
  end
end`;
const model = (name: string, body: string): Record<string, string> => ({
  [`app/models/${name.toLowerCase()}.rb`]: `class ${name} < ActiveRecord::Base\n${body}\nend`,
});
const FILES = {
  "db/schema.rb": SCHEMA,
  "db/migrate/20240102000000_create_orders.rb": "",
  ...model("Order", "belongs_to :buyer\nscope :counted, -> { select('*, 1 AS n') }"),
  ...model("Buyer", "devise :database_authenticatable\nhas_many :orders"),
};

async function sent(code: string, files: Record<string, string> = {}): Promise<string> {
  const all = { ...FILES, ...controller("orders", `def show\n${code}\nend`), ...files };
  return bodyOf(await readApp("get 'order', to: 'orders#show'", all, [activerecord]));
}

const ORDER = "{id,sku,buyer_id}";

it.each([
  ["render json: Order.first", ORDER],
  ["render json: Order.new", ORDER],
  ["render json: Order.where(sku: 1).order(:id)", `[${ORDER}]`],
  ["render json: Order.first.buyer", "{uid,email}"],
  ["render json: { data: { orders: Order.all }, ok: true }", `{data:{orders:[${ORDER}]},ok}`],
  ["body = { order: Order.first }\nbody[:n] = 1 if params[:n]\nrender json: body", `{order:${ORDER},n}`],
  ["render json: Order.first, except: :sku, methods: [:total]", "{id,buyer_id,total}"],
  ["render json: Order.all.as_json(only: :id, include: :buyer)", "[{id,buyer:{uid,email}}]"],
  ["render json: Buyer.first.to_json(include: { orders: { only: [:sku] } })", "{uid,email,orders:[{sku}]}"],
  ["render json: Order.first.attributes.merge(late: true)", "{id,sku,buyer_id,late}"],
  ["render json: Order.first.as_json(methods: params[:extra])", "{id,sku,buyer_id,...}"],
  ["render json: Order.first.as_json(params[:options])", "?"],
  ["render json: Order.first.as_json(root: true)", "?"],
  ["render json: Order.select('COUNT(*) AS n').first", "?"],
  ["render json: Order.counted", "[?]"],
])("%s sends %s", async (code, body) => {
  expect(await sent(code)).toBe(body);
});

it.each([
  ["an attribute of its own", model("Order", "attribute :gift, :boolean"), "{id,sku,buyer_id,gift}"],
  [
    "its own as_json",
    model("Order", "def as_json(options = {}) = super(options.merge(except: :sku)).merge(late: 1)"),
    "{id,buyer_id,late}",
  ],
  ["its own serializable_hash", model("Order", "def serializable_hash(*) = anything"), "?"],
  ["a gem's macro", model("Order", "acts_as_taggable"), "?"],
  ["a gem's module", model("Order", "include Gem::Extras"), "?"],
  ["a default scope that selects", model("Order", "default_scope { select('*, 1 AS n') }"), "?"],
  ["subclasses", { "db/schema.rb": SCHEMA.replace('"sku"', '"type"') }, "?"],
  ["a schema that was written by hand", { "db/schema.rb": SCHEMA.replace('bigint "buyer_id"', "references :b") }, "?"],
  ["a migration that the schema has not seen", { "db/migrate/20240103000000_add_note.rb": "" }, "?"],
  ["a root key", { "config/application.rb": "ActiveRecord::Base.include_root_in_json = true" }, "?"],
])("a record is sent with %s", async (_, files, body) => {
  expect(await sent("render json: Order.first", files)).toBe(body);
});

it("a serializer that has its model's name is used without being named", async () => {
  const gem = {
    Gemfile: 'gem "rails"\ngem "active_model_serializers"',
    "Gemfile.lock": "    active_model_serializers (0.10.15)",
  };
  const source = "class OrderSerializer < ActiveModel::Serializer\nattributes :id, :total\nend";
  const own = { ...gem, "app/serializers/order_serializer.rb": source };
  expect(await sent("render json: Order.all", own)).toBe("[{id,total}]");
  expect(await sent("render json: { order: Order.first }", own)).toBe(`{order:${ORDER}}`);
  expect(await sent("render json: Order.first", gem)).toBe(ORDER);
  expect(await sent("render json: Order.first", { ...own, "app/serializers/v2/order_serializer.rb": "" })).toBe("?");
});
