import type { BehavioralSummary } from "@suss/behavioral-ir";
import { describe, expect, test } from "vitest";
import { type CheckOptions, checkAll } from "../../src/index.js";
import { call, checked, type Extra, problems, route } from "./build.js";

const serves = (key: string, extra: Extra = {}): BehavioralSummary => route(key, [200], extra);
const calls = (key: string, origin?: string, extra: Extra = {}): BehavioralSummary =>
  call(key, checked(), { ...extra, http: { origin, ...extra.http } });
const paired = (summaries: BehavioralSummary[], options?: CheckOptions): string[] =>
  checkAll(summaries, options).pairs.map(({ key, provider }) => `${key} in ${provider.location.file}`);

describe("a call pairs with", () => {
  const users = [serves("GET /users/:id"), serves("GET /users/me")];

  test("the most specific route that takes every request of it", () => {
    expect(paired([...users, calls("GET /users/me")])).toEqual(["GET /users/me in handler.ts"]);
    expect(paired([...users, calls("GET /users/{name}")])).toEqual(["GET /users/{id} in handler.ts"]);
    expect(paired([...users, calls("GET /users/(me|7)")])).toHaveLength(2);
  });

  test("a route of a router that is mounted nowhere, only by a word that they share", () => {
    const loose = ["GET /:id", "GET /notes/:id"].map((key) => serves(key, { http: { unmounted: true } }));
    expect(paired([...loose, calls("GET /prices.xlsx")])).toEqual([]);
    expect(paired([...loose, calls("GET /notes/7")])).toEqual(["GET /notes/{id} in handler.ts"]);
  });

  test("a health check at the service's own port, and not at another", () => {
    const keys = ["GET /a", "GET /b", "GET /c"];
    const known = [...keys.flatMap((key) => [serves(key), calls(key, "http://localhost:4000")]), serves("GET /health")];
    const probing = (port: number): number =>
      paired([...known, calls("GET /health", `http://localhost:${port}`)]).length;
    expect([probing(4000), probing(4500)]).toEqual([4, 3]);
  });

  test("a route behind any subdomain of a wildcard host, and no namesake", () => {
    const from = (origin: string): string[] =>
      paired([...users, calls("GET /users/me", origin)], { hosts: ["*.shop.io"] });
    expect([from("https://eu.shop.io:8443").length, from("https://othershop.io").length]).toEqual([1, 0]);
  });

  test("a route that takes a format after its path, and no other", () => {
    const routes = [serves("GET /*"), serves("GET /a", { http: { formatSuffix: true } }), serves("GET /b")];
    expect(paired([...routes, calls("GET /a.json")])).toEqual(["GET /a in handler.ts"]);
    expect(paired([...routes, calls("GET /a.json", { http: { origin: "?" } })])).toEqual(["GET /a in handler.ts"]);
    expect(paired([...routes, calls("GET /a.json/")])).toEqual(["GET /a in handler.ts"]);
    expect(paired([...routes, calls("GET /b.json")])).toEqual(["GET /* in handler.ts"]);
  });

  test("the only route that its hole can spell, before a format too", () => {
    const route = serves("GET /api/v1/map", { http: { formatSuffix: true } });
    expect(paired([route, calls("GET /api/{version}/map.json")])).toEqual(["GET /api/v1/map in handler.ts"]);
  });

  test("a parameter only in doubt, where its word may name a route that was not read", () => {
    const kinds = (routesUnread: string[], key: string): string[] =>
      checkAll([serves("GET /users/:id", { http: { routesUnread } }), calls(key)]).findings.map(({ kind }) => kind);
    expect(kinds(["/users/*"], "GET /users/confirmation")).toEqual(["lowConfidence"]);
    expect([...kinds(["/users/*"], "GET /users/{id}"), ...kinds([], "GET /users/confirmation")]).toEqual([]);
  });

  test("a TypeScript route, and not its compiled copy", () => {
    const routes = ["backend/a.js", "server/a.ts"].map((file) => serves("GET /a", { file }));
    expect(paired([...routes, calls("GET /a")])).toEqual(["GET /a in server/a.ts"]);
    expect(checkAll(routes).collisions).toEqual([]);
    expect(checkAll([...routes, serves("GET /a", { file: "legacy/b.js" })]).collisions).toHaveLength(1);
  });

  test("the first of two equal routes of one application", () => {
    const at = (file: string, routeOrder: number): BehavioralSummary =>
      serves("GET /a", { file, http: { routeOrder } });
    expect(paired([at("a.ts", 2), at("b.ts", 1), calls("GET /a")])).toEqual(["GET /a in b.ts"]);
  });

  test.each([
    ["http://localhost:3000", 1],
    ["http://orders:8080", 1],
    ["http://192.168.1.4", 1],
    ["$API_URL", 1],
    ["https://API.shop.example:443", 1],
    ["https://other.example", 0],
    ["https://localhost.other.example", 0],
  ])("the project's routes from %s: %i", (origin, count) => {
    expect(paired([...users, calls("GET /users/me", origin)], { hosts: ["api.shop.example"] })).toHaveLength(count);
  });

  test("routes under the prefix that its base URL must hold", () => {
    const routes = [serves("GET /api/a"), serves("GET /api/b")];
    expect(paired([...routes, calls("GET /a", "$API"), calls("GET /b", "$API")])).toHaveLength(2);
    expect(paired([...routes, calls("GET /a", "$PAY"), calls("GET /charges", "$PAY")])).toEqual([]);
  });

  test("no catch-all when its host is not known", () => {
    expect(paired([serves("GET /*"), calls("GET /charges", "$PAY")])).toEqual([]);
  });
});

