import type { TypeShape } from "@suss/behavioral-ir";
import { describe, expect, test } from "vitest";
import { checkAll } from "../../src/index.js";
import {
  answer,
  call,
  checked,
  gap,
  literal,
  nothing,
  number,
  operation,
  problems,
  record,
  route,
  spread,
  status,
  text,
  union,
  unknown,
  way,
} from "./build.js";

describe("a handler and its document", () => {
  test("need not agree on a page whose format is tested in a condition that is too large", () => {
    const left = { type: "input", inputRef: "request", path: ["format"] };
    const isZip = { type: "comparison", left, op: "eq", right: { type: "literal", value: "zip" } };
    const tooLarge = { type: "opaque", sourceText: "request.format == …", reason: "complexExpression" };
    const others = [{ ...answer(200), conditions: [isZip] }, answer([200, record({})])];
    const withPage = (conditions) =>
      problems([
        route("GET /a", [...others, { ...answer([200, text]), conditions }]),
        operation("GET /a", [[200, record({})]]),
      ]);
    expect(withPage([tooLarge])).toEqual([]);
    expect(withPage([])).toHaveLength(1);
  });

  test("need not agree on the answer to a conditional request, or to a client that has left", () => {
    expect(problems([route("GET /a", [200, 304, 499]), operation("GET /a", [200])])).toEqual([]);
  });

  test("need not agree on the 422 that a framework documents for any route with a parameter", () => {
    const inputs = [{ type: "parameter", name: "id", position: 0, role: "pathParams", shape: text }];
    const document = operation("GET /a/{id}", [200, 422]);
    expect(problems([{ ...route("GET /a/:id", [200]), inputs }, document])).toEqual([]);
    expect(problems([route("GET /a/:id", [200]), document])).toHaveLength(1);
  });

  test("disagree on a status, either way round", () => {
    expect(problems([route("GET /a/:id", [200, 409]), operation("GET /a/{key}", [200, 404, 503])])).toEqual([
      "providerContractViolation: Handler produces status 409 which the test document does not declare",
      "providerContractViolation: Handler never produces status 404 which the test document declares",
    ]);
  });

  test("agree through a server prefix, a range, a default or an unread wrapper", () => {
    const declaredContract = { responses: [], responseRanges: [{ min: 400, max: 499, spec: "4XX" }] };
    const result = checkAll([
      route("GET /v1/a", [200, 409]),
      operation("GET /a", [200], { http: { serverPrefixes: ["/v1"], declaredContract } }),
      route("GET /b", [200, 503], { gaps: gap("unfollowedCall") }),
      operation("GET /b", [200, 401], { http: { declaredContract: { responses: [], defaultResponse: {} } } }),
    ]);
    expect([result.findings, result.pairs.length]).toEqual([[], 2]);
  });

  test("are not matched below another prefix than the one at which the document is served", () => {
    const http = { serverPrefixes: ["/api/v1"] };
    const { pairs } = checkAll([
      ...["/api/v1/a", "/api/a", "/api/b"].map((path) => route(`GET ${path}`, [200])),
      ...["/a", "/b"].map((path) => operation(`GET ${path}`, [200], { http })),
    ]);
    expect(pairs.map(({ key }) => key)).toEqual(["GET /api/v1/a"]);
  });

  test.each([
    [12, 12],
    [8, 0],
  ])("that name no prefix are matched below one when %i of 12 fit there", (served, paired) => {
    const paths = Array.from({ length: 12 }, (_, at) => `/things${at}`);
    const { pairs } = checkAll([
      ...paths.slice(0, served).map((path) => route(`GET /api/1${path}`, [200])),
      ...paths.map((path) => operation(`GET ${path}`, [200])),
    ]);
    expect(pairs).toHaveLength(paired);
  });

  test("are not matched with a page when their own prefix has routes that were not read", () => {
    const { pairs, run } = checkAll([
      route("GET /a", [200], { http: { routesUnread: ["/api/v1/a/*"] } }),
      operation("GET /a/{id}", [200], { http: { serverPrefixes: ["/api/v1"] } }),
      route("GET /a/{id}", [200]),
    ]);
    expect([pairs, run.filter(({ kind }) => kind === "contractUnpaired")]).toEqual([[], []]);
  });

  test("do not compare the body of a 204, which is never sent", () => {
    const sides = [route("GET /a", [[204, text]]), operation("GET /a", [[204, record({ id: number })]])];
    expect(problems(sides)).toEqual([]);
  });

  test.each<[TypeShape, string | undefined]>([
    [record({ state: text, count: number }), undefined],
    [spread({}), undefined],
    [record({ state: literal("open"), count: union(number, { type: "null" }) }), undefined],
    [record({ state: text }), '"count" is missing'],
    [record({ state: literal("gone"), count: number }), '"state" is "gone", not "open" | "shut"'],
    [{ type: "array", items: unknown }, "the body is unknown[], not { state, count }"],
  ])("disagree on a body only when it cannot fit: %j", (body, expected) => {
    const declared = record({ state: union(literal("open"), literal("shut")), count: { type: "integer" } });
    expect(problems([route("GET /a", [[200, body]]), operation("GET /a", [[200, declared]])])).toEqual(
      expected ? [`providerContractViolation: Handler's 200 body does not fit the test document: ${expected}`] : [],
    );
  });

  test("an empty body is let pass only when a handler that was not read whole also fills it", () => {
    const [empty, filled] = [record({}), record({ count: number })];
    const cut = {
      gaps: [{ type: "unreadOutcome", conditions: [], consequence: "unknown", description: "Too many paths." }],
    };
    const check = (bodies, extra) =>
      problems([
        route(
          "GET /a",
          bodies.map((body) => [200, body]),
          extra,
        ),
        operation("GET /a", [[200, filled]]),
      ]);
    expect(check([empty, filled], cut)).toEqual([]);
    expect(check([empty], cut)).toHaveLength(1);
    expect(check([empty, filled], {})).toHaveLength(1);
  });

  test("an operation that a gateway serves by itself needs no handler", () => {
    const integrated = operation("DELETE /a", [204], { http: { integrated: true } });
    expect(problems([operation("GET /a", [200]), integrated, route("GET /a", [200])])).toEqual([]);
    expect(checkAll([integrated, route("GET /b", [200])]).run).not.toContainEqual(
      expect.objectContaining({ kind: "contractUnpaired" }),
    );
  });

  test("an operation with no handler is reported only when the code serves the document", () => {
    const document = [operation("GET /a", [200]), operation("DELETE /a", [204])];
    expect(problems([...document, route("GET /a", [200])])).toEqual([
      "contractOperationUnimplemented: No handler serves DELETE /a, which the test document declares",
    ]);
    expect(checkAll([...document, route("GET /b", [200])])).toMatchObject({
      findings: [],
      run: [{ kind: "contractUnpaired" }],
    });
  });

  test("a contract beside the handler counts unless it was derived from it", () => {
    const withOwn = (provenance: "derived" | "independent"): string[] =>
      problems([
        route("GET /a", [200, 404], { http: { declaredContract: { responses: [{ statusCode: 200 }], provenance } } }),
      ]);
    expect([withOwn("independent").length, withOwn("derived").length]).toEqual([1, 0]);
  });

  test("an operation is not compared with another service when its own has a wildcard for it", () => {
    const document = ["GET /a", "GET /b", "GET /live/{topic}"].map((key) => operation(key, [200]));
    const own = ["GET /a", "GET /b", "GET /live/*"].map((key) => route(key, [200], { http: { application: "live" } }));
    const other = route("GET /live/{topic}", [301], { http: { application: "web" } });
    expect(problems([...document, ...own, other])).toEqual([]);
  });

  test("two documents with unions of unions are compared to their leaves", () => {
    const level = (depth: number): TypeShape => ({ type: "ref", name: `L${depth}`, def: `L${depth}` });
    const kinds = (below: TypeShape) =>
      union(...Array.from({ length: 12 }, (_, kind) => record({ kind: literal(kind), a: below, b: below })));
    const nested = (leaf: TypeShape, file: string) => ({
      ...operation("GET /a", [[200, level(5)]], { file }),
      definitions: Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`L${at}`, kinds(at ? level(at - 1) : leaf)])),
    });
    const against = (leaf: TypeShape) => problems([nested(text, "openapi:a.yaml"), nested(leaf, "openapi:b.yaml")]);
    expect(against(text)).toEqual([]);
    expect(against(number)).toEqual([expect.stringContaining('different bodies for status 200, at "a.a.a.a.a.a"')]);
  });

  test("a failure's body is not judged on a router that was not seen to be mounted", () => {
    const against = (http: object) =>
      problems([
        route("GET /a", [200, [404, record({ detail: text })]], { http }),
        operation("GET /a", [200, [404, text]]),
      ]);
    expect([against({}).length, against({ unmounted: true }).length]).toEqual([1, 0]);
  });

  test("two documents disagree", () => {
    expect(problems([operation("GET /a", [200, 404]), operation("GET /a", [200], { file: "openapi:b.yaml" })])).toEqual(
      ["contractDisagreement: openapi:api.yaml declares status 404 but openapi:b.yaml does not"],
    );
  });
});

