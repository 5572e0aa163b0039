// Calls that reach a client through several layers of a project's own code.
import axios from "@suss/pack-axios";
import fetch from "@suss/pack-fetch";
import passedClients from "@suss/pack-passed-clients";
import reactMemo from "@suss/pack-react-memo";
import tanstackQuery from "@suss/pack-tanstack-query";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const HTTP = `import axios from "axios";
  export const http = axios.create({ baseURL: "/api" });
  export const call = async (path, init) => (await fetch("/api" + path, init)).json();
  export const api = { get: (path) => call(path), post: (path) => call(path, { method: "POST" }) };`;
const WITH_HOOK = `import { useServer } from "./layer";
  export function Notes() { const server = useServer(); return <b onClick={() => server.get("/notes")} />; }`;

test.each([
  [
    "a factory that is given a resource's name",
    'import { api } from "./http"; export const crud = (name) => ({ list: () => api.get(`/${name}`) });',
    'import { crud } from "./layer"; export const notes = crud("notes");',
  ],
  ["a hook that gives a wrapper", 'import { api } from "./http"; export const useServer = () => api;', WITH_HOOK],
  ["a hook that gives a client", 'import { http } from "./http"; export const useServer = () => http;', WITH_HOOK],
  [
    "a hook that gives one method",
    'import { api } from "./http"; export function useServer() { return { get: api.get }; }',
    WITH_HOOK,
  ],
  [
    "a context whose default is a wrapper",
    `import { createContext, useContext } from "react"; import { api } from "./http";
    const Server = createContext(api); export const useServer = () => useContext(Server);`,
    WITH_HOOK,
  ],
  [
    "a base class that asks for its path",
    'import { api } from "./http"; export class Base { list() { return api.get(this.url()); } }',
    'import { Base } from "./layer"; class Notes extends Base { url() { return "/notes"; } } export default new Notes();',
  ],
  [
    "a base class that is given a resource's name",
    'import { api } from "./http"; export class Base { constructor(name) { this.name = name; } list() { return api.get(`/${this.name}`); } }',
    'import { Base } from "./layer"; export class Notes extends Base { constructor() { super("notes"); } }',
  ],
  [
    "a query that takes its path from its key",
    "",
    `import { useQuery } from "@tanstack/react-query"; import { call } from "./http";
    export const useNotes = () => useQuery({ queryKey: ["/notes"], queryFn: ({ queryKey }) => call(queryKey[0]) });`,
  ],
  [
    "a thunk's extra argument",
    "",
    'export const load = () => (dispatch, getState, extra) => extra.api.get("/api/notes");',
  ],
])("%s", async (_name, layer, page) => {
  const files = { "http.ts": HTTP, "layer.ts": layer, "page.tsx": page };
  const summaries = await readFixture({ packs: [axios, fetch, passedClients, reactMemo, tanstackQuery], files });
  expect(callsOf(summaries).filter((call) => call.includes("notes"))).toEqual(["GET /api/notes"]);
});

test("a hook may hold the calls of a whole API", async () => {
  const names = Array.from({ length: 80 }, (_, at) => `list${at}`);
  const busy =
    "for (const step of [1, 2, 3, 4, 5, 6, 7, 8]) if (globalThis.debug) console.log(step, { path }, [step]);";
  const files = {
    "send.ts": `export const useSend = () => ({ prepare: (path) => () => { ${busy.repeat(3)} return fetch(path) } });`,
    "notes.ts": `import { useSend } from "./send";
      export function useNotes() {
        const { prepare } = useSend();
        ${names.map((name) => `const ${name} = async () => (await prepare("/api/${name}")()).json();`).join("\n")}
        return { ${names} };
      }`,
  };
  expect(callsOf(await readFixture({ packs: [fetch], files }))).toEqual(names.map((name) => `GET /api/${name}`));
});

test("a helper that sends to a setting is listed once, and not at each caller", async () => {
  const files = {
    "log.ts": `export const notify = (text) => fetch(process.env.HOOK_URL, { method: "POST", body: text });`,
    "notes.ts": `import { notify } from "./log";
      export const add = () => { notify("added") }, remove = () => { notify("removed") };`,
  };
  const summaries = await readFixture({ packs: [fetch], files });
  expect(summaries.flatMap(({ kind, identity }) => (kind === "client" ? identity.name : []))).toEqual(["notify"]);
});

test("an interceptor that repeats a failed request makes no call of its own", async () => {
  const code = `import axios from "axios";
    const http = axios.create({ baseURL: "/api" });
    http.interceptors.response.use(undefined, async (error) => {
      const original = error.config;
      await http.post("/refresh");
      return http(original);
    });`;
  expect(callsOf(await readFixture({ packs: [axios], files: { "http.ts": code } }))).toEqual(["POST /api/refresh"]);
});

test("a prefix that is known on some paths is not also listed as unread", async () => {
  const code = `import { discover } from "lib";
    export async function load() { for (const prefix of [discover(), "api"]) await fetch(\`/\${prefix}/notes\`) }`;
  expect(callsOf(await readFixture({ packs: [fetch], files: { "notes.ts": code } }))).toEqual(["GET /api/notes"]);
});
