import path from "node:path";
import { checkSummaries, readSummaryFolder, writeSummaryFolder } from "@suss/workspace";
import { expect, test } from "vitest";
import { open, project } from "./project.js";

test.each([
  ["src/components/Chart.tsx", ["restMethodOnUnknownPath"]],
  ["src/hooks/useChart.ts", ["restMethodOnUnknownPath"]],
  ["src/screens/ChartScreen.js", ["restMethodOnUnknownPath"]],
  ["test-api.js", ["restMethodOnUnknownPath"]],
  ["routes/test-results.js", []],
  ["src/components/orders/routes.ts", []],
  ["src/more.ts", []],
])("beside a syntax error in %s, a call with no route gives %j", async (broken, expected) => {
  const root = project({
    "package.json": { dependencies: { express: "4" } },
    "app.ts": 'import express from "express"; express().get("/api/orders", (req, res) => res.json([]));',
    "web.ts": 'export const load = async () => (await fetch("/api/ordres")).ok;',
    [broken]: 'export const send = () => fetch("/api/orders"); const = ;',
  });
  const workspace = await open(root, { cache: false });
  const errors = (report) => report.findings.flatMap(({ severity, kind }) => (severity === "error" ? kind : []));
  expect(errors(await workspace.check())).toEqual(expected);

  const folder = path.join(root, "summaries");
  writeSummaryFolder(folder, await workspace.read(), workspace.plan());
  expect(errors(checkSummaries(readSummaryFolder(folder)))).toEqual(expected);
});
