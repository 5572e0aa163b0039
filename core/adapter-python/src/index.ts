import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { CreateAdapter } from "@suss/syntax";
import { Language, Parser } from "web-tree-sitter";
import { lowerModule } from "./lower/module.js";
import { createResolver } from "./resolve.js";
import { scanImports, scanWrites } from "./scan.js";
import { createSemantics } from "./semantics/index.js";

const TEST_FILE = /(^|\/)(tests?\/|(test_[^/]*|tests|conftest)\.py$)/;
/** A module such as `speed_test.py` or a package such as `lab_tests` may be a feature, so that name alone makes no test. */
const NAMED_LIKE_TEST = /_test\.py$|[-_]tests\//;
const TEST_CODE = /\bdef test|\b(pytest|unittest)\b|\bclass \w*Test/;
const INSTALLED_FILE = /(^|\/)(site-packages|\.?venv|\.tox)\//;

let sharedParser: Promise<Parser> | undefined;

export const createAdapter: CreateAdapter = async (files) => {
  sharedParser ??= loadParser();
  const parser = await sharedParser;
  const isSource = (file: string): boolean => file.endsWith(".py") && !INSTALLED_FILE.test(file);
  const resolver = createResolver(files, isSource);
  return {
    language: "python",
    isSource,
    isTest: (file) =>
      TEST_FILE.test(file) || (NAMED_LIKE_TEST.test(file) && TEST_CODE.test(files.readText(file) ?? "")),
    lower: (_file, text) => lowerModule(parser, text),
    outline: (text) => scanImports(text).join(),
    resolve: resolver.resolve,
    scanImports,
    scanWrites,
    semantics: (machine) => createSemantics(machine, resolver),
  };
};

async function loadParser(): Promise<Parser> {
  await Parser.init();
  const grammar = await readFile(createRequire(import.meta.url).resolve("#grammar"));
  return new Parser().setLanguage(await Language.load(grammar));
}
