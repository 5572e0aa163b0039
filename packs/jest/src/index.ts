// https://jestjs.io/docs/api
import { definePack, type PatternPack } from "@suss/extractor";
import { mockRows } from "./mocks.js";
import { REQUEST_ROWS } from "./requests.js";
import { collect, suiteRows } from "./suites.js";

export default jestCompatible({ name: "jest", module: "@jest/globals", mocker: "jest" });

/** A pack for a runner with Jest's API, which is global or imported from `module`. `mocker` has `mock` and `spyOn`. */
export function jestCompatible({ name, module, mocker }: Record<"name" | "module" | "mocker", string>): PatternPack {
  const api = `{global,${module}}`;
  return definePack({
    name,
    language: "typescript",
    entries: [{ files: /(\.(test|spec|e2e-spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/, tests: true, run: collect }],
    rows: [...suiteRows(api), ...mockRows(`${api}.${mocker}`), ...REQUEST_ROWS],
  });
}
