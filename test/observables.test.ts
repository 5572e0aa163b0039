// What an Angular application reads of a body, through its observables.
import { checkAll } from "@suss/checker";
import angular from "@suss/pack-angular";
import express from "@suss/pack-express";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { app } from "./support/read-app.js";

const IMPORTS = `import { HttpClient } from "@angular/common/http"; import * as rx from "rxjs";
  import { catchError, finalize, map, tap } from "rxjs/operators";`;

async function misread(files: Record<string, string>) {
  const server = app(`app.get("/me", (req, res) => res.json({ id: 1, team: { id: 2 } }));`);
  const { findings, pairs } = checkAll(
    await readFixture({ packs: [express, angular], files: { "server.ts": server, ...files } }),
  );
  expect(pairs).toHaveLength(1);
  return findings.flatMap(({ severity, consumer }) => (severity === "info" ? [] : consumer.field));
}

const service = (code: string) =>
  `${IMPORTS} export class Users { constructor(private http: HttpClient) {} async me(options) { ${code} } }`;

test.each([
  ['this.http.get("/me").subscribe((me) => show(me.id, me.name))', ["name"]],
  ['this.http.get("/me").subscribe({ next: (me) => show(me.name), error: (error) => show(error.reason) })', ["name"]],
  ['this.http.get("/me").pipe(map((me) => me.team)).subscribe((team) => show(team.name))', ["team.name"]],
  ['this.http.get("/me").pipe(finalize(stop), catchError(hide), tap((me) => show(me.name)))', ["name"]],
  ['show((await rx.firstValueFrom(this.http.get("/me"))).name)', ["name"]],
  ['show((await this.http.get("/me").toPromise()).name)', ["name"]],
  ['rx.forkJoin([other(), this.http.get("/me")]).subscribe(([a, me]) => show(a.title, me.name))', ["name"]],
  ['rx.forkJoin({ me: this.http.get("/me") }).subscribe(({ me }) => show(me.name))', ["name"]],
  ['this.http.get("/me").pipe(rx.toArray()).subscribe((all) => show(all.name))', []],
  ['this.http.get("/me", { observe: "response" }).subscribe((response) => show(response.body))', []],
  ['this.http.get("/me", options).subscribe((response) => show(response.body))', []],
])("%s misreads %j", async (code, expected) => {
  expect(await misread({ "users.ts": service(code) })).toEqual(expected);
});

test("a component's reads count for the service that it subscribes to", async () => {
  const users = `${IMPORTS} export class Users { constructor(private http: HttpClient) {} me() { return this.http.get("/me") } }`;
  const page = `import { Users } from "./users";
    export class Page { constructor(private users: Users) {} ngOnInit() { this.users.me().subscribe((me) => show(me.name)) } }`;
  expect(await misread({ "users.ts": users, "page.ts": page })).toEqual(["name"]);
});

test("no field is judged behind an interceptor that replaces bodies", async () => {
  const files = {
    "users.ts": service('this.http.get("/me").subscribe((me) => show(me.name))'),
    "unwrap.ts": "export const unwrap = (event) => event.clone({ body: event.body.data });",
  };
  expect(await misread(files)).toEqual([]);
});

test.each([
  ["{ setHeaders: { team } }", ["boundaryFieldRequired"]],
  ["{ setParams: { team } }", []],
])("behind an interceptor that clones with %s, a missing parameter gives %j", async (change, expected) => {
  const files = {
    "server.ts": app('app.get("/me", (req, res) => res.sendStatus(req.query.team ? 200 : 400));'),
    "users.ts": service('this.http.get("/me").subscribe()'),
    "team.ts": `export const withTeam = (request, team) => request.clone(${change});`,
  };
  const { findings } = checkAll(await readFixture({ packs: [express, angular], files }));
  expect(findings.map(({ kind }) => kind)).toEqual(expected);
});
