import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import netHttp from "../src/index.js";

const read = (body: string) => readFixture({ packs: [netHttp], files: { "shop.rb": `class Shop\n${body}\nend\n` } });

test("class methods, sessions and request objects send requests", async () => {
  const summaries = await read(`
def show(id) = Net::HTTP.get_response(URI("http://shop.test/orders/#{id}"))
def list = Net::HTTP.new("shop.test").get("/orders")
def create
  uri = URI.parse("http://shop.test/orders")
  Net::HTTP.start(uri.host, uri.port) { |http| http.request(Net::HTTP::Post.new(uri)) }
end
def unsent = Net::HTTP::Delete.new("/orders")`);
  expect(callsOf(summaries).toSorted()).toEqual(["GET /orders", "GET /orders/{id}", "POST /orders"]);
});

test("a URI may be built from its parts, and a path from a format", async () => {
  const uri = 'URI::HTTPS.build(host: "shop.test", path: format("/orders/%s/lines", id))';
  expect(callsOf(await read(`def show(id) = Net::HTTP.get_response(${uri})`))).toEqual(["GET /orders/{id}/lines"]);
});

test("a response's class is a test of its status", async () => {
  const summaries = await read(`def show
  case Net::HTTP.get_response(URI("http://shop.test/orders"))
  when Net::HTTPNotFound then nil
  else true
  end
end`);
  expect(JSON.stringify(summaries.find(({ kind }) => kind === "client")?.transitions)).toMatch(/"status".*404/);
});
