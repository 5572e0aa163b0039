import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) => readFixture({ packs: [pack], files: { "notes.jsx": code } });

test("a client in props or in a store's state sends below an unknown base", async () => {
  const summaries = await read(`import { Component } from "preact";
    export class Notes extends Component {
      load = async () => this.setState({ notes: await this.props.httpClient.get("/api/notes") });
    }
    export const actions = (store) => ({
      async remove(state, id) { await state.api.delete("/api/notes/" + id) },
    });`);
  expect(callsOf(summaries)).toEqual(["GET /api/notes", "DELETE /api/notes/{id}"]);
  expect(summaries.map(({ metadata }) => metadata.http.origin)).toEqual(["?", "?"]);
});

test.each([
  `export const load = (props) => props.cache.get("/api/notes") ?? props.api.post(props.url);`,
  `export const load = (ctx) => ctx.redisClient.get("notes");`,
  `export const mount = (ctx) => ctx.api.get("/notes", (req, res) => res.end());`,
])("a look-alike sends nothing: %s", async (code) => {
  expect(callsOf(await read(code))).toEqual([]);
});

test("a fetch method of an object that was handed in sends to its path", async () => {
  const summaries = await read(`export const list = (service) => service.fetch("/v1/notes");
    export const add = (service) => service.fetch("/v1/notes", { method: "POST" });
    export const other = (collection, id) => collection.fetch(id) ?? collection.fetch({ url: "/v1/tags" });`);
  expect(callsOf(summaries)).toEqual(["GET /v1/notes", "POST /v1/notes"]);
});

test.each([
  ["const apiClient = useApiClient(); return () => apiClient.get('/api/notes')", ["GET /api/notes"]],
  ["const { user, apiPost } = useAuth(); return () => apiPost('/api/notes')", ["POST /api/notes"]],
  ["const api = inject('api'); return () => api.delete('/api/notes')", ["DELETE /api/notes"]],
  ["const api = useApi(), cache = useCache(); return () => cache.get('/api/notes')", []],
])("a client that a hook gives: %s", async (body, expected) => {
  const imports = `import { useContext } from "react"; import { inject } from "vue";
    const useApiClient = () => useContext(Env).apiClient, useAuth = () => useContext(Auth);`;
  expect(callsOf(await read(`${imports} export function Notes() { ${body} }`))).toEqual(expected);
});

test("a service's client may have come in its settings", async () => {
  const summaries = await read(`export class Notes {
    constructor(settings) { this.apiClient = settings.apiClient; this.cache = settings.cache; this.base = settings.base }
    list() { return this.apiClient.get(this.base || "/api/notes") }
    tags(url) { return this.cache.get("/api/tags") ?? this.apiClient.get(url) }
  }`);
  expect(callsOf(summaries)).toContain("GET /api/notes");
  expect(callsOf(summaries)).not.toContain("GET /api/tags");
});

test("a store's action sends with Nuxt's client behind a cast", async () => {
  const files = { "store.ts": 'export const actions = { load() { return (this.$axios as Client).$get("/me"); } };' };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["GET /me"]);
});

test("the client that Nuxt hands to a page sends", async () => {
  const summaries = await read(`export default { async asyncData({ $axios }) { return $axios.$get("/api/notes"); } };
    export const seen = async ({ app }) => { await app.$axios.post("/api/seen"); };`);
  expect(callsOf(summaries)).toEqual(["GET /api/notes", "POST /api/seen"]);
});

test("a plugin may put the client on a store", async () => {
  const code = `export const store = defineStore("notes", { actions: { load() { return this.Api.get("/notes") } } });`;
  expect(callsOf(await read(code))).toEqual(["GET /notes"]);
});

test("a component may be given a function like fetch", async () => {
  const code = `export const Row = ({ apiFetch, onFetch }) => {
    const pin = (id) => apiFetch("/api/notes/" + id, { method: "PUT" });
    return <a onClick={pin} onFocus={() => onFetch("notes")} />;
  };`;
  expect(callsOf(await read(code))).toEqual(["PUT /api/notes/{id}"]);
});
