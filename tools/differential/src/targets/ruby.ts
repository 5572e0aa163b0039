import railsPack from "@suss/pack-rails";
import { type Dialect, indent, print } from "../print.js";
import type { Statement } from "../program.js";
import { runWith } from "./interpreter.js";
import type { Target } from "./target.js";

const RUBY: Dialect = {
  operators: { and: "&&", or: "||", not: "!", equal: "==", unequal: "!=" },
  parameter: (name) => `params[:${name}]`,
  ternary: (test, first, second) => `((${test}) ? ${first} : ${second})`,
  send: (status, field, throughHelper) =>
    throughHelper
      ? `return reply({ ${field}: 1 }, status: ${status})`
      : `render(json: { ${field}: 1 }, status: ${status}) and return`,
  raise: (status) => `raise Failure.new(${status})`,
  callHelper: "decide",
  assign: (name, value) => `${name} = ${value}`,
  truth: (test) => `!!(${test})`,
  if: (test, first, second) => [
    `if ${test}`,
    ...indent(first),
    ...(second.length > 0 ? ["else", ...indent(second)] : []),
    "end",
  ],
  switch: (subject, arms) => [
    `case ${subject}`,
    ...['when "x"', 'when "y"', "else"].flatMap((head, at) => [head, ...indent(arms[at] ?? [])]),
    "end",
  ],
  loop: (item, body) => [`%w[x y].each do |${item}|`, ...indent(body), "end"],
  leave: { break: "break", continue: "next" },
  try: ({ body, recover, rethrowsUnless, finally: last }, block) => [
    "begin",
    ...indent(block(body)),
    "rescue Failure => error",
    ...indent([...(rethrowsUnless ? [`raise unless error.status == ${rethrowsUnless}`] : []), ...block(recover)]),
    ...(last.length > 0 ? ["ensure", ...indent(block(last))] : []),
    "end",
  ],
};

function define(name: string, dialect: Dialect, statements: readonly Statement[], last: string): string[] {
  return [`def ${name}`, ...indent(["code = 200", "flag = false", ...print(dialect, statements), last]), "end"];
}

export function rails(): Target {
  return {
    packs: [railsPack],
    write: ({ helper, middleware, handler, hasErrorHandler }) => ({
      "config/routes.rb": 'Rails.application.routes.draw do\n  get "/run", to: "runs#show"\nend',
      "app/controllers/runs_controller.rb": [
        "class RunsController < ActionController::API",
        ...indent([
          "class Failure < StandardError; attr_reader :status; def initialize(status); @status = status; end; end",
          ...middleware.map((_, at) => `before_action :guard${at}`),
          `rescue_from(Failure) { |error| ${hasErrorHandler ? "render json: { error: 1 }, status: error.status == 404 ? 418 : error.status" : "head error.status"} }`,
          ...define("show", RUBY, handler, "render json: { flag: flag }, status: code"),
          "private",
          "def reply(body, status: 200); render json: body, status: status; end",
          ...define("decide", { ...RUBY, callHelper: undefined, send: (status) => `return ${status}` }, helper, "code"),
          ...middleware.flatMap((statements, at) => define(`guard${at}`, RUBY, statements, "nil")),
        ]),
        "end",
      ].join("\n"),
    }),
    run: runWith(process.env.RUBY ?? "ruby", "run_rails.rb"),
  };
}
