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
