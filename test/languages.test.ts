// The request checks and the impact of a change give the same answers whatever language each side is in.
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { checkAll, compareRuns } from "@suss/checker";
import type { PatternPack } from "@suss/extractor";
import express from "@suss/pack-express";
import faraday from "@suss/pack-faraday";
import fastapi from "@suss/pack-fastapi";
import fetch from "@suss/pack-fetch";
import pydantic from "@suss/pack-pydantic";
import rails from "@suss/pack-rails";
import requests from "@suss/pack-requests";
import zod from "@suss/pack-zod";
import { readFixture } from "@suss/testing";
import { describe, expect, test } from "vitest";

type Fixture = { packs: PatternPack[]; files: Record<string, string> };

/** Each serves `POST /api/orders`, requires `field`, and answers with `reply`. */
const SERVERS: Record<string, (field: string, reply: string) => Fixture> = {
  typescript: (field, reply) => ({
    packs: [express, zod],
    files: {
      "app.ts": `import express from "express"; import { z } from "zod";
        const Order = z.object({ ${field}: z.string(), size: z.enum(["s", "m"]).optional() });
        express().post("/api/orders", (req, res) => { Order.parse(req.body); res.json({ id: 1, ${reply}: 2 }); });`,
    },
  }),
  python: (field, reply) => ({
    packs: [fastapi, pydantic],
    files: {
      "app.py": `from typing import Literal\nfrom fastapi import FastAPI\nfrom pydantic import BaseModel\napp = FastAPI()
class Order(BaseModel):\n  ${field}: str\n  size: Literal["s", "m"] = "s"
@app.post("/api/orders")\ndef create(order: Order):\n  return {"id": 1, "${reply}": 2}\n`,
    },
  }),
  ruby: (field, reply) => ({
    packs: [rails],
    files: {
      "config/routes.rb": 'Rails.application.routes.draw do\n  post "/api/orders", to: "orders#create"\nend\n',
      "app/controllers/orders_controller.rb": `class OrdersController < ActionController::API
        def create\n params.require(:${field})\n render json: { id: 1, ${reply}: 2 }\n end\nend\n`,
    },
  }),
};

/** Each sends the JSON text `body`, or a body with a spread, and reads `total`. */
const CLIENTS: Record<string, (path: string, body?: string) => Fixture> = {
  typescript: (path, body = "{ ...rest }") => ({
    packs: [fetch],
    files: {
      "web.ts": `export async function order(rest) {
        const res = await fetch("${path}", { method: "POST", body: JSON.stringify(${body}) });
        if (!res.ok) throw new Error();
        return (await res.json()).total;
      }`,
    },
  }),
  python: (path, body = "{**rest}") => ({
    packs: [requests],
    files: {
      "job.py": `import requests\ndef order(rest):\n  res = requests.post("http://shop${path}", json=${body})\n  res.raise_for_status()\n  return res.json()["total"]\n`,
    },
  }),
  ruby: (path, body = "{ **rest }") => ({
    packs: [faraday],
    files: {
      "job.rb": `require "faraday"\ndef order(rest)\n  res = Faraday.post("http://shop${path}", ${body}.to_json)\n  raise "failed" unless res.success?\n  JSON.parse(res.body)["total"]\nend\n`,
    },
  }),
};

/** What each server may add that could take a call to `/api/other`, so that no route is provably missing. */
const MAY_SERVE: Record<string, Record<string, string>> = {
  typescript: {
    "a proxy": 'app.use("/api", require("http-proxy-middleware").createProxyMiddleware({ target: "http://old" }));',
    "a catch-all that serves something": 'app.post("/api/*", (req, res) => res.json({ total: 1 }));',
    "routes that were not read": 'app.use("/api", require("./generated/routes"));',
  },
  python: {
    "a proxy": 'from asgiproxy import make_proxy\napp.mount("/api", make_proxy("http://old"))',
    "a catch-all that serves something": '@app.post("/api/{rest:path}")\ndef any(rest: str):\n  return {"total": 1}',
    "routes that were not read": 'from generated import router\napp.include_router(router, prefix="/api")',
  },
  ruby: {
    "a proxy": 'mount Rack::Proxy.new(backend: "http://old"), at: "/api"',
    "a catch-all that serves something": 'post "/api/*rest", to: "orders#any"',
    "routes that were not read": 'mount Legacy::Engine, at: "/api"',
  },
};

