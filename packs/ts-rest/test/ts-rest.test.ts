import { readMetadata } from "@suss/behavioral-ir";
import express from "@suss/pack-express";
import fastify from "@suss/pack-fastify";
import { callsOf, readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import tsRest from "../src/index.js";

const CONTRACT = `import { initContract } from "@ts-rest/core"; import { z } from "zod";
  const c = initContract();
  export const contract = c.router({
    notes: c.router({
      show: { method: "GET", path: "/:id", responses: { 200: z.object({ text: z.string() }) } },
      add: { method: "POST", path: "/", body: z.object({ text: z.string() }), responses: { 201: c.noBody() } },
    }, { pathPrefix: "/notes" }),
  }, { pathPrefix: "/api", commonResponses: { 404: z.null() } })`;

const ROUTER = `import { TsRestResponseError } from "@ts-rest/core"; import { contract } from "./contract";
  const s = initServer();
  const router = s.router(contract, { notes: {
    show: async ({ params }) => {
      if (params.id === "0") throw new TsRestResponseError(contract, { status: 404, body: null });
      return { status: 200, body: { text: "" } };
    },
    add: { handler: async ({ body }) => (body.text ? { status: 201 } : { status: 409 }) },
  } });`;

const read = (code: string) =>
  readFixture({ packs: [express, fastify, tsRest], files: { "contract.ts": CONTRACT, "main.ts": code } });

it.each([
  `import express from "express"; import { createExpressEndpoints, initServer } from "@ts-rest/express"; ${ROUTER}
   createExpressEndpoints(contract, router, express())`,
  `import Fastify from "fastify"; import { initServer } from "@ts-rest/fastify"; ${ROUTER} Fastify().register(s.plugin(router))`,
])("serves a nested contract, and carries what it declares (%#)", async (code) => {
  const summaries = await read(code);
  expect(routesOf(summaries)).toEqual({ "GET /api/notes/{id}": [200, 404], "POST /api/notes": [201, 400, 409] });
  const declared = summaries.flatMap((summary) => readMetadata(summary, "http").declaredContract?.responses ?? []);
  expect(declared.map(({ statusCode }) => statusCode).sort()).toEqual([200, 201, 404, 404]);
});

it("reads the calls of a client", async () => {
  const summaries = await read(`import { initClient } from "@ts-rest/core"; import { contract } from "./contract";
    const client = initClient(contract, { baseUrl: "" });
    export async function load(id) { return (await client.notes.show({ params: { id } })).body.text }`);
  expect(callsOf(summaries)).toEqual(["GET /api/notes/{id}"]);
});
