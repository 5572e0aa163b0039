import rails from "@suss/pack-rails";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import activerecord from "../src/index.js";

const MODELS = {
  "app/models/order.rb": `class Order < ActiveRecord::Base
  connects_to database: { writing: :primary, reading: :replica }
  belongs_to :buyer, optional: true
  has_many :lines, class_name: "Shop::Line"
  alias_attribute :code, :sku
  attr_accessor :note
  store_accessor :settings, :colour
  blind_index :token
  has_person_name
  validates :terms, acceptance: true
  scope :late, -> { where(overdue: true) }
  def self.aged = select(arel_table[:paid_at].maximum.as("age"))
end`,
  "app/models/concerns/checked.rb": `module Checked
  extend ActiveSupport::Concern
  included do
    def self.has_attached_file(name) = super
  end
end`,
  "app/models/photo.rb": "class Photo < ActiveRecord::Base\n  include Checked\n  has_attached_file :file\nend",
  "app/models/shelf.rb": "class Shelf < ActiveRecord::Base\n  has_ancestry\nend",
  "app/models/pen.rb": "class Pen < ActiveRecord::Base\n  acts_as :product\nend",
  "db/schema.rb": 'create_table "orders" do |t|\n  t.bigint "creator_id"\nend',
  "app/models/store.rb": `class Store < ActiveRecord::Base
  has_many :orders
  has_many :sold, through: :orders, source: :lines
end`,
  "app/models/cover.rb": "class Cover < ActiveRecord::Base\n  delegate_missing_to :settings\nend",
  "app/models/line.rb": "class Line < ActiveRecord::Base\nend",
  "app/models/gift.rb": "class Gift < Order\nend",
  "app/models/shop/line.rb": 'class Shop::Line < ActiveRecord::Base\n  self.table_name = "order_lines"\nend',
};

async function accessesOf(query: string, files: Record<string, string>) {
  const application = {
    Gemfile: "",
    "config/routes.rb": 'Rails.application.routes.draw { root "home#show" }',
    "app/controllers/home_controller.rb": `class HomeController < ActionController::API\n  def show = ${query}\nend`,
  };
  return interactionLines(
    await readFixture({ packs: [activerecord, rails], files: { ...MODELS, ...application, ...files } }),
  );
}

test.each([
  ["Store.new.sold.find_by(sku: 1)", ["read postgresql:order_lines * =sku"]],
  ["Order.where(creator: 1, maker: 2)", ["read postgresql:orders * =maker ?creator_id"]],
  ["Order.create!(terms: true, sku: 1)", ["write postgresql:orders sku ?terms ?*"]],
  [
    "Order.order(count_all: :desc, sum_total: :asc, sku: :asc).sum(:total)",
    ["read postgresql:orders * =sku", "read postgresql:orders total ?*"],
  ],
  ["Order.group(:sku).order(count: :desc)", ["read postgresql:orders * =sku", "read postgresql:orders *"]],
  ["Cover.create!(colour: 1)", ["write postgresql:covers ?colour ?*"]],
  ["Order.find_by(token: 1, sku: 2)", ["read postgresql:orders * =sku ?token"]],
  ["Order.where(sku: 1, lines: params[:on] ? { price: 2 } : nil)", ["read postgresql:orders * =sku"]],
  ["Order.where(params[:on] ? 'a = :word' : 'b = :word', word: 1)", ["read postgresql:orders *"]],
  ["Order.where(params[:on] ? 'a = :word' : 'b = :word', { word: 1 })", ["read postgresql:orders *"]],
  ["Order.create!(name: 'a b', sku: 1)", ["write postgresql:orders sku ?name ?*"]],
  ["Pen.where(price: 1)", ["read postgresql:pens * ?price"]],
  ["Gift.late", ["read postgresql:orders * =overdue"]],
  ["Order.where(code: 1, buyer: 2, lines: { sku: 3 })", ["read postgresql:orders * =sku ?buyer_id"]],
  ["Order.create(total: 1, note: 2, colour: 3)", ["write postgresql:orders total ?note ?colour ?*"]],
  ["Order.joins(:lines).pluck(:price)", ["read postgresql:orders ?price ?*"]],
  ["Order.new.lines.find_by(price: 1)", ["read postgresql:order_lines * =price"]],
  ["Order.find_by_sql('SELECT total FROM orders')", ["read postgresql:orders total"]],
  ["Shelf.create(parent: 1)", ["write postgresql:shelves ?parent ?*"]],
  ["Photo.create(file: 1)", ["write postgresql:photos ?file ?*"]],
  [
    "Order.group(:day, :sku).pluck('date(paid_at) AS day')",
    ["read postgresql:orders * =sku", "read postgresql:orders *"],
  ],
  ["Order.select(:price)\n    .left_outer_joins(:lines)", ["read postgresql:orders ?price ?*"]],
  ["Order.new(total: 1, note: 2).save", ["write postgresql:orders total * ?note ?*"]],
  ["Order.order(age: :desc)", ["read postgresql:orders * ?age"]],
  ["Order.order(ages: :desc)", ["read postgresql:orders * =ages"]],
  ["Order.new(total: 1)", []],
  ["Order.new.lines.pluck(:price)", ["read postgresql:order_lines price ?*"]],
  ["Order.from(ranked, :orders).where(rank: 1)", ["read postgresql:orders * ?rank"]],
  ["Search.where(total: 1)", []],
  ["(params[:a] ? Order : Store).where(rank: 1)", ["read postgresql:orders * ?rank", "read postgresql:stores * ?rank"]],
  ["Order.column_names.include?('rank') && Order.where(rank: 1, sku: 2)", ["read postgresql:orders * =sku ?rank"]],
])("%s", async (query, expected) => {
  const files = { "plugins/shop/Gemfile": "", "config/database.yml": "production:\n  adapter: postgresql\n" };
  expect(await accessesOf(query, files)).toEqual(expected);
});

test("the engine is not known when the environment picks it", async () => {
  const settings = 'production:\n  adapter: <%= ENV["ADAPTER"] %>\ntest:\n  adapter: sqlite3\n';
  expect(await accessesOf("Order.first", { "config/database.yml": settings })).toEqual(["read storage:orders *"]);
});

test("a model keeps its table when an initializer reopens the base class", async () => {
  const files = { "config/initializers/records.rb": "class ActiveRecord::Base\n  def dom_id = id\nend" };
  expect(await accessesOf("Line.where(sku: 1)", files)).toEqual(["read storage:lines * =sku"]);
});