describe("a call and a document", () => {
  const document = operation("GET /a", [[200, record({ id: text })], 404]);

  test("are compared when there is no handler", () => {
    const ways = [way([status("eq", 410)], "return"), way([], "return", { reads: record({ name: unknown }) })];
    expect(problems([document, call("GET /a", ways)])).toEqual([
      "unhandledProviderCase: Provider produces status 404 but no consumer branch handles it",
      'consumerContractViolation: Consumer reads "name" which the test document does not promise for status 200',
      "consumerContractViolation: Consumer handles status 410 which the test document does not declare",
    ]);
  });

  test("agree when the call takes a declared success and another one alike", () => {
    const either = { type: "compound", op: "or", operands: [status("eq", 200), status("eq", 204)] };
    const ways = [way([either], "return"), way([{ type: "negation", operand: either }], "throw")];
    expect(problems([document, call("GET /a", ways)])).toEqual([]);
  });

  test("do not repeat what the handler shows", () => {
    expect(problems([document, route("GET /a", [200, 404]), call("GET /a")])).toHaveLength(1);
  });
});

describe("a request", () => {
  const body = record({ sku: text, size: union(literal("s"), literal("m"), nothing), count: union(number, nothing) });
  const sending = (sent?: TypeShape, coerces = false): string[] =>
    problems([
      route("POST /a", [201], { http: { accepts: { body, coerces } } }),
      call("POST /a", checked(), { http: { sends: { body: sent } } }),
    ]);

  test("must hold every required field", () => {
    const missing = ['boundaryFieldRequired: Provider requires the body field "sku" but the consumer does not send it'];
    expect([sending(record({ count: number })), sending(nothing)]).toEqual([missing, missing]);
  });

  test("must hold literals that the provider accepts", () => {
    expect(sending(record({ sku: text, size: literal("xl"), count: literal("2") }))).toEqual([
      'boundaryConstraintViolation: Consumer sends "xl" as the body field "size" but the provider accepts "s" | "m"',
      'boundaryConstraintViolation: Consumer sends "2" as the body field "count" but the provider accepts number',
    ]);
    expect(sending(record({ sku: text, count: literal("2") }), true)).toEqual([]);
  });

  test("is not judged where it was not read", () => {
    const unread = [undefined, unknown, spread({}), record({ sku: unknown, size: text })];
    expect(unread.flatMap((sent) => sending(sent))).toEqual([]);
  });

  test("has query parameters, which are text", () => {
    const provider = route("GET /a", [200], { http: { accepts: { query: record({ page: number }) } } });
    const asking = (query: TypeShape): string[] =>
      problems([provider, call("GET /a", checked(), { http: { sends: { query } } })]);
    const queries = [record({ page: literal("2") }), record({ page: literal("two") }), nothing];
    expect(queries.map((query) => asking(query).length)).toEqual([0, 1, 1]);
  });
});

