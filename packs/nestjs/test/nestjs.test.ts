import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import nestjs from "../src/index.js";

async function read(code: string, settings = "") {
  const main = `import * as N from "@nestjs/common"; import * as Core from "@nestjs/core"; ${code}
    async function start() { const app = await Core.NestFactory.create(Root); ${settings}; await app.listen(80) } start()`;
  return routesOf(await readFixture({ packs: [nestjs], files: { "main.ts": main } }));
}

it("builds paths from the prefix, the version, the module and the controller", async () => {
  const code = `@N.Controller({ path: "a", version: ["1", "2"] }) class A { @N.Get(":id") show() {} }
    @N.Controller() class B { @N.Post("b") add() {} @N.Get("health") @N.HttpCode(N.HttpStatus.NO_CONTENT) up() {} helper() {} }
    @N.Controller("unused") class C { @N.Get() list() {} }
    @N.Module({ controllers: [A] }) class Admin {}
    @N.Module({ controllers: [B], imports: [Admin, Core.RouterModule.register([{ path: "admin", module: Admin }])] }) class Root {}`;
  expect(await read(code, `app.setGlobalPrefix("api", { exclude: ["health"] }); app.enableVersioning()`)).toEqual({
    "GET /api/v1/admin/a/{id}": [200],
    "GET /api/v2/admin/a/{id}": [200],
    "POST /api/b": [201],
    "GET /health": [204],
  });
});

it("runs guards with the metadata of each route, and middleware where it is configured", async () => {
  const code = `import { AuthGuard } from "@nestjs/passport";
    const Open = () => N.applyDecorators(N.SetMetadata("open", true));
    class Jwt extends AuthGuard("jwt") {
      constructor(private reflector: Core.Reflector) { super() }
      canActivate(host) { return this.reflector.getAllAndOverride("open", [host.getHandler(), host.getClass()]) || super.canActivate(host) }
    }
    class Staff { canActivate(host) { return host.switchToHttp().getRequest().user.isStaff } }
    @N.Controller() class A { @Open() @N.Get("open") a() {} @N.Get("shut") b() {} @N.UseGuards(Staff) @N.Get("staff") c() {} }
    @N.Module({ controllers: [A], providers: [{ provide: Core.APP_GUARD, useClass: Jwt }] }) class Root {
      configure(consumer) { consumer.apply((req, res, next) => (req.query.late ? res.sendStatus(408) : next())).forRoutes("open") }
    }`;
  expect(await read(code)).toEqual({ "GET /open": [200, 408], "GET /shut": [200, 401], "GET /staff": [200, 401, 403] });
});

it("follows injected services into pipes, exceptions and filters", async () => {
  const code = `class Taken extends Error {} class Locked extends N.HttpException { constructor() { super("locked", 423) } }
    class Store { save(dto) { if (dto.a) throw new Taken(); if (dto.b) throw new Locked(); if (dto.c) throw new N.GoneException() } }
    class Dto { a: string }
    @N.Catch(Taken) class Conflicts { catch(_, host) { host.switchToHttp().getResponse().status(409).json({}) } }
    @N.Catch(N.HttpException) class Shift { catch(error, host) { host.switchToHttp().getResponse().status(error.getStatus() + 1).json({}) } }
    @N.Controller() class A {
      constructor(@N.Inject("store") private store) {}
      @N.Post("a") @N.UseFilters(Conflicts) a(@N.Body() dto: Dto) { this.store.save(dto) }
      @N.Get("b/:id") b(@N.Param("id") id: string, @N.Res() res) { res.status(202).end() }
      @N.Get("c") @N.UseFilters(Shift) c(@N.Query("n", N.ParseIntPipe) n) { throw new Locked() }
    }
    @N.Module({ controllers: [A], providers: [{ provide: "store", useClass: Store }] }) class Root {}`;
  expect(await read(code, "app.useGlobalPipes(new N.ValidationPipe())")).toEqual({
    "POST /a": [201, 400, 409, 410, 423],
    "GET /b/{id}": [202],
    "GET /c": [401, 424],
  });
});

