import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it, onTestFinished } from "vitest";
import { API_WITH_CONFLICT, SHOP } from "../../../cli/test/shop.js";
import { project, write } from "../../workspace/test/project.js";

const BIN = path.resolve(import.meta.dirname, "../../../bin/suss-mcp.js");

it("offers six tools to the SDK's client, and answers from the files as they are now", async () => {
  const root = project({
    ...SHOP,
    "mail.js": 'import { send } from "@acme/mail";\nexport const greet = (to) => send(to);',
    "docs/order.intent.yaml": {
      kind: "boundary",
      name: "add-order",
      purpose: "Takes an order.",
      audience: "the shop",
      source: "author",
      boundary: { transport: "http", semantics: "rest", method: "POST", path: "/orders" },
      transitions: [{ id: "made", when: "always", response: { status: 201 } }],
    },
  });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.test", ...args], { cwd: root });
  for (const command of ["init -q", "add -A", "commit -qm first"]) git(...command.split(" "));
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, root] }));
  onTestFinished(() => client.close());
  const call = (name: string, input = {}) =>
    client.callTool({ name, arguments: input }, undefined, { timeout: 100_000 });
  const data = async (name: string, input = {}) => (await call(name, input)).structuredContent;

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "suss_ask",
    "suss_check",
    "suss_boundaries",
    "suss_intent_outcomes",
    "suss_stub_draft",
    "suss_status",
  ]);
  expect(
    tools.every(({ annotations, description = "" }) => annotations?.readOnlyHint && description.length < 2000),
  ).toBe(true);
  expect(await data("suss_ask", { question: "what does api.js provide", limit: 1 })).toMatchObject({
    items: [{ boundary: "GET /health" }],
    omitted: 2,
  });
  expect(await data("suss_boundaries")).toMatchObject({
    paired: ["GET /orders/{id}", "POST /orders"],
    providerOnly: ["GET /health"],
  });
  expect(await data("suss_status")).toMatchObject({
    configured: false,
    ran: [expect.stringContaining("express")],
    failed: [],
  });
  expect(await data("suss_intent_outcomes", { intentDir: "docs" })).toMatchObject({
    outcomes: [{ link: "add-order.made" }],
  });
  expect(await data("suss_stub_draft", { package: "@acme/mail" })).toEqual({
    path: "suss/stubs/acme-mail.yaml",
    text: expect.stringContaining("export: send"),
  });
  expect(await data("suss_check", { boundary: "POST /orders" })).toMatchObject({ matched: true, findings: [] });

  write(root, { "api.js": API_WITH_CONFLICT });
  const conflict = [{ kind: "unhandledProviderCase", description: expect.stringContaining("409") }];
  expect(await data("suss_check", { boundary: "POST /orders" })).toMatchObject({ findings: conflict });
  expect(await data("suss_check")).toMatchObject({ total: 2, findingCounts: { unhandledProviderCase: 2 } });
  expect(await data("suss_check", { base: "HEAD" })).toMatchObject({ findings: conflict });

  expect(await call("suss_ask", { question: "is it good" })).toMatchObject({ isError: true });
  expect(await call("suss_check", { boundary: "GET /nowhere" })).toMatchObject({ isError: true });
  write(root, { "suss.json": "{" });
  expect(await call("suss_check")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("suss.json") }],
  });
  write(root, { "suss.json": { version: 1 } });
  expect(await data("suss_check")).toMatchObject({ total: 2 });

  const record = path.join(root, ".suss/live/server.json");
  expect(existsSync(record)).toBe(true);
  await client.close();
  expect(existsSync(record)).toBe(false);
});
