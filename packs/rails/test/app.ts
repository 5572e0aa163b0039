import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { PatternPack } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import rails from "../dist/index.js";

/** Reads an application from its routes and its other files. */
export function readApp(
  routes: string,
  files: Record<string, string>,
  others: PatternPack[] = [],
): Promise<BehavioralSummary[]> {
  return readFixture({
    packs: [rails, ...others],
    files: {
      Gemfile: 'gem "rails"',
      "config/routes.rb": `Rails.application.routes.draw do\n${routes}\nend\n`,
      "app/controllers/application_controller.rb": "class ApplicationController < ActionController::Base\nend\n",
      "app/models/order.rb": "class Order < ActiveRecord::Base\n  validates :sku, presence: true\nend\n",
      ...files,
    },
  });
}

export function controller(path: string, body = ""): Record<string, string> {
  const name = path.replace(
    /(^|_|\/)(\w)/g,
    (_, before, letter) => (before === "/" ? "::" : "") + letter.toUpperCase(),
  );
  return {
    [`app/controllers/${path}_controller.rb`]: `class ${name}Controller < ApplicationController\n${body}\nend\n`,
  };
}