describe("two services with one route", () => {
  const both = ["billing", "orders"].map((name) => serves("GET /health", { file: `${name}/app.ts`, workspace: name }));

  test("stay apart by workspace, by the name in the base URL, or by config", () => {
    const orders = ["GET /health in orders/app.ts"];
    expect(paired([...both, calls("GET /health", undefined, { workspace: "orders" })])).toEqual(orders);
    expect(paired([...both, calls("GET /health", "$ORDER_SERVICE_URL")])).toEqual(orders);
    const services = [{ name: "shop", root: "./orders/", urls: ["$BACKEND", "/shop"] }];
    expect(paired([...both, calls("GET /health", "$BACKEND")], { services })).toEqual(orders);
    expect(paired([...both, calls("GET /shop/health")], { services })).toEqual(orders);
  });

  test("tie when nothing tells them apart", () => {
    expect(checkAll([...both, calls("GET /health", "$BACKEND")])).toMatchObject({
      findings: [{ kind: "ambiguousProvider" }],
      pairs: [],
      collisions: [{ key: "GET /health" }],
    });
  });
});

describe("a call that no route serves", () => {
  const routes = ["GET /api/orders", "POST /api/orders", "GET /api/orders/:id"].map((key) => serves(key));
  const typo = calls("GET /api/ordres/{id}");
  const reported = [
    "restMethodOnUnknownPath: No route serves GET /api/ordres/{id}. The nearest is GET /api/orders/{id}",
  ];

  test("is an error that names the nearest route", () => {
    expect(problems([...routes, typo])).toEqual(reported);
    expect(problems([...routes, calls("PUT /api/orders")])).toHaveLength(1);
    expect(problems([...routes, route("* /*", [404]), typo])).toEqual(reported);
  });

  test("names the route that updates the same thing in another way", () => {
    const served = ["GET", "PATCH"].map((method) => serves(`${method} /api/orders/{id}`));
    expect(problems([...served, calls("PUT /api/orders/{id}")])).toEqual([expect.stringContaining("nearest is PATCH")]);
  });

  test("names a route of the same resource when none is spelt much like it", () => {
    const served = [serves("GET /api/users"), serves("GET /api/professional")];
    const found = problems([...served, calls("GET /api/users/sessions/all")]);
    expect(found).toEqual([expect.stringContaining("nearest is GET /api/users")]);
  });

  test("is an error for each call to the items of a collection that has no routes for them", () => {
    const sent = ["GET", "PUT", "DELETE"].map((method) => calls(`${method} /api/users/{id}`));
    expect(problems([serves("GET /api/users"), ...sent])).toHaveLength(3);
  });

  test("is not judged when a whole URL stands inside its path", () => {
    expect(problems([...routes, calls("GET /api/orders/1http:/localhost/health")])).toEqual([]);
  });

  test("is an error when the other calls show whose base URL it has", () => {
    const keys = ["GET /api/orders", "POST /api/orders", "GET /api/orders/{id}", "GET /api/ordres/{id}"];
    expect(problems([...routes, ...keys.map((key) => calls(key, "$API"))])).toEqual(reported);
  });

  test.each<[string, BehavioralSummary[], string]>([
    ["a base URL of unknown owner", [calls("GET /api/ordres", "$API")], "serviceUnknown"],
    ["a second server", [typo, serves("GET /b", { workspace: "b" })], "serviceUnknown"],
    ["a prefix that a proxy may own", [calls("GET /auth/session")], "serviceUnknown"],
    ["a URL that is partly unread", [calls("GET /api/x", undefined, { http: { urlPartUnread: true } })], "urlUnread"],
    ["a hole that may hold more path", [calls("GET /api/carts{rest}")], "urlUnread"],
    ["an unread mount", [typo, serves("GET /b", { http: { routesUnread: ["/api/*"] } })], "routesUnread"],
    ["a route with an unread path", [typo, serves("GET")], "routesUnread"],
    ["a file", [calls("GET /api/schema.json")], "routesUnread"],
  ])("is unchecked with %s", (_, extra, reason) => {
    expect(checkAll([...routes, ...extra])).toMatchObject({ findings: [], unchecked: { routes: [{ reason }] } });
  });

  test("is not judged behind a catch-all that serves, on another host, or after a failed read", () => {
    expect(problems([...routes, serves("GET /*"), typo])).toEqual([]);
    expect(problems([...routes, calls("GET /api/ordres", "https://other.example")])).toEqual([]);
    expect(problems([...routes, typo], { incomplete: true })).toEqual([]);
  });
});