it("knows a name that is imported from a file inside the package", async () => {
  const code = `import { HttpException } from "@nestjs/common/exceptions/http.exception"; import { Get } from "@nestjs/common/decorators";
    @N.Controller() class A { @Get("a") a(@N.Query("key") key) { if (!key) throw new HttpException("no", 402) } }
    @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /a": [200, 402] });
});

it("reads an optional segment in braces", async () => {
  const code = `@N.Controller() class A { @N.Get("a{/:page}") list() {} } @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /a/{page?}": [200] });
});

it("follows an interceptor's catchError, a guard's handleRequest and a command's handler", async () => {
  const code = `import { catchError, throwError } from "rxjs"; import { AuthGuard } from "@nestjs/passport"; import * as Q from "@nestjs/cqrs";
    class Taken extends Error {} class Close {} class Other {}
    class Translate { intercept(host, next) { return next.handle().pipe(catchError((e) => throwError(() => e instanceof Taken ? new N.ConflictException() : e))) } }
    class Optional extends AuthGuard("jwt") { handleRequest(error, user) { return user } }
    @Q.CommandHandler(Close) class Closer { execute() { throw new N.GoneException() } }
    @N.Controller() class A {
      constructor(private bus: Q.CommandBus) {}
      @N.Get("a") @N.UseInterceptors(Translate) a(@N.Query("x") x) { if (x) throw new Taken() }
      @N.Get("b") @N.UseGuards(Optional) b() { return this.bus.execute(new Other()) }
      @N.Get("c") c() { return this.bus.execute(new Close()) }
    }
    @N.Module({ controllers: [A], providers: [Closer] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /a": [200, 409], "GET /b": [200], "GET /c": [410] });
});

it.each([
  ["map((data) => ({ code: 0, data }))", { type: "record", properties: { data: { type: "record" } } }],
  ["map((data) => data), mergeMap(load)", { type: "unknown" }],
  ["tap(log)", { type: "record", properties: { id: {} } }],
  ["tap(log), map((data) => ({ data }))", { type: "record", properties: { data: { type: "record" } } }],
  ["tap(log), mergeMap(load)", { type: "unknown" }],
  ["wrapped()", { type: "unknown" }],
])("gives the body that an interceptor makes with %s", async (operators, body) => {
  const main = `import * as N from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
    import { map, mergeMap, tap } from "rxjs";
    class Wrap { intercept(host, next) { return next.handle().pipe(${operators}) } }
    @N.Controller() @N.UseInterceptors(Wrap) class A { @N.Get() show() { return { id: 1 } } }
    @N.Module({ controllers: [A] }) class Root {}
    NestFactory.create(Root);`;
  const [route] = await readFixture({ packs: [nestjs], files: { "main.ts": main } });
  expect(route?.transitions.map(({ output }) => output)).toMatchObject([{ body }]);
});

it("serves nothing from an application that is closed before it starts", async () => {
  const code = `@N.Controller() class A { @N.Get("a") show() {} } @N.Module({ controllers: [A] }) class Root {}`;
  const settings = `app.setGlobalPrefix("api"); const other = await Core.NestFactory.create(Root); await other.close()`;
  expect(await read(code, settings)).toEqual({ "GET /api/a": [200] });
});

it("serves an application that is closed only when its settings are bad", async () => {
  const code = `@N.Controller() class A { @N.Get("a") show() {} } @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code, "if (!valid()) { await app.close(); process.exit(1) }")).toEqual({ "GET /a": [200] });
});

it("reads WebDAV's methods, and a redirect to a URL that is not known", async () => {
  const code = `@N.Controller() class A {
      @N.Search("a") find() {}
      @N.Get("b") leave(@N.Res() res, @N.Query("to") to) { res.redirect(to) }
      @N.Get("c") move(@N.Res() res, @N.Query("to") to) { res.redirect(to, 301) } }
    @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "SEARCH /a": [200], "GET /b": [302], "GET /c": [301] });
});

it("lets an interceptor refuse a request", async () => {
  const code = `class Owner {
      intercept(host, next) {
        if (!host.switchToHttp().getRequest().user.owns) throw new N.ForbiddenException();
        return next.handle();
      }
    }
    @N.Controller() class A { @N.Get("a") @N.UseInterceptors(Owner) a() {} }
    @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /a": [200, 403] });
});

