import { boundaryLabel, readMetadata } from "@suss/behavioral-ir";
import type { PatternPack } from "@suss/extractor";
import fabrication from "@suss/pack-fabrication";
import factoryBot from "@suss/pack-factory-bot";
import minitest from "@suss/pack-minitest";
import rails from "@suss/pack-rails";
import rspec from "@suss/pack-rspec";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const APP = {
  "app/models/order.rb": "class Order\n  def open? = true\n  def cancel = 1\n  def self.audit = 2\nend\n",
  "app/controllers/orders_controller.rb": "class OrdersController < ActionController::API\n  def show; end\nend\n",
  "config/routes.rb": "Rails.application.routes.draw { resources :orders, only: :show }",
};

/** Each test with what it reaches, what it mocks, and whether it is skipped. */
async function testsOf(packs: PatternPack[], files: Record<string, string>): Promise<Record<string, string[]>> {
  const summaries = await readFixture({ packs: [rails, ...packs], files: { ...APP, ...files } });
  const tests = summaries.filter(({ kind }) => kind === "test");
  return Object.fromEntries(
    tests.map((summary) => {
      const { skipped, mocks = [] } = readMetadata(summary, "test");
      const reached = (summary.transitions[0]?.effects ?? []).flatMap((effect) => {
        if (effect.type === "interaction") return boundaryLabel(effect.binding);
        return effect.type === "invocation" && effect.summary ? effect.callee.replace(/.*[.#]/, "") : [];
      });
      return [
        summary.identity.name,
        [...reached, ...mocks.map((mock) => JSON.stringify(mock)), ...(skipped ? ["skipped"] : [])],
      ];
    }),
  );
}

test("an RSpec example runs what it uses", async () => {
  const spec = `RSpec.describe Order do
  let(:unused) { Order.audit }
  shared_examples("open") { it("is open") { is_expected.to be_open } }
  it_behaves_like "open"
  it("is fetched") { get order_path(1) }
  it("is mocked") { allow(Order).to receive(:audit) }
  xit("waits") {}
end`;
  expect(await testsOf([rspec], { "spec/order_spec.rb": spec })).toEqual({
    "Order > behaves like open > is open": ["open?"],
    "Order > is fetched": ["GET /orders/{id}"],
    "Order > is mocked": ['{"name":"Order.audit"}'],
    "Order > waits": ["skipped"],
  });
});

test("a record from a factory has its class", async () => {
  const files = {
    "spec/factories/orders.rb": "FactoryBot.define { factory(:order) { factory :gift } }",
    "spec/fabricators/orders.rb": "Fabricator(:sale, from: :order)",
    "spec/order_spec.rb": 'describe("A") { it("a") { create(:gift).cancel }; it("b") { Fabricate(:sale).open? } }',
  };
  expect(await testsOf([rspec, factoryBot, fabrication], files)).toEqual({ "A > a": ["cancel"], "A > b": ["open?"] });
});

test("a Minitest test runs its set-up", async () => {
  const text = `class OrdersControllerTest < ActionController::TestCase
  setup { Order.audit }
  def helper; end
  def test_show = get(:show)
  test("not yet") { Order.any_instance.stubs(:cancel); skip }
end`;
  expect(await testsOf([minitest], { "test/orders_controller_test.rb": text })).toEqual({
    "OrdersControllerTest > test_show": ["audit", "GET /orders/{id}"],
    "OrdersControllerTest > test_not_yet": ["audit", '{"name":"Order.cancel"}', "skipped"],
  });
});
