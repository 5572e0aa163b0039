import { isOptionalShape, readMetadata, type TypeShape } from "@suss/behavioral-ir";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import nestjs from "../src/index.js";

const PIPE = "app.useGlobalPipes(new N.ValidationPipe())";

async function fieldsOf(classes: string, settings = PIPE): Promise<Record<string, TypeShape>> {
  const main = `import * as N from "@nestjs/common"; import { NestFactory } from "@nestjs/core";
    import * as V from "class-validator"; import * as T from "class-transformer"; import * as M from "@nestjs/swagger";
    ${classes}
    @N.Controller() class A { @N.Post() add(@N.Body() dto: Dto) {} }
    @N.Module({ controllers: [A] }) class Root {}
    async function start() { const app = await NestFactory.create(Root); ${settings}; await app.listen(80) } start()`;
  const summaries = await readFixture({ packs: [nestjs], files: { "main.ts": main } });
  const [body] = summaries.flatMap((summary) => readMetadata(summary, "http").accepts?.body ?? []);
  return body?.type === "record" ? body.properties : {};
}

async function required(classes: string, settings?: string): Promise<string[]> {
  const fields = Object.entries(await fieldsOf(classes, settings));
  return fields.flatMap(([name, shape]) => (isOptionalShape(shape) ? [] : name)).sort();
}

it("takes each field's type from its checks", async () => {
  const classes = `enum Size { S = "s" } class Line { @V.IsInt() count }
    class Dto {
      @V.IsEmail() email: string; @V.IsEnum(Size) size: Size; @V.IsNotEmpty() note: string;
      @T.Type(() => Number) @V.IsInt() page: number;
      @V.IsArray() @V.ValidateNested({ each: true }) @T.Type(() => Line) lines: Line[];
    }`;
  expect(await fieldsOf(classes)).toEqual({
    email: { type: "text" },
    size: { type: "literal", value: "s" },
    note: { type: "unknown" },
    page: { type: "unknown" },
    lines: { type: "array", items: { type: "record", properties: { count: { type: "integer" } } } },
  });
});

it("requires only the fields whose absence fails a check", async () => {
  const classes = `class Base { @V.IsString() inherited; @V.IsOptional() relaxed }
    class Dto extends Base {
      @V.IsString() own?: string; unchecked: string; @V.IsString() relaxed;
      @V.IsOptional() @V.IsString() optional; @V.IsInt() preset = 1; @V.ValidateIf((o) => o.own) @V.IsInt() sometimes;
      @V.IsInt({ groups: ["a"] }) grouped; @V.ValidateNested() nested; @T.Expose({ name: "b" }) @V.IsInt() renamed;
    }`;
  expect(await required(classes)).toEqual(["inherited", "own"]);
});

it.each([
  ["M.PartialType(Base)", []],
  ["M.PickType(Base, ['a'] as const)", ["a"]],
  ["M.OmitType(Base, ['a'])", ["b"]],
  ["M.IntersectionType(M.PartialType(M.PickType(Base, ['a'])), M.PickType(Base, ['b']))", ["b"]],
])("follows %s", async (base, names) => {
  expect(await required(`class Base { @V.IsInt() a; @V.IsInt() b } class Dto extends ${base} {}`)).toEqual(names);
});

it.each([
  "",
  "app.useGlobalPipes(new N.ValidationPipe({ skipMissingProperties: true }))",
  "app.useGlobalPipes(new N.ValidationPipe(unread()))",
  `${PIPE}; app.useGlobalInterceptors(new (class { intercept(host) { host.switchToHttp().getRequest().body.a = 1 } })())`,
])("requires nothing with the settings %j", async (settings) => {
  expect(await required("class Dto { @V.IsInt() a }", settings)).toEqual([]);
});
