// One table of handlers in three languages. Each must give the same statuses under the same conditions.
import type { BehavioralSummary, Predicate, ValueRef } from "@suss/behavioral-ir";
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import rails from "@suss/pack-rails";
import { type Fixture, readFixture } from "@suss/testing";
import { describe, expect, it } from "vitest";

const LANGUAGES = {
  typescript: (body: string): Fixture => ({
    packs: [express],
    files: {
      "app.ts": `import express from "express";
const app = express();
app.get("/x", (req, res) => { const { a, b } = req.query; ${body} });
app.listen(1);`,
    },
  }),
  python: (body: string): Fixture => ({
    packs: [fastapi],
    files: {
      "app.py": `from fastapi import FastAPI, Request, Response
app = FastAPI()
@app.get("/x")
def show(request: Request):
    a, b = request.query_params["a"], request.query_params["b"]
    ${body.replaceAll("\n", "\n    ").replace(/send\((.*)\)/g, "Response(status_code=$1)")}`,
    },
  }),
  ruby: (body: string): Fixture => ({
    packs: [rails],
    files: {
      "config/routes.rb": 'Rails.application.routes.draw { get "x", to: "x#show" }',
      "app/controllers/x_controller.rb": `class XController < ActionController::API
  def show
    a, b = params[:a], params[:b]
    ${body}
  end
end`,
    },
  }),
};

type Row = { name: string; outcomes: string[] } & Record<keyof typeof LANGUAGES, string>;

const TABLE: Row[] = [
  {
    name: "a guard",
    typescript: "if (!a) return res.sendStatus(400); res.sendStatus(200);",
    python: "if not a: return send(400)\nreturn send(200)",
    ruby: "return head 400 unless a\nhead 200",
    outcomes: ["200 a", "400 !a"],
  },
  {
    name: "nested tests",
    typescript: "if (a) { if (b) res.sendStatus(201); else res.sendStatus(409); } else res.sendStatus(404);",
    python: "if a:\n    if b: return send(201)\n    else: return send(409)\nreturn send(404)",
    ruby: "if a\n if b then head 201 else head 409 end\nelse\n head 404\nend",
    outcomes: ["201 a, b", "404 !a", "409 a, !b"],
  },
  {
    name: "a switch",
    typescript: 'switch (a) { case "x": return res.sendStatus(410); default: res.sendStatus(200); }',
    python: 'match a:\n    case "x": return send(410)\n    case _: return send(200)',
    ruby: 'case a\nwhen "x" then head 410\nelse head 200\nend',
    outcomes: ["200 !a eq x", "410 a eq x"],
  },
  {
    name: "a status in a variable",
    typescript: "const status = b ? 201 : 200; res.sendStatus(status);",
    python: "status = 201 if b else 200\nreturn send(status)",
    ruby: "status = b ? :created : :ok\nhead status",
    outcomes: ["200 !b", "201 b"],
  },
  {
    name: "a loop over known items",
    typescript: "for (const each of [a, b]) if (!each) return res.sendStatus(400); res.sendStatus(204);",
    python: "for each in [a, b]:\n    if not each: return send(400)\nreturn send(204)",
    ruby: "[a, b].each { |each| return head 400 unless each }\nhead 204",
    outcomes: ["204 a, b", "400 !a", "400 a, !b"],
  },
  {
    name: "the first of a list of faults",
    typescript:
      "const faults = []; if (!a) faults.push(400); if (!b) faults.push(401); res.sendStatus([...faults, 200][0]);",
    python: "return send(next((status for status, given in [(400, a), (401, b)] if not given), 200))",
    ruby: "head [(400 unless a), (401 unless b), 200].compact.first",
    outcomes: ["200 a, b", "400 !a", "401 a, !b"],
  },
];

describe.each(TABLE)("$name", (row) => {
  it.each(["typescript", "python", "ruby"] as const)("in %s", async (language) => {
    expect(outcomesOf(await readFixture(LANGUAGES[language](row[language])))).toEqual(row.outcomes);
  });
});

function outcomesOf(summaries: readonly BehavioralSummary[]): string[] {
  const transitions = summaries.find(({ kind }) => kind === "handler")?.transitions ?? [];
  return transitions
    .map(({ output, conditions }) => {
      const status = output.type === "response" && output.statusCode ? spell(output.statusCode) : output.type;
      return `${status} ${conditions.map(spellTest).join(", ")}`;
    })
    .sort();
}

function spellTest(test: Predicate): string {
  if (test.type === "negation") return `!${spellTest(test.operand)}`.replace("!!", "");
  if (test.type === "truthinessCheck") return (test.negated ? "!" : "") + spell(test.subject);
  if (test.type !== "comparison") return JSON.stringify(test);
  return `${test.op === "neq" ? "!" : ""}${spell(test.left)} ${test.op.replace("neq", "eq")} ${spell(test.right)}`;
}

/** Each framework has its own name for the query, so only the field is compared. */
function spell(value: ValueRef): string {
  if (value.type === "literal") return String(value.value);
  return value.type === "input" ? String(value.path.at(-1)) : JSON.stringify(value);
}
