// In each language, a covering test that is renamed, skipped or mocked away is caught, and so is a field of
// `receives` that the route stops reading.
import { checkIntentAgreement } from "@suss/checker-intent";
import type { PatternPack } from "@suss/extractor";
import type { BoundaryDoc, PrdDoc } from "@suss/intent-ir";
import fastapi from "@suss/pack-fastapi";
import hono from "@suss/pack-hono";
import pytest from "@suss/pack-pytest";
import rails from "@suss/pack-rails";
import rspec from "@suss/pack-rspec";
import vitest from "@suss/pack-vitest";
import { readFixture } from "@suss/testing";
import { describe, expect, it } from "vitest";

type Edit = [from: string, to: string];

interface Project {
  packs: PatternPack[];
  files: Record<string, string>;
  coveredBy: string;
  skip: Edit;
  mock: Edit;
}

const PROJECTS: Record<string, Project> = {
  TypeScript: {
    packs: [hono, vitest],
    files: {
      "src/refunds.ts": "export function refund(id: string) { return { id }; }",
      "src/app.ts": `
import { Hono } from "hono";
import { refund } from "./refunds";
export const app = new Hono();
app.use(async (c, next) => (c.req.header("x-shop") ? next() : c.text("who?", 401)));
app.post("/orders/:id/cancel", (c) => c.json({ ...refund(c.req.param("id")), dry: c.req.query("dry") }));`,
      "test/orders.test.ts": `
import { describe, it, vi } from "vitest";
import { app } from "../src/app";
describe("cancel", () => {
  it("pays back", async () => { await app.request("/orders/1/cancel", { method: "POST" }); });
});`,
    },
    coveredBy: "test/orders.test.ts > cancel > pays back",
    skip: ["describe(", "describe.skip("],
    mock: ["describe(", 'vi.mock("../src/refunds");\ndescribe('],
  },
  Python: {
    packs: [fastapi, pytest],
    files: {
      "shop/__init__.py": "",
      "shop/refunds.py": 'def refund(id):\n    return {"id": id}\n',
      "shop/app.py": `
from fastapi import FastAPI, Header
from shop.refunds import refund
app = FastAPI()

@app.post("/orders/{id}/cancel")
def cancel(id: int, dry: bool = False, x_shop: str = Header()):
    return refund(id)
`,
      "tests/test_orders.py": `
import pytest
from unittest.mock import patch
from fastapi.testclient import TestClient
from shop.app import app

class TestCancel:
    def test_pays_back(self):
        TestClient(app).post("/orders/1/cancel")
`,
    },
    coveredBy: "tests/test_orders.py::TestCancel::test_pays_back",
    skip: ["    def test_", "    @pytest.mark.skip\n    def test_"],
    mock: ["        TestClient(", '        with patch("shop.app.refund"): TestClient('],
  },
  Ruby: {
    packs: [rails, rspec],
    files: {
      "config/routes.rb": 'Rails.application.routes.draw do\n  post "orders/:id/cancel", to: "orders#cancel"\nend\n',
      "app/models/refunds.rb": "class Refunds\n  def self.refund(id)\n    { id: id }\n  end\nend\n",
      "app/controllers/orders_controller.rb": `
class OrdersController < ActionController::API
  before_action { head :unauthorized unless request.headers["x-shop"] }
  def cancel
    return head :accepted if params[:dry]
    render json: Refunds.refund(params[:id])
  end
end`,
      "spec/requests/orders_spec.rb": `
RSpec.describe "cancel", type: :request do
  it "pays back" do
    post "/orders/1/cancel"
  end
end`,
    },
    coveredBy: "spec/requests/orders_spec.rb > cancel > pays back",
    skip: ['  it "', '  xit "'],
    mock: ['    post "/', '    allow(Refunds).to receive(:refund)\n    post "/'],
  },
};

describe.each(Object.entries(PROJECTS))("%s", (_, { packs, files, coveredBy, skip, mock }) => {
  const words = { purpose: "Give money back.", audience: "customers" };
  const receives = { headers: { "X-Shop": { required: true } }, query: { dry: {} }, params: { id: {} } };
  const route: BoundaryDoc = {
    kind: "boundary",
    name: "cancel",
    ...words,
    boundary: { semantics: "rest", method: "POST", path: "/orders/:id/cancel", receives },
    transitions: [{ id: "cancelled", when: "it is open", response: { status: 200 } }],
  };
  const scenario = {
    when: "it is paid",
    expect: "it is paid back",
    link: "cancel.cancelled",
    coveredBy,
    about: "refund",
  };
  const prd: PrdDoc = { kind: "prd", title: "Refunds", ...words, scenarios: [scenario] };

  async function after([from, to]: [string | RegExp, string]): Promise<string[]> {
    const edited = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replace(from, to)]));
    const { findings, unchecked } = checkIntentAgreement([route, prd], await readFixture({ packs, files: edited }));
    return [
      ...findings.map(({ kind }) => kind).filter((kind) => kind !== "undeclaredOutcome"),
      ...unchecked.map(({ reason }) => reason),
    ];
  }

  it.each<[string, [string | RegExp, string], string[]]>([
    ["no edit", ["", ""], []],
    ["renaming the test", [/pays(.)back/, "pays$1out"], ["missingCoveringTest"]],
    ["skipping the test", skip, ["coveringTestSkipped"]],
    ["mocking the subject", mock, ["testMissesSubject"]],
    ["reading another header", [/x(.)shop/, "x$1store"], ["unreadInputField", "undeclaredInputRead"]],
  ])("after %s", async (_, edit, expected) => {
    expect(await after(edit)).toEqual(expected);
  });
});
