import type { CreateAdapter } from "@suss/syntax";
import { isSource, isTest } from "./files.js";
import { lowerModule } from "./lower/module.js";
import { markupOf } from "./markup.js";
import { createResolver } from "./resolve/resolver.js";
import { scanImports, scanWrites } from "./scan.js";
import { createSemantics } from "./semantics.js";

export const createAdapter: CreateAdapter = async (files) => ({
  language: "typescript",
  isSource,
  isTest,
  lower: lowerModule,
  resolve: createResolver(files),
  scanImports,
  scanWrites,
  markupOf,
  semantics: createSemantics,
});
