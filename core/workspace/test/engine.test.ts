import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { flagsFor } from "../src/engine.js";

test("this engine knows every flag that it is given", () => {
  const { status, stderr } = spawnSync(process.execPath, [...flagsFor(process.versions.v8), "-e", "0"]);
  expect([status, String(stderr)]).toEqual([0, ""]);
});

test("an engine gets no flag that it has dropped", () => {
  expect(flagsFor("11.3.244.8-node.26")).toContain("--no-reset-ticks-on-ic-update");
  expect(flagsFor("12.4.254.21-node.33")).toEqual(["--no-allocation-site-pretenuring"]);
  expect(flagsFor("14.1.146.11-node.11")).toEqual([]);
});
