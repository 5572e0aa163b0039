import { readMetadata } from "@suss/behavioral-ir";
import express from "@suss/pack-express";
import fastify from "@suss/pack-fastify";
import nestjs from "@suss/pack-nestjs";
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
  readFixture({ packs: [express, fastify, nestjs, tsRest], files: { "contract.ts": CONTRACT, "main.ts": code } });

it.each([
  `import express from "express"; import { createExpressEndpoints, initServer } from "@ts-rest/express"; ${ROUTER}
   createExpressEndpoints(contract, router, express())`,
  `import Fastify from "fastify"; import { initServer } from "@ts-rest/fastify"; ${ROUTER} Fastify().register(s.plugin(router))`,
  `import Fastify from "fastify"; import { initServer } from "@ts-rest/fastify"; ${ROUTER} s.registerRouter(contract, s.router(contract, router.routes), Fastify())`,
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

it.each([
  `@TsRestHandler(contract.notes) all() { return tsRestHandler(contract.notes, { show: (input) => show(input), add: async () => ({ status: 201 }) }) }`,
  `@TsRestHandler(contract.notes.show) a() { return tsRestHandler(contract.notes.show, show) } @TsRest(contract.notes.add) b() { return { status: 201 } }`,
  `@TsRest(contract.notes.show) a(@TsRestRequest() input) { return show(input) } @TsRest(contract.notes.add) b() { return { status: 201 } }`,
  `@TsRest(initNestServer(contract).route.notes.show) a(@TsRestRequest() input) { return show(input) } @TsRest(contract.notes.add) b() { return { id: 1 } }`,
])("serves a contract from a Nest controller, behind its guards (%#)", async (methods) => {
  const summaries =
    await read(`import { Controller, Module, UseGuards } from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
    import { initNestServer, TsRest, TsRestException, TsRestHandler, TsRestRequest, tsRestHandler } from "@ts-rest/nest"; import { contract } from "./contract";
    async function show({ params }) { if (params.id === "0") throw new TsRestException(contract, { status: 404, body: null }); return { status: 200, body: {} } }
    class Staff { canActivate(host) { return host.switchToHttp().getRequest().isStaff } }
    @Controller("v1") @UseGuards(Staff) class Notes { ${methods} }
    @Module({ controllers: [Notes] }) class Root {}
    (await NestFactory.create(Root)).listen(80)`);
  expect(routesOf(summaries)).toEqual({
    "GET /v1/api/notes/{id}": [200, 403, 404],
    "POST /v1/api/notes": [201, 400, 403],
  });
});

it.each([
  ["initClient", "@ts-rest/core", "(await api.notes.show({ params: { id } })).body.title"],
  ["initQueryClient", "@ts-rest/react-query", "api.notes.show.useQuery([id], { params: { id } }).data?.body.title"],
  ["initQueryClient", "@ts-rest/vue-query", "(await api.notes.show.query({ params: { id } })).body.title"],
  [
    "initTsrReactQuery",
    "@ts-rest/react-query/v5",
    "api.notes.show.useQuery({ queryKey: [id], queryData: { params: { id } } }).data.body.title",
  ],
])("follows the client of %s from %s into another file", async (init, library, use) => {
  const files = {
    "contract.ts": CONTRACT,
    "api.ts": `import { ${init} } from "${library}"; import { contract } from "./contract"; export default ${init}(contract, { baseUrl: "" })`,
    "page.ts": `import api from "./api"; export async function title(id) { return ${use} }`,
  };
  const summaries = await readFixture({ packs: [tsRest], files });
  expect(callsOf(summaries)).toEqual(["GET /api/notes/{id}"]);
  expect(JSON.stringify(summaries[0]?.transitions.map(({ expectedInput }) => expectedInput))).toContain('"title"');
});

it("runs middleware as Express does", async () => {
  const summaries =
    await read(`import express from "express"; import { createExpressEndpoints, initServer } from "@ts-rest/express"; ${ROUTER}
    const app = express().use((req, res, next) => next(req.user ? undefined : { status: 401 }));
    createExpressEndpoints(contract, router, app, { globalMiddleware: [(req, res, next) => req.admin ? next() : res.sendStatus(403)] })`);
  expect(routesOf(summaries)["GET /api/notes/{id}"]).toEqual([200, 401, 403, 404]);
});