test("5,000 routes pair with 5,000 calls", () => {
  const keys = Array.from({ length: 5000 }, (_, index) => `GET /api/things${index}/{id}`);
  const { pairs, findings } = checkAll(keys.flatMap((key) => [serves(key), calls(key, "$API")]));
  expect([pairs.length, findings.length]).toEqual([5000, 0]);
});

test("calls pair without a prefix that a proxy must strip, when enough of them show it", () => {
  const paths = ["/a", "/b", "/c", "/d", "/e"];
  const paired = (count: number): number =>
    checkAll([
      ...paths.map((path) => route(`GET ${path}`, [200])),
      ...paths.slice(0, count).map((path) => call(`GET /api${path}`)),
    ]).pairs.length;
  expect([paired(5), paired(2)]).toEqual([5, 0]);
});

test("a catch-all that one client shows to be a proxy is one for every client", () => {
  const paths = Array.from({ length: 10 }, (_, at) => `/v1/thing${at}`);
  const { pairs } = checkAll([
    route("GET /api/{path+}", [200]),
    ...paths.flatMap((path) => [route(`GET ${path}`, [200]), call(`GET /api${path}`)]),
    calls("GET /api/v1/thing0", "$API_URL"),
    calls("GET /api/v1/schedules", "$SCHEDULER_URL"),
  ]);
  expect(pairs.map(({ key }) => key).sort()).toEqual(["/v1/thing0", ...paths].map((path) => `GET ${path}`));
});

test("a call to the bare base of a catch-all is not judged", () => {
  expect(problems([route("GET /api/music/{path+}", [200]), call("GET /api/music")])).toEqual([]);
});

test("no client is blamed for a crash", () => {
  expect(problems([route("GET /a", [200, [500, { type: "unknown" }]]), call("GET /a")])).toEqual([]);
});

describe("a public host that the config does not name", () => {
  const keys = (count: number, start: string): string[] =>
    Array.from({ length: count }, (_, at) => `GET /${start}${at}`);
  const paired = (called: string[], served = keys(12, "own"), origin = "https://api.shop.example"): number =>
    checkAll([
      ...served.map((key) => route(key, [200])),
      ...called.map((key, at) => call(key, undefined, { name: `call${at}`, http: { origin } })),
    ]).pairs.length;

  test("is the project's own when its calls fit many routes", () => {
    expect(paired(keys(10, "own"))).toBe(10);
  });

  test("needs only three of them where applications are deployed", () => {
    expect([2, 3].map((count) => paired(keys(count, "own"), undefined, "https://shop.onrender.com"))).toEqual([0, 3]);
    expect(paired(keys(3, "own"), undefined, "https://shop.hf.space")).toBe(3);
  });

  test("may stand for a prefix of those routes", () => {
    expect(paired(keys(10, "own"), keys(12, "api/own"))).toBe(10);
  });

  test("may be called with that prefix and without it", () => {
    expect(paired([...keys(10, "own"), ...keys(6, "api/own")], keys(12, "api/own"))).toBe(16);
  });

  test("is someone else's when they fit few routes, or when many fit none", () => {
    expect(paired(keys(9, "own"))).toBe(0);
    expect(paired([...keys(10, "own"), ...keys(4, "other")])).toBe(0);
    expect(paired(keys(12, "own"), ["GET /{name}"])).toBe(0);
  });
});

