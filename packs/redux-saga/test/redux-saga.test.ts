import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const HEAD = `import { call, put } from "redux-saga/effects";`;

test.each([
  ['yield call(fetch, "/a", { method: "PUT" })', ["PUT /a"]],
  ['yield call([window, "fetch"], "/a"); yield call(fetch, "/b")', ["GET /a", "GET /b"]],
  ['yield put(fetch, "/a")', []],
])("%s", async (code, calls) => {
  const files = { "web.js": `${HEAD} export function* load(id) { ${code} }` };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(calls);
});
