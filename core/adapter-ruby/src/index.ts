import type { CreateAdapter } from "@suss/syntax";
import { isSource, isTest } from "./files.js";
import { lowerModule } from "./lower/module.js";
import { loadParser } from "./parser.js";
import { programFinder } from "./program.js";
import { scanDeclarations, scanImports, scanWrites } from "./scan.js";
import { createSemantics } from "./semantics/semantics.js";

export const createAdapter: CreateAdapter = async (files) => {
  const parser = await loadParser();
  const programOf = programFinder(files);
  return {
    language: "ruby",
    isSource,
    isTest,
    lower: (_file, text) => lowerModule(parser, text),
    outline: (text) => JSON.stringify(scanDeclarations(text)),
    resolve: (specifier, fromFile) => programOf(fromFile).resolve(specifier, fromFile),
    scanImports,
    scanWrites,
    semantics: (machine) => createSemantics(machine, programOf),
  };
};