function withRoutes(language: string, added: string): Fixture {
  const { packs, files } = SERVERS[language]("sku", "total");
  const extended = (file: string, text: string): string => {
    if (file === "app.ts") return `${text.replace("express().post", "const app = express(); app.post")}\n${added}`;
    if (file === "app.py") return `${text}${added}\n`;
    if (file === "config/routes.rb") return text.replace(/end\n$/, `${added}\nend\n`);
    return text.replace("def create", "def any = render(json: { total: 1 })\ndef create");
  };
  return {
    packs,
    files: Object.fromEntries(Object.entries(files).map(([file, text]) => [file, extended(file, text)])),
  };
}

const options = { services: [{ name: "shop", root: ".", urls: ["http://shop"] }] };
const errorsOf = (summaries: BehavioralSummary[]): string[] =>
  checkAll(summaries, options).findings.flatMap(({ severity, kind }) => (severity === "info" ? [] : kind));

describe.each(Object.keys(SERVERS))("in %s", (language) => {
  const serve = (field = "sku", reply = "total") => readFixture(SERVERS[language]?.(field, reply) as Fixture);
  const send = (body?: string, path = "/api/orders") => readFixture(CLIENTS[language]?.(path, body) as Fixture);
  const GOOD = '{ "sku": "a" }';

  test.each([
    [GOOD, "/api/orders", []],
    [undefined, "/api/orders", []],
    [GOOD, "/api/ordres", ["restMethodOnUnknownPath"]],
    ['{ "size": "s" }', "/api/orders", ["boundaryFieldRequired"]],
  ])("sending %s to %s gives %j", async (body, path, expected) => {
    expect(errorsOf([...(await serve()), ...(await send(body, path))])).toEqual(expected);
  });

  test.each(Object.entries(MAY_SERVE[language] ?? {}))(
    "%s keeps an unknown path from being an error",
    async (_, added) => {
      const call = await send(GOOD, "/api/other");
      expect(errorsOf([...(await readFixture(withRoutes(language, ""))), ...call])).toEqual([
        "restMethodOnUnknownPath",
      ]);
      expect(errorsOf([...(await readFixture(withRoutes(language, added))), ...call])).toEqual([]);
    },
  );

  test("a literal outside an enum is refused", async () => {
    // Strong parameters state no types, so a Ruby client is judged against another language's server.
    const server = language === "ruby" ? await readFixture(SERVERS.python?.("sku", "total") as Fixture) : await serve();
    expect(errorsOf([...server, ...(await send('{ "sku": "a", "size": "xl" }'))])).toEqual([
      "boundaryConstraintViolation",
    ]);
  });

  test("a change is breaking, risky or safe by what the client does", async () => {
    const worst = async (after: BehavioralSummary[], client: BehavioralSummary[]): Promise<string | undefined> => {
      const run = (server: BehavioralSummary[]) => ({ summaries: [...server, ...client], findings: [] });
      return compareRuns(run(await serve()), run(after), options).changes[0]?.impact;
    };
    expect(await worst([], await send(GOOD))).toBe("breaking");
    expect(await worst(await serve("sku", "sum"), await send(GOOD))).toBe("breaking");
    expect(await worst(await serve("code"), await send(GOOD))).toBe("breaking");
    expect(await worst(await serve("code"), await send())).toBe("risky");
    expect(await worst(await serve("code"), await send('{ "sku": "a", "code": "b" }'))).toBe("safe");
  });
});

test.each([
  "body = {}\n  ui.fill(body)\n  requests.post(URL, json=body).raise_for_status()",
  "requests.post(URL, **ui).raise_for_status()",
  'res = requests.post(URL, json={"sku": "a"})\n  if not res:\n    return None\n  return res.json().get("note")',
])("what a client may fill in or allows for is no finding: %s", async (code) => {
  const files = { "job.py": `import requests\nURL = "http://shop/api/orders"\ndef order(ui):\n  ${code}\n` };
  const server = await readFixture(SERVERS.python?.("sku", "total") as Fixture);
  expect(errorsOf([...server, ...(await readFixture({ packs: [requests], files }))])).toEqual([]);
});
