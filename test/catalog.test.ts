import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";

test("the findings page says what the kinds declare", () => {
  const script = path.resolve(import.meta.dirname, "../tools/repo/catalog.mjs");
  expect(spawnSync(process.execPath, [script, "--check"], { encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });
});
