import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import faraday from "../src/index.js";

const read = (body: string) => readFixture({ packs: [faraday], files: { "shop.rb": `class Shop\n${body}\nend\n` } });

test("a connection's prefix is kept unless the path starts with a slash", async () => {
  const summaries = await read(`
def connection = Faraday.new(url: "http://shop.test/api")
def show(id) = connection.get("orders/#{id}")
def health = connection.get("/health")
def create = connection.post { |request| request.url "orders" }
def remove = Faraday.delete("http://shop.test/orders/1")
def cached(cache) = cache.get("/orders")`);
  expect(callsOf(summaries).toSorted()).toEqual([
    "DELETE /orders/1",
    "GET /api/orders/{id}",
    "GET /health",
    "POST /api/orders",
  ]);
});

test("a test of the status is read", async () => {
  const summaries = await read(`def show
  response = Faraday.get("http://shop.test/orders")
  return nil if response.status == 404
  JSON.parse(response.body)["total"]
end`);
  expect(JSON.stringify(summaries.find(({ kind }) => kind === "client")?.transitions)).toMatch(/"status".*404/);
});

test.each([
  ["is stored by another method", 'def connect!\n@http = Faraday.new("http://shop.test")\nend'],
  ["is a parameter's default", 'def initialize(http: Faraday.new("http://shop.test"))\n@http = http\nend'],
])("a connection that %s sends requests", async (_, making) => {
  const summaries = await read(
    `${making}\ndef show = @http.get("/orders")\ndef save = @http.run_request(:put, "/orders", nil, {})`,
  );
  expect(callsOf(summaries)).toEqual(["GET /orders", "PUT /orders"]);
});
