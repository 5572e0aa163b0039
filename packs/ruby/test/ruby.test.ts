import rails from "@suss/pack-rails";
import { readFixture } from "@suss/testing";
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
