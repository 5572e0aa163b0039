import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const read = (code: string) =>
  readFixture({
    packs: [pack],
    files: {
      "web.ts": `import { inject } from "@angular/core"; import { HttpClient, HttpRequest } from "@angular/common/http"; ${code}`,
    },
  });

test.each([
  [
    "export class S { constructor(private http: HttpClient) {} f(id) { return this.http.get(`/a/${id}`).pipe(); } }",
    ["GET /a/{id}"],
  ],
  ['import { httpResource } from "@angular/common/http"; export class S { a = httpResource(() => "/a"); }', ["GET /a"]],
  [
    'import { httpResource } from "@angular/common/http"; export const f = (on) => httpResource(() => on ? { url: "/a", method: "POST" } : undefined);',
    ["POST /a"],
  ],
  ['export class S { http = inject(HttpClient); f(a) { return this.http.post("/a", a); } }', ["POST /a"]],
  [
    'export class S { constructor(private http: HttpClient) {} f() { return this.http.request("PUT", "/a"); } }',
    ["PUT /a"],
  ],
  [
    'export class S { http = inject(HttpClient); f(a) { return this.http.request(new HttpRequest("POST", "/a", a)); } }',
    ["POST /a"],
  ],
  ['export class S { http = inject(HttpClient); all$ = this.http.get("/a").pipe(); }', ["GET /a"]],
  [
    'export class S { http = inject(HttpClient); load$ = createEffect(() => actions.pipe(switchMap(() => this.http.get("/a")))); }',
    ["GET /a"],
  ],
  [
    'export class S { constructor(private http: HttpClient) {} load$ = createEffect(() => actions.pipe(switchMap(() => this.http.get("/a")))); }',
    ["GET /a"],
  ],
  ['export class S { constructor(private http: HttpClient) {} all$ = this.http.get("/a").pipe(); }', ["GET /a"]],
  ['export class S { http = inject(Map); f() { return this.http.get("/a"); } }', []],
])("%s sends %j", async (code, expected) => expect(callsOf(await read(code))).toEqual(expected));

test("a service sends through the client that its base class keeps", async () => {
  const files = {
    "base.ts": `import { inject } from "@angular/core"; import { HttpClient } from "@angular/common/http";
      export abstract class Base { protected readonly http = inject(HttpClient); get root() { return "/api" } }`,
    "notes.ts": `import { Base } from "./base"; export class Notes extends Base { all() { return this.http.get(this.root + "/a") } }`,
  };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["GET /api/a"]);
});

test("a service sends through another that it injects", async () => {
  const code = `class Api { http = inject(HttpClient); load(path) { return this.http.get("/api/" + path); } }
    export class Notes { api = inject(Api); all() { return this.api.load("notes"); } }`;
  expect(callsOf(await read(code))).toEqual(["GET /api/notes"]);
});

test("a service sends through another that its constructor is given, below that one's base", async () => {
  const files = {
    "api.ts": `import { HttpClient } from "@angular/common/http";
      export class Api { private base = "/api"; constructor(private http: HttpClient) {} get(path) { return this.http.get(this.base + path); } }`,
    "notes.ts": `import { Api } from "./api"; export class Notes { constructor(private api: Api) {} all() { return this.api.get("/notes"); } }`,
  };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["GET /api/notes"]);
});

test.each([
  ["its constructor", 'constructor(http: HttpClient) { super(http, "/api/notes"); }'],
  ["a field", 'protected url = "/api/notes";'],
])("a service inherits the requests of any resource, and names its own in %s", async (_, member) => {
  const files = {
    "crud.ts": `import { HttpClient } from "@angular/common/http";
      export abstract class Crud {
        constructor(protected http: HttpClient, protected url?: string) {}
        all() { return this.http.get(this.url); }
        remove(id) { return this.http.delete(this.url + "/" + id); }
      }`,
    "notes.ts": `import { HttpClient } from "@angular/common/http"; import { Crud } from "./crud";
      export class Notes extends Crud { ${member} }`,
  };
  expect(callsOf(await readFixture({ packs: [pack], files }))).toEqual(["GET /api/notes", "DELETE /api/notes/{id}"]);
});

test("an injected service has the field that it overrides, not the one of its base class", async () => {
  const code = `abstract class Base { http = inject(HttpClient); prefix = "/base"; }
    export class Notes extends Base { override prefix = "/notes"; load(path) { return this.http.get(this.prefix + path); } }
    export function all() { return inject(Notes).load("/all"); }`;
  const calls = callsOf(await read(code));
  expect(calls).toContain("GET /notes/all");
  expect(calls).not.toContain("GET /base/all");
});

test("a word of a path is no signal", async () => {
  const code = `import { isSignal } from "@angular/core";
    const join = (parts) => parts.map((part) => (isSignal(part) ? part() : part)).join("/");
    export class Notes { http = inject(HttpClient); one(id) { return this.http.get(join(["/notes", id, "tags"])); } }`;
  expect(callsOf(await read(code))).toEqual([expect.stringMatching(/^GET \/notes\/\{\w+\}\/tags$/)]);
});
