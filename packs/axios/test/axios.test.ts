import axios from "@suss/pack-axios";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const read = (code: string) =>
  readFixture({ packs: [axios], files: { "a.js": `import axios from "axios";\n${code}` } });

test.each([
  [
    'const api = axios.create({ baseURL: "/v1/" }); export const a = () => api({ url: "a", method: "put" });',
    ["PUT /v1/a"],
  ],
  ['axios.defaults.baseURL = "/v2"; export const a = () => axios.get("/a");', ["GET /v2/a"]],
  [
    'const api = axios.create(); api.interceptors.request.use((c) => { c.url = `/v3${c.url}`; return c; }); export const a = () => api.get("/a");',
    ["GET /v3/a"],
  ],
  [
    'const api = typeof axios.create === "function" ? axios.create({ baseURL: "/v1" }) : axios; export const a = () => api.get("/a");',
    ["GET /v1/a"],
  ],
  ['import xior from "xior"; export const a = () => xior.create({ baseURL: "/v1" }).get("/a");', ["GET /v1/a"]],
  ['export const a = (cache) => cache.get("/a");', []],
])("%s", async (code, calls) => {
  expect(callsOf(await read(code))).toEqual(calls);
});

test("an interceptor that cannot be read makes the URL unread", async () => {
  const [call] = await read(
    'import sign from "signer"; axios.interceptors.request.use(sign); export const a = () => axios.get("/a");',
  );
  expect(call?.metadata?.http).toMatchObject({ urlPartUnread: true });
});

test("a response interceptor that unwraps the body is followed", async () => {
  const [call] = await read(
    'axios.interceptors.response.use((r) => r.data); export async function a() { return (await axios.get("/a")).name; }',
  );
  expect(JSON.stringify(call?.transitions.map(({ expectedInput }) => expectedInput))).toContain(
    '"body":{"type":"record","properties":{"name"',
  );
});

test("reads a function in a field of a class that only a library constructs", async () => {
  const summaries = await read(`import { Component } from "react";
    export class Login extends Component { base = "/api"; submit = () => { axios.post(this.base + "/login"); }; }`);
  expect(callsOf(summaries)).toEqual(["POST /api/login"]);
});

test("a URL with a parameter is kept beside a fixed one, and a vague one is not", async () => {
  const url = 'name ? `/posts/by/${name}` : other ? other.url : "/posts"';
  const summaries = await read(`export const feed = (name, other) => axios.get(${url});`);
  expect(callsOf(summaries).sort()).toEqual(["GET /posts", "GET /posts/by/{name}"]);
});

test("a URL goes through rest arguments, and into the function that a hook gives back", async () => {
  const files = {
    "hooks.js": `import axios from "axios";
      export const useLoad = (url) => { axios.get(url); };
      export const useSave = (url) => [(data) => { axios.post(url, data); }];`,
    "api.js": `import { useLoad, useSave } from "./hooks";
      export default { get: (...args) => useLoad(...args), post: (...args) => useSave(...args) };`,
    "page.js": `import useApi from "./api";
      export function Page() {
        useApi.get("/project");
        const [save] = useApi.post("/issues");
        return { onSubmit: (values) => { save(values); } };
      }`,
  };
  expect(callsOf(await readFixture({ packs: [axios], files })).sort()).toEqual(["GET /project", "POST /issues"]);
});

const REQUEST = "{ request(method, url) { return axios({ method, url }); } }";

test.each([
  [
    "the scripts of a page put on window",
    {
      "static/api.js": `window._api = ${REQUEST};`,
      "static/base.js": "window.App = { api: window._api, start() {} };",
      "static/page.js": 'function save(id) { return App.api\n.request("PUT", "/users/" + id); }',
    },
  ],
  [
    "another module holds in a field",
    {
      "api.js": `import axios from "axios"; export const api = ${REQUEST};`,
      "base.js": 'import { api } from "./api.js"; export const App = { api, start() {} };',
      "page.js": 'import { App } from "./base.js"; export const save = (id) => App.api.request("PUT", "/users/" + id);',
    },
  ],
])("follows a wrapper that %s", async (_, files) => {
  expect(callsOf(await readFixture({ packs: [axios], files }))).toEqual(["PUT /users/{id}"]);
});

test.each(["<API_URL>", "__API_URL__", "%API_URL%", "${API_URL}", "#{API_URL}#", "$API_URL"])(
  "a base of %s is filled in by the deployment",
  async (token) => {
    const summaries = await read(`const base = "${token}"; export const a = () => axios.get(base + "/a");`);
    expect(callsOf(summaries)).toEqual(["GET /a"]);
  },
);

test("the requests of a suite of tests are left out, whatever its file is called", async () => {
  expect(callsOf(await read('describe("a", () => { it("answers", () => axios.get("/a")); });'))).toEqual([]);
});

test("an interceptor that a method adds is applied once", async () => {
  const summaries = await read(`class Api {
      constructor() { this.http = axios.create(); this.intercept(); }
      intercept() { this.http.interceptors.request.use((c) => { c.url = "/v3" + c.url; return c; }); }
      list() { return this.http.get("/a"); }
    }
    export const api = new Api();`);
  expect(callsOf(summaries)).toEqual(["GET /v3/a"]);
});

const CALLER = 'import axios from "axios"; export const a = () => axios.get("/a");';
const withBase = (base) => `import axios from "axios"; axios.defaults.baseURL = "${base}";`;
const PREFIXING = 'interceptors.request.use((c) => { c.url = "/v3" + c.url; return c; })';

test.each([
  ["a base from a later file", { "main.js": withBase("/v2") }, ["GET /v2/a"]],
  ["a base from an earlier file", { "0.js": withBase("/v2") }, ["GET /v2/a"]],
  ["an interceptor from another file", { "main.js": `import axios from "axios"; axios.${PREFIXING};` }, ["GET /v3/a"]],
  [
    "an interceptor that a set-up function gives an imported client",
    {
      "a.js": 'import api from "./api.js"; export const a = () => api.get("/a");',
      "api.js": 'import axios from "axios"; export default axios.create();',
      "setup.js": `import api from "./api.js"; export function setupInterceptors(store) { api.${PREFIXING}; }`,
    },
    ["GET /v3/a"],
  ],
  [
    "a script's base, which is its own",
    { "0/scripts/x.js": `${withBase("/v9")} export const x = () => axios.get("/x");` },
    ["GET /a", "GET /v9/x"],
  ],
  [
    "two files with bases of their own",
    {
      "a.js": `${withBase("/v1")} export const a = () => axios.get("/a");`,
      "b.js": `${withBase("/v2")} export const b = () => axios.get("/b");`,
    },
    ["GET /v1/a", "GET /v2/b"],
  ],
  [
    "an instance that another file made before the base was set",
    {
      "a.js": 'import axios from "axios"; const api = axios.create(); export const a = () => api.get("/a");',
      "0.js": withBase("/v2"),
    },
    ["GET /a"],
  ],
])("settings across files: %s", async (_name, files, calls) => {
  const summaries = await readFixture({ packs: [axios], files: { "a.js": CALLER, ...files } });
  expect(callsOf(summaries).sort()).toEqual(calls);
});

test("an interceptor that sends a failed request again makes no call, however it is laid out", async () => {
  const code = `export const api = axios.create();
    api.interceptors.response.use(null, (error) => {
      const failed =
        error.config;
      return api(
        failed,
      );
    });`;
  expect(callsOf(await read(code))).toEqual([]);
});
