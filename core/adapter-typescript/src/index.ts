import type { CreateAdapter } from "@suss/syntax";
import { isCompiled, isSource, isSuite, isTest } from "./files.js";
import { lowerModule } from "./lower/module.js";
import { markupOf } from "./markup.js";
import { AutoImports } from "./resolve/auto-imports.js";
import { createResolver } from "./resolve/resolver.js";
import { scanImports, scanWrites } from "./scan.js";
import { createSemantics } from "./semantics.js";

export const createAdapter: CreateAdapter = async (files, rules = []) => {
  const autoImports = new AutoImports(files, rules);
  return {
    language: "typescript",
    isSource: (file) => isSource(file) && !isCompiled(file, files),
    isTest,
    isSuite,
    lower: lowerModule,
    resolve: createResolver(files, autoImports),
    scanImports: (text, file) => scanImports(text, file, autoImports.scan(text, file)),
    scanWrites,
    markupOf,
    semantics: (machine) => createSemantics(machine, autoImports),
  };
};
