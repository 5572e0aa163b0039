import rails from "@suss/pack-rails";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import ruby from "../src/index.js";

test("variables are read with their defaults", async () => {
  const summaries = await readFixture({
    packs: [rails, ruby],
    files: {
      "config/routes.rb": 'Rails.application.routes.draw { root "home#show" }',
      "app/controllers/home_controller.rb": `class HomeController < ActionController::API
  def show = render(json: [ENV.fetch("A"), ENV.fetch("B", "1"), ENV["C"] || "1", params["D"]])
end`,
    },
  });
  expect(interactionLines(summaries)).toEqual(["A", "B?", "C?"]);
});

test.each(["", "def initialize(controller) = super(controller)"])(
  "a SimpleDelegator answers for its controller: %s",
  async (start) => {
    const summaries = await readFixture({
      packs: [rails, ruby],
      files: {
        "config/routes.rb": 'Rails.application.routes.draw { root "home#show" }',
        "app/services/update.rb": `class Update < SimpleDelegator
  ${start}
  def run = params[:id] ? head(:created) : refuse
end`,
        "app/controllers/home_controller.rb": `class HomeController < ActionController::API
  def show = Update.new(self).run
  def refuse = head(:gone)
end`,
      },
    });
    expect(routesOf(summaries)).toEqual({ "GET /": [201, 410] });
  },
);