describe("a loosely kept document", () => {
  const paths = Array.from({ length: 10 }, (_, index) => `GET /a${index}`);

  test("is not blamed route by route for a status that it leaves out by habit", () => {
    const routes = paths.map((path, index) => route(path, index ? [200, 401] : [200, 401, 409]));
    expect(problems([...routes, ...paths.map((path) => operation(path, [200]))])).toEqual([
      expect.stringContaining("status 409"),
    ]);
  });

  test("is blamed for a status that most of its operations do declare", () => {
    const all = [...paths, ...paths.map((path) => `${path}/b`)];
    const operations = all.map((path) => operation(path, paths.includes(path) ? [200] : [200, 401]));
    expect(problems([...all.map((path) => route(path, [200, 401])), ...operations])).toHaveLength(10);
  });

  test.each([
    [422, 0],
    [404, 10],
  ])("with the wrong body for every %i has %i problems", (status, count) => {
    const routes = paths.map((path) => route(path, [200, [status, { type: "text" }]]));
    const operations = paths.map((path) => operation(path, [200, [status, record({ detail: { type: "text" } })]]));
    expect(problems([...routes, ...operations])).toHaveLength(count);
  });

  test.each([
    ["services/chat/app.ts", 1],
    ["services/web/app.ts", 0],
  ])("in a service's folder, with a few of its routes in %s, pairs %i", (file, count) => {
    const operations = paths
      .slice(0, 4)
      .map((path) => operation(path, [200], { file: "openapi:services/chat/api.yaml" }));
    expect(checkAll([route("GET /a0", [200], { file }), ...operations]).pairs).toHaveLength(count);
  });

  test("gives one finding for all its copies", () => {
    const copies = ["openapi:a.yaml", "openapi:b.yaml"].map((file) => operation("GET /a", [200], { file }));
    const { findings } = checkAll([route("GET /a", [200, 409]), ...copies]);
    expect(findings.map(({ sources }) => sources?.length)).toEqual([2]);
  });
});
