import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import server from "../src/index.js";

const SERVER = `const { buildSchema } = require("graphql"); const { graphqlHTTP } = require("express-graphql");
  const app = require("express")();
  const schema = buildSchema("type Book { id: ID! } type Query { book(id: ID): Book } type Mutation { lend: Book }");
  app.get("/health", (_, res) => res.send("up"));
  app.use("/graphql", graphqlHTTP({ schema, rootValue: { book: ({ id }) => ({ id }), lend: () => null } }));`;
const API = `export async function ask(query, variables) {
    const res = await fetch("/graphql", { method: "POST", body: JSON.stringify({ query, variables }) });
    return (await res.json()).data;
  }`;

async function check(code: string): Promise<string[]> {
  const page = `import axios from "axios"; import gql from "graphql-tag"; import { print } from "graphql"; import { ask } from "./api";
    export async function page(id) { ${code} }`;
  const files = { "server.js": SERVER, "api.js": API, "page.js": page };
  const { findings, pairs } = checkAll(await readFixture({ packs: [server, express, axios, fetch], files }));
  return [
    ...pairs.map(({ key, consumer }) => `${key} ${consumer.location.file}`).sort(),
    ...findings.filter(({ severity }) => severity !== "info").map(({ kind, consumer }) => `${kind} ${consumer.field}`),
  ];
}

const BOOK = "gql:Query.book page.js";
const UNKNOWN = "boundaryFieldUnknown Book.title";

test.each([
  ['axios.post("/graphql", { query: "{ book { id } }" })', [BOOK]],
  ['axios.post("/graphql", { query: print(gql`query One { book { title } }`) })', [BOOK, UNKNOWN]],
  ['axios.post("/graphql", { query: `{ book(id: ${id}) { title } }` })', [BOOK, UNKNOWN]],
  [
    'axios.post("/graphql", id ? { query: "{ book { id } }" } : { query: "mutation { lend { id } }" })',
    ["gql:Mutation.lend page.js", BOOK],
  ],
  ['await ask("query One($id: ID) { book(id: $id) { title } }", { id })', [BOOK, UNKNOWN]],
  ['await ask("{ shelf { id } }")', ["boundaryFieldUnknown Query.shelf"]],
  ['axios.post(process.env.SHOP, { query: "{ book { title } }" })', [BOOK, UNKNOWN]],
])("a plain POST sends its operation: %s", async (code, expected) => expect(await check(code)).toEqual(expected));

test.each([
  'axios.post("https://api.example.com/graphql", { query: "{ book { title } }" })',
  'axios.post(process.env.SHOP, { query: "{ products { id } }" })',
  'axios.post("/graphql", { query: `{ book${id} { title } }` })',
  'axios.post("/graphql", { query: "query the books" })',
  'axios.post("/graphql", { text: "{ book { title } }" })',
])("nothing is said of %s", async (code) => expect(await check(code)).toEqual([]));
