import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

test.each([
  ['import { request } from "umi"', 'request("/a", { method: "PUT", ...(options || {}) })', ["PUT /a"]],
  ['import { history, request } from "@umijs/max"', 'request("/a/" + options.id)', ["GET /a/{id}"]],
  ['import request from "umi-request"', 'request.post("/a")', ["POST /a"]],
  ['import { history } from "umi"', 'history.push("/a")', []],
])("%s: %s", async (head, code, calls) => {
  const files = { "web.js": `${head}; export function load(options) { return ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(calls);
});
