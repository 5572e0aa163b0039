// The ways in which clients put a parameter in the query.
import { checkAll } from "@suss/checker";
import faraday from "@suss/pack-faraday";
import httpx from "@suss/pack-httpx";
import netHttp from "@suss/pack-net-http";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const server = await read({
  "app.ts": app('app.get("/notes", (req, res) => res.sendStatus(req.query.q ? 200 : 400));'),
});

function isMissing(client: typeof server): boolean {
  const { pairs, findings } = checkAll([...server, ...client]);
  expect(pairs).toHaveLength(1);
  return findings.some(({ kind }) => kind === "boundaryFieldRequired");
}

test.each([
  ['url.searchParams.set("q", q); fetch(url.pathname + url.search)', false],
  ['url.searchParams.set("page", q); fetch(url.pathname + url.search)', true],
  ["url.search = new URLSearchParams({ q }); fetch(url)", false],
  ["url.search = new URLSearchParams({ page: q }); fetch(url)", true],
  ['url.search = ""; url.searchParams.set("q", q); fetch(url)', false],
  ['const here = new URL(location.href); here.pathname = "/notes"; here.searchParams.set("q", q); fetch(here)', false],
])("%s leaves it out: %s", async (code, expected) => {
  const web = `export function find(q) { const url = new URL("http://localhost/notes"); ${code}; }`;
  expect(isMissing(await read({ "web.ts": web }))).toBe(expected);
});

test.each([
  [', params={"q": q}', false],
  ["", true],
])("an httpx client made with %j leaves it out: %s", async (settings, expected) => {
  const code = `import httpx
def find(q):
    httpx.Client(base_url="http://localhost"${settings}).get("/notes", params={"page": 1})`;
  expect(isMissing(await readFixture({ packs: [httpx], files: { "find.py": code } }))).toBe(expected);
});

test.each([
  ['Faraday.new(url: BASE) { |own| own.params[:q] = q }.get("/notes")', false],
  ['Faraday.new(url: BASE).get { |request| request.url "/notes", q: q }', false],
  ['Faraday.new(url: BASE).get { |request| request.url "/notes" }', true],
  ['Net::HTTP.get_response(URI::HTTP.build(host: "localhost", path: "/notes", query: "q=1"))', false],
])("%s leaves it out: %s", async (code, expected) => {
  const files = { "finder.rb": `class Finder\n  BASE = "http://localhost"\n  def find(q) = ${code}\nend` };
  expect(isMissing(await readFixture({ packs: [faraday, netHttp], files }))).toBe(expected);
});
