import { pathToFileURL } from "node:url";
import { faultsIn } from "@suss/documents";
import { ContractReaderSchema, PatternPackSchema } from "@suss/extractor";
import { expect, test } from "vitest";
import { open, project } from "./project.js";

test("every built-in plugin passes the checks that an outside one must, and agrees with its manifest", async () => {
  const { usable, rejected } = (await open(project())).plugins;
  expect(rejected).toEqual([]);
  expect(usable.length).toBeGreaterThan(0);
  for (const { manifest, entry } of usable) {
    const { default: exported } = await import(pathToFileURL(entry).href);
    const faults = faultsIn(exported, manifest.kind === "pack" ? PatternPackSchema : ContractReaderSchema);
    expect([exported.name, exported.language, faults]).toEqual([manifest.name, manifest.language, []]);
  }
});

test("an OpenAPI document inside a template is not taken for a file of its own", async () => {
  const document = { info: { title: "Shop" }, openapi: "3.0.0", paths: {} };
  const root = project({
    "api.json": document,
    "schema.yaml": `Resources:\n  A:\n    Content: |\n      ${JSON.stringify(document)}\n`,
    "stack.json": { Resources: { A: { Type: "AWS::ApiGateway::RestApi", Properties: { Body: document } } } },
  });
  const reads = (await open(root)).pick().map(({ read }) => read);
  expect(reads.filter(({ from }) => from === "openapi").map(({ file }) => file)).toEqual(["api.json"]);
});
