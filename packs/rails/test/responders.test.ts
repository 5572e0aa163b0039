import { readMetadata } from "@suss/behavioral-ir";
import { routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import { controller, readApp } from "./app.js";

const ACTIONS = ["show", "create", "update"].map((action) => `def ${action}\n respond_with Order.new\nend`).join("\n");

async function statuses(formats: string, files = {}) {
  const orders = controller("orders", `respond_to ${formats}\n${ACTIONS}`);
  const routes = routesOf(await readApp("resource :order, only: %i[show create update]", { ...orders, ...files }));
  return ["GET", "POST", "PUT"].map((method) => routes[`${method} /order`]);
}

it("answers as the responder of an API does", async () => {
  expect(await statuses(":json")).toEqual([[200], [201], [204]]);
});

it("renders the action's template if it has one", async () => {
  const view = { "app/views/orders/create.json.jbuilder": "json.id 1" };
  expect(await statuses(":json", view)).toEqual([[200], [200], [204]]);
});

it("does not guess what a page is answered with", async () => {
  expect(await statuses(":html, :json")).toEqual([[200], [], []]);
});

it.each([
  ["json_api", true],
  ["xml", undefined],
])("leaves the fields of JSON beside %s uncompared: %s", async (format, expected) => {
  const orders = controller(
    "orders",
    `def show = respond_to { |f| f.json { render json: [] }; f.${format} { render json: {} } }`,
  );
  const route = (await readApp("resource :order, only: :show", orders)).find(({ kind }) => kind === "handler");
  expect(readMetadata(route, "http").fieldsRewritten).toBe(expected);
});
