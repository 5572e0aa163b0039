import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import express from "../../express/src/index.js";
import pack from "../src/index.js";

it("records frames and web storage", async () => {
  const source = `import express from "express";
    express().get("/", (req, res) => { requestAnimationFrame(() => window.localStorage.setItem("theme", 1)); req.localStorage.getItem("x"); res.end() });`;
  expect(interactionLines(await readFixture({ packs: [express, pack], files: { "a.ts": source } }))).toEqual([
    "schedule function-call:browser",
    "write web-storage:localStorage theme",
  ]);
});
