import { interactionsOf, readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import nextjs from "../src/index.js";

const reply = (status) => `new Response(null, { status: ${status} })`;
const node = { name: "node", language: "typescript", rows: [{ type: "environment", on: "<environment>" }] };

/** Three routes under one wrapper: one succeeds, one may throw, and one has options. */
function read(wrapper: string, options = "{}") {
  const route = (path, method, body, given = "") => [
    `app/${path}/route.ts`,
    `import { wrap, Gone } from "../../wrap"; export const ${method} = wrap(async (input) => { ${body} }, ${given});`,
  ];
  const files = Object.fromEntries([
    ["wrap.ts", `export class Gone extends Error {}; export const wrap = (handler, options = {}) => ${wrapper};`],
    route("a", "GET", `return ${reply(200)}`),
    route("b", "POST", `if (input.old) throw new Gone(); return ${reply(201)}`),
    route("c", "GET", `return ${reply(202)}`, options),
  ]);
  return readFixture({ packs: [nextjs, node], files });
}

it.each([
  [
    "answers for the errors that it catches",
    `async (request) => { try { if (!request.user) throw new Gone(); return await handler(request) }
       catch (error) { return new Response(null, { status: error instanceof Gone ? 410 : 503 }) } }`,
    [
      [200, 410, 503],
      [201, 410, 503],
      [202, 410, 503],
    ],
  ],
  [
    "does not catch what it does not await",
    `async (request) => { try { return handler(request) } catch (error) { return error instanceof Gone ? ${reply(410)} : ${reply(503)} } }`,
    [
      [200, 503],
      [201, 500, 503],
      [202, 503],
    ],
  ],
  [
    "goes on after its catch",
    `async (request) => { try { return await handler(request) } catch (error) { if (!(error instanceof Gone)) return ${reply(503)} } return ${reply(409)} }`,
    [
      [200, 503],
      [201, 409, 503],
      [202, 503],
    ],
  ],
  [
    "replaces the response",
    `async (request) => { const response = await handler(request); return request.quiet ? ${reply(204)} : response }`,
    [
      [200, 204],
      [201, 204, 500],
      [202, 204],
    ],
  ],
  [
    "has a catch that sees the state before the call",
    `async (request) => { let status = 400; try { const response = await handler(request); status = 502; return response }
       catch (error) { return new Response(null, { status: error instanceof Gone ? status : 503 }) } }`,
    [
      [200, 503],
      [201, 400, 503],
      [202, 503],
    ],
  ],
  [
    "asks for the method",
    `(request) => request.method === "POST" ? ${reply(405)} : handler(request)`,
    [[200], [405], [202]],
  ],
  [
    "asks about the path",
    `(request) => request.nextUrl.pathname.endsWith("/c") ? ${reply(403)} : handler(request)`,
    [[200], [201, 500], [403]],
  ],
  [
    "has options",
    `(request) => options.roles?.includes("admin") && !request.admin ? ${reply(403)} : handler(request)`,
    [[200], [201, 500], [202, 403]],
  ],
  ["hands on a value of its own", "(request) => handler({ old: false })", [[200], [201], [202]]],
])("a wrapper %s", async (_, wrapper, [a, b, c]) => {
  expect(routesOf(await read(wrapper, '{ roles: ["admin"] }'))).toEqual({ "GET /a": a, "POST /b": b, "GET /c": c });
});

it("lists what a wrapper does after the handler on the outcomes that get there", async () => {
  const summaries = await read(
    "async (request) => { const response = await handler(request); log(process.env.AUDIT); return response }",
  );
  const route = summaries.find(({ identity }) => identity.name === "POST");
  const reads = route.transitions.map((each) => [
    each.output.statusCode.value,
    interactionsOf([{ ...route, transitions: [each] }]).length,
  ]);
  expect(Object.fromEntries(reads)).toEqual({ 201: 1, 500: 0 });
});

it.each([
  [
    "writes to what the wrapper tests afterwards",
    `async (request) => { const state = { deny: false }; const response = await handler(request, state); return state.deny ? ${reply(403)} : response }`,
    `async (request, state) => { if (request.bad) state.deny = true; return ${reply(200)} }`,
    [200, 403],
  ],
  [
    "calls back into the wrapper",
    `async (request) => { let deny = false; const response = await handler(request, () => { deny = true }); return deny ? ${reply(403)} : response }`,
    `async (request, refuse) => { if (request.bad) refuse(); return ${reply(200)} }`,
    [200, 403],
  ],
  [
    "gives a promise that the wrapper does not await",
    `(request) => { try { return handler(request) } catch (error) { return error instanceof Gone ? ${reply(410)} : ${reply(503)} } }`,
    `(request) => (async () => { if (request.old) throw new Gone(); return ${reply(200)} })()`,
    [200, 500, 503],
  ],
])("reads a handler that %s", async (_, wrapper, handler, statuses) => {
  const files = {
    "wrap.ts": `export class Gone extends Error {}; export const wrap = (handler) => ${wrapper};`,
    "app/a/route.ts": `import { wrap, Gone } from "../../wrap"; export const GET = wrap(${handler});`,
  };
  expect(routesOf(await readFixture({ packs: [nextjs], files }))).toEqual({ "GET /a": statuses });
});

it("gives each route of one wrapped handler the outcomes of its own method", async () => {
  const files = {
    "app/a/route.ts": `const wrap = (handler) => async (request) => handler(request);
      export const PUT = wrap(async (request) => (request.method === "PUT" ? ${reply(201)} : ${reply(200)}));
      export const PATCH = PUT;`,
    "app/b/route.ts": 'export * from "../a/route";',
  };
  expect(routesOf(await readFixture({ packs: [nextjs], files }))).toEqual({
    "PUT /a": [201],
    "PATCH /a": [200],
    "PUT /b": [201],
    "PATCH /b": [200],
  });
});
