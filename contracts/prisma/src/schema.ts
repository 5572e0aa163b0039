import { posix } from "node:path";
import { type ModelDeclaration, parsePrismaSchema, type SchemaDeclaration } from "@loancrate/prisma-schema-parser";
import type { ContractContext } from "@suss/extractor";

export type Model = ModelDeclaration & { file: string };

/** Reads a schema file, or a folder of them. The file with the datasource also brings in the files around it. */
export async function readSchema(context: ContractContext): Promise<{ provider?: string; models: Model[] }> {
  const schemaFiles = (path: string): string[] => context.filesUnder(path).filter((file) => file.endsWith(".prisma"));
  const isFile =
    posix.extname(context.source) === ".prisma" || context.filesUnder(context.source)[0] === context.source;
  const given = isFile ? [context.source] : schemaFiles(context.source);
  if (given.length === 0) context.fail("holds no .prisma file");

  const files = await parseAll(given, context);
  if (isFile && providerOf(files)) {
    const others = schemaFiles(posix.dirname(context.source)).filter((file) => file !== context.source);
    const texts = await Promise.all(others.map((file) => context.readText(file)));
    // A second datasource nearby means separate schemas, and then nothing says whose the other files are.
    if (!texts.some((text) => /^\s*datasource\s/m.test(text))) files.push(...(await parseAll(others, context)));
  }
  return { provider: providerOf(files), models: files.flatMap(modelsAmong) };
}

/** The models of one file. It throws when the text is no valid schema. */
export function modelsIn(file: string, text: string): Model[] {
  return modelsAmong({ file, declarations: parse(text) });
}

function modelsAmong({ file, declarations }: SchemaFile): Model[] {
  return declarations.flatMap((node) => (node.kind === "model" || node.kind === "view" ? { ...node, file } : []));
}

interface SchemaFile {
  file: string;
  declarations: SchemaDeclaration[];
}

function parseAll(files: string[], context: ContractContext): Promise<SchemaFile[]> {
  return Promise.all(
    files.map(async (file) => {
      const text = await context.readText(file);
      try {
        return { file, declarations: parse(text) };
      } catch (error) {
        const { message, location } = error as Error & Pick<ModelDeclaration, "location">;
        return context.fail(`is not a valid Prisma schema: ${message}`, { file, line: location?.start.line });
      }
    }),
  );
}

/** A name may hold any letter, and the parser knows only those of English. The others go through it spelled as codes. */
function parse(source: string): SchemaDeclaration[] {
  const text = `${withoutIndexFilters(withTightCommas(withoutBlockComments(source)))}\n`;
  const plain = text.replace(/(?![a-zA-Z])\p{L}/gu, (letter) => `uUu${letter.codePointAt(0)}U`);
  const { declarations } = parsePrismaSchema(plain);
  if (plain === text) return declarations;
  return JSON.parse(
    JSON.stringify(declarations).replace(/uUu(\d+)U/g, (_, code) => String.fromCodePoint(Number(code))),
  );
}

/** The parser knows only line comments. Every line keeps its number. */
function withoutBlockComments(text: string): string {
  return text.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[\s\S]*?\*\//g, (token) =>
    token.startsWith("/*") ? token.replace(/./g, " ") : token,
  );
}

/** It takes no space before a comma. */
function withTightCommas(text: string): string {
  return text.replace(/("(?:\\.|[^"\\\n])*")|(?<![ \t])[ \t]+(?=,)/g, "$1");
}

/** Nor does it know the filter of a partial index, as in `@@unique([a], where: { deletedAt: null })`. */
function withoutIndexFilters(text: string): string {
  return text.replace(/(@(?:unique|index)\(.*?\bwhere:\s*)\{.*?\}(?=\s*(?:\)|,\s*(?:map|name|type):))/g, "$1null");
}

function providerOf(files: SchemaFile[]): string | undefined {
  const settings = files
    .flatMap(({ declarations }) => declarations)
    .flatMap((node) => (node.kind === "datasource" ? node.members : []));
  const provider = settings.find((node) => node.kind === "config" && node.name.value === "provider");
  return provider?.kind === "config" && provider.value.kind === "literal" ? String(provider.value.value) : undefined;
}