test("calls below an unread base pair with the one version of an API that they fit", () => {
  const version = (prefix: string, count: number) =>
    Array.from({ length: count }, (_, at) => serves(`GET ${prefix}/${prefix.at(-1)}thing${at}`));
  const sent = [0, 1, 2].map((at) => calls(`GET /1thing${at}`, "$API_URL"));
  const { pairs } = checkAll([...version("/api/v1", 10), ...version("/v2", 30), ...sent]);
  expect(pairs.map(({ key }) => key)).toEqual([0, 1, 2].map((at) => `GET /api/v1/1thing${at}`));
});

test("a mock of a route gives way to the route, and serves a call when it is alone", () => {
  const mock = route("GET /a/:id", [200, 404], { file: "server/mock.ts" });
  const client = call("GET /a/{id}");
  expect(problems([mock, client])).toHaveLength(1);
  expect(problems([mock, route("GET /a/:token", [200], { file: "server/a.ts" }), client])).toEqual([]);
});

describe("a call with no route, among many below one base,", () => {
  const keys = [..."abcdefghij"].map((name) => `GET /api/${name}${name}${name}`);
  const reported = (origin: string, strays: string[]): string[] =>
    problems([...keys.flatMap((key) => [serves(key), calls(key, origin)]), ...strays.map((key) => calls(key, origin))]);

  test("is reported if nearly all fit, even when the base was not read", () => {
    expect(reported("?", ["GET /api/other"])).toEqual([expect.stringContaining("GET /api/other")]);
    expect(reported("?", ["GET /api/other", "GET /api/third"])).toEqual([]);
  });

  test("is reported for a slip of one letter, even if many others fit nothing", () => {
    const strays = ["one", "two", "three", "four", "aaas"].map((name) => `GET /api/${name}`);
    expect(reported("$API", strays)).toEqual([expect.stringContaining("GET /api/aaas")]);
  });

  test("is reported within a resource that the service has, even if many others fit nothing", () => {
    const strays = ["one", "two", "three", "four", "bbb/stats"].map((name) => `GET /api/${name}`);
    expect(reported("$API", strays)).toEqual([expect.stringContaining("GET /api/bbb/stats")]);
    expect(reported("?", strays)).toEqual([]);
  });

  test("is reported for a prefix that is given twice, however many calls repeat it", () => {
    const twice = ["aaa", "bbb", "ccc"].map((name) => `GET /api/api/${name}`);
    expect(reported("$API", twice)).toEqual(
      twice.map((key) => expect.stringContaining(`${key}. The nearest is ${key.replace("/api", "")}`)),
    );
  });

  test("is reported when two copies of the application both lack the route", () => {
    const copies = keys.flatMap((key) =>
      ["main.py", "copy.py"].map((application) => serves(key, { http: { application } })),
    );
    const summaries = [...copies, ...[...keys, "GET /api/other"].map((key) => calls(key, "$API"))];
    const unserved = (extra: BehavioralSummary[]): string[] =>
      problems([...summaries, ...extra]).filter((text) => text.includes("No route"));
    expect(unserved([])).toEqual([expect.stringContaining("GET /api/other")]);
    expect(unserved([serves("GET /b", { http: { application: "copy.py", routesUnread: ["/*"] } })])).toEqual([]);
  });

  test("is reported below a base that only the fit of the others shows", () => {
    const sent = [...keys, "GET /api/other"].map((key) =>
      calls(key.replace("/api", ""), undefined, { http: { optionalBase: true } }),
    );
    expect(problems([...keys.map((key) => serves(key)), ...sent])).toEqual([expect.stringContaining("GET /other")]);
  });
});

test("a setting may replace a default base with the longer one that the routes have", () => {
  const names = ["a", "b", "c", "d", "e"];
  const count = (http: Extra["http"]): number =>
    paired(names.flatMap((name) => [serves(`GET /api/v1/${name}`), calls(`GET /api/${name}`, undefined, { http })]))
      .length;
  expect([count({ optionalBase: true }), count({})]).toEqual([5, 0]);
});

test("a setting may hold a prefix that its default lacks, though a third of the calls have no route", () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const count = (http: Extra["http"]): number =>
    paired([
      ...names.map((name) => serves(`GET /api/${name}`)),
      ...[...names, "x", "y", "z"].map((name) => calls(`GET /${name}`, "http://localhost:8000", { http })),
    ]).length;
  expect([count({ optionalBase: true }), count({})]).toEqual([6, 0]);
});