it("reads an application whose module is handed to a function in another file", async () => {
  const files = {
    "boot.ts": `import { NestFactory } from "@nestjs/core";
      export async function create(root) { const app = await NestFactory.create(root); app.setGlobalPrefix("api"); return app }
      export async function boot(root) { await (await create(root)).listen(80) }`,
    "root.ts": `import * as N from "@nestjs/common";
      @N.Controller() class A { @N.Get("a") show() {} } @N.Module({ controllers: [A] }) export class Root {}`,
    "main.ts": 'import { boot } from "./boot"; import { Root } from "./root"; boot(Root);',
  };
  expect(routesOf(await readFixture({ packs: [nestjs], files }))).toEqual({ "GET /api/a": [200] });
});

it("runs the strategy that a passport guard names", async () => {
  const code = `import { AuthGuard, PassportStrategy } from "@nestjs/passport";
    import { Strategy as Jwt } from "passport-jwt"; import { Strategy as Local } from "passport-local";
    import { Strategy as Bearer } from "passport-http-bearer";
    class Users { check(user) { if (user.banned) throw new N.ForbiddenException() } }
    class ByToken extends PassportStrategy(Jwt) {
      constructor(private users: Users) { super() }
      validate(payload) { this.users.check(payload); return payload }
    }
    class ByPassword extends PassportStrategy(Local, "password") { validate(name) { if (!name) throw new N.GoneException() } }
    class ByKey extends PassportStrategy(Bearer) { validate(key) { if (!key) throw new N.ConflictException() } }
    class Login extends AuthGuard("password") {}
    @N.Controller() class A {
      @N.UseGuards(AuthGuard("jwt")) @N.Get("a") a() {}
      @N.UseGuards(Login) @N.Get("b") b() {}
      @N.UseGuards(AuthGuard("local")) @N.Get("c") c() {}
      @N.UseGuards(AuthGuard("bearer")) @N.Get("d") d() {}
    }
    @N.Module({ controllers: [A], providers: [Users, ByToken, ByPassword, ByKey] }) class Root {}`;
  expect(await read(code)).toEqual({
    "GET /a": [200, 401, 403],
    "GET /b": [200, 401, 410],
    "GET /c": [200, 401],
    "GET /d": [200, 401, 409],
  });
});

it("answers 503 when a health check fails", async () => {
  const code = `import { HealthCheckService } from "@nestjs/terminus"; import { ping } from "db";
    @N.Controller() class A {
      constructor(private health: HealthCheckService) {}
      @N.Get("ready") a() { return this.health.check([ping]) }
      @N.Get("live") b() { return this.health.check([]) }
    }
    @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /ready": [200, 503], "GET /live": [200] });
});

it.each([
  ['import { Extra } from "./enterprise/extra";', ["/*"]],
  ['import { Extra } from "nestjs-extra";', undefined],
])("may have routes that were not read, after %s", async (line, unread) => {
  const main = `import * as N from "@nestjs/common"; import { NestFactory } from "@nestjs/core"; ${line}
    @N.Controller() class A { @N.Get("a") a() {} }
    @N.Module({ controllers: [A], imports: [Extra, Extra.forRoot()] }) class Root {}
    NestFactory.create(Root).then((app) => app.listen(80));`;
  const summaries = await readFixture({ packs: [nestjs], files: { "main.ts": main } });
  expect(summaries.find(({ kind }) => kind === "handler").metadata.http.routesUnread).toEqual(unread);
});

it("takes a status that is assigned to a response which is passed through", async () => {
  const code = `@N.Controller() class A {
      @N.Get("a") a(@N.Res({ passthrough: true }) res) { if (isDown()) res.statusCode = 503; return "x"; }
    }
    @N.Module({ controllers: [A] }) class Root {}`;
  expect(await read(code)).toEqual({ "GET /a": [200, 503] });
});
