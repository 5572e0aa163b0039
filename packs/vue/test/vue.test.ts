import axios from "@suss/pack-axios";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import vue from "../src/index.js";

async function calls(options: string, main = ""): Promise<string[]> {
  const files = { "main.js": main, "Page.vue": `<script>export default { ${options} }</script>` };
  return callsOf(await readFixture({ packs: [vue, axios, fetch], files }));
}

test.each([
  [
    `data: () => ({ base: "/v1" }), methods: { send(path) { return fetch(this.base + path) }, load() { this.send("/a") } }`,
    "GET /v1/a",
  ],
  [
    `data: () => ({ id: null }), computed: { url() { return "/a/" + this.id } }, mounted() { fetch(this.url) }`,
    "GET /a/{id}",
  ],
  [
    `data: () => ({ base: "/v1" }), methods: { move(to) { this.base = to }, load() { fetch(this.base + "/a") } }`,
    "GET /a",
  ],
  [`methods: { save() { return this.$axios.$put("/a", {}) } }`, "PUT /a"],
])("%s", async (options, call) => expect(await calls(options)).toEqual([call]));

test.each(["Vue.prototype", "Vue.createApp({}).config.globalProperties"])("a client on %s", async (holder) => {
  const main = `import Vue from "vue"; import axios from "axios"; ${holder}.$api = axios.create({ baseURL: "/v2" });`;
  const options = `methods: { load() { this.$api.get("/a"); this.$cache.get("/b") } }`;
  expect(await calls(options, main)).toEqual(["GET /v2/a"]);
});

test("a client is followed from provide to inject", async () => {
  const files = {
    "keys.js": 'export const HttpKey = Symbol("http");',
    "main.js": `import { createApp } from "vue"; import axios from "axios"; import { HttpKey } from "./keys";
      createApp({}).provide(HttpKey, axios.create({ baseURL: "/v1" })).provide("api", axios.create({ baseURL: "/v2" }));`,
    "A.vue": `<script setup>import { inject } from "vue"; import { HttpKey } from "./keys";
      const http = inject(HttpKey), cache = inject("cache");
      function load() { cache.get("/c"); http.get("/a") }</script>`,
    "B.vue": '<script>export default { inject: ["api"], methods: { load() { this.api.get("/b") } } }</script>',
  };
  expect(callsOf(await readFixture({ packs: [vue, axios], files }))).toEqual(["GET /v1/a", "GET /v2/b"]);
});

test.each([
  ["computed(() => `/notes/${props.id}`)", "GET /notes/{id}"],
  ['ref("/notes")', "GET /notes"],
])("a URL in %s is followed", async (holder, call) => {
  const page = `<script setup>import { computed, ref } from "vue";
    const url = ${holder};
    const load = () => fetch(url.value);</script>`;
  expect(callsOf(await readFixture({ packs: [vue, fetch], files: { "Page.vue": page } }))).toEqual([call]);
});
