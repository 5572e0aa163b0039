import { expect, it } from "vitest";
import { controller, readApp } from "./app.js";

const FILES = {
  "Gemfile.lock": "GEM\n  specs:\n    active_model_serializers (0.10.15)\n",
  "app/serializers/base_serializer.rb": "class BaseSerializer < ActiveModel::Serializer\n  attributes :id\nend",
  "app/serializers/order_serializer.rb": `class OrderSerializer < BaseSerializer
  attribute :note, if: :owner?
  has_many :order_lines, key: :lines
end`,
};
const unknown = { type: "unknown" };
const note = { type: "union", variants: [unknown, { type: "undefined" }] };
const order = { type: "record", properties: { id: unknown, note, lines: unknown } };

it.each([
  ["serializer: OrderSerializer", {}, order],
  ["each_serializer: OrderSerializer", {}, { type: "array", items: order }],
  ["serializer: OrderSerializer, adapter: :json", {}, unknown],
  [
    "serializer: OrderSerializer",
    { "config/initializers/a.rb": "ActiveModelSerializers.config.adapter = :json" },
    unknown,
  ],
  ["serializer: OrderSerializer", { "Gemfile.lock": "    active_model_serializers (0.9.8)\n" }, unknown],
])("renders with %s, given %j", async (options, files, body) => {
  const orders = controller("orders", `def show = render(json: Order.first, ${options})`);
  const summaries = await readApp("get 'order', to: 'orders#show'", { ...orders, ...FILES, ...files });
  const outputs = summaries.flatMap(({ kind, transitions }) => (kind === "handler" ? transitions : []));
  expect(outputs.map(({ output }) => output.type === "response" && output.body)).toEqual([body]);
});
