// A finding needs evidence on both sides. Each case is a habit that looks like a mistake until more of it is read.
import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import browser from "@suss/pack-browser";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { describe, expect, test } from "vitest";

const read = (files: Record<string, string>) => readFixture({ packs: [express, fetch, axios, browser], files });
const app = (routes: string) => `import express from "express"; const app = express(); ${routes}`;

async function findings(routes: string, client: string, files: Record<string, string> = {}): Promise<string[]> {
  const result = checkAll(await read({ "app.ts": app(routes), "client.ts": client, ...files }));
  expect(result.pairs).not.toEqual([]);
  return result.findings.filter(({ severity }) => severity !== "info").map(({ description }) => description);
}

const SHOWS = `export async function load() { show(await (await fetch("/a")).json()) }`;

describe("an unhandled status", () => {
  test.each([
    ["req.path", []],
    ["req.ip", ["Provider produces status 429 but no consumer branch handles it"]],
  ])("of middleware that asks unread code about %s", async (given, expected) => {
    const routes = `import { isLimited } from "limits";
      app.use((req, res, next) => (isLimited(${given}) ? res.sendStatus(429) : next()));
      app.get("/a", (req, res) => res.json({}));`;
    expect(await findings(routes, SHOWS)).toEqual(expected);
  });
});

describe("a call is found", () => {
  test.each([
    ["const Xhr = window.XMLHttpRequest;", "new Xhr()"],
    ["", "new XMLHttpRequest"],
    ["", "new _XMLHttpRequest"],
  ])("through %s %s", async (alias, made) => {
    const client = `${alias} export function load() { const request = ${made}; request.open("GET", "/a"); }`;
    expect(callsOf(await read({ "client.js": client }))).toEqual(["GET /a"]);
  });

  test.each([
    ['const URLS = { a: "/a", b: "/b" };', "URLS[kind]"],
    ['const URLS = { a: { url: "/a" }, b: { url: "/b" } };', "URLS[kind].url"],
    ['const URLS = new Map([["a", "/a"], ["b", "/b"]]);', "URLS.get(kind)"],
    [
      'const URLS = [{ kind: "a", url: "/a" }, { kind: "b", url: "/b" }];',
      "URLS.find((each) => each.kind === kind).url",
    ],
  ])("at each URL of %s", async (table, url) => {
    const client = `${table} export async function load(kind) { await fetch(${url}) }`;
    expect(callsOf(await read({ "client.js": client }))).toEqual(["GET /a", "GET /b"]);
  });
});
