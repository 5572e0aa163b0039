import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { API, API_WITH_CONFLICT, SHOP, WEB } from "../../../cli/test/shop.js";
import { write } from "../../../core/workspace/test/project.js";
import { isAlive, Setting, until } from "./claude.js";

const WEB_WITH_CONFLICT = WEB.replace(
  "  const made",
  '  if (response.status === 409) throw new Error("twice");\n  const made',
);

it("blocks the edit that adds a 409, and reports when the client handles it", async () => {
  const setting = new Setting(SHOP);
  const agent = setting.session("one");
  expect(await agent.start()).toBeUndefined();
  const { pid, socket } = setting.address;
  expect(statSync(path.dirname(socket)).mode & 0o777).toBe(0o700);
  expect(await agent.edit("api.js", `// A comment changes no behaviour.\n${API}`)).toBeUndefined();

  const blocked = await agent.edit("api.js", API_WITH_CONFLICT);
  expect(blocked?.decision).toBe("block");
  expect(blocked?.reason).toContain(
    "suss: this edit changed POST /orders and introduced a finding to deal with before moving on.",
  );
  expect(blocked?.reason).toMatch(
    /\[WARNING\] unhandledProviderCase at POST \/orders[\s\S]*transitionId: "addOrder:response:409:/,
  );
  expect(blocked?.reason).not.toContain("404");

  expect(await agent.edit("web.js", WEB_WITH_CONFLICT)).toEqual({
    hookSpecificOutput: {
      hookEventName: "PostToolUse",
      additionalContext: "suss: this edit changed POST /orders and resolved unhandledProviderCase at POST /orders.",
    },
  });
  expect(await agent.stop()).toEqual({
    systemMessage: expect.stringMatching(
      /^suss: what changed since the session started\.\n\n2 boundaries changed[\s\S]*\+ responds 409/,
    ),
  });
  expect(await agent.stop()).toBeUndefined();

  await agent.end();
  await until(() => !isAlive(pid));
  expect(
    [".suss/session/one/summaries", ".suss/live/server.json", ".suss/session/one/stops"].map((file) =>
      setting.has(file),
    ),
  ).toEqual([false, false, true]);
});

const SCHEMA = `datasource db {
  provider = "postgresql"
  url = env("DATABASE_URL")
}
model orders {
  id String @id
  cancelled_at DateTime?
}`;

const cancel = (column: string): string => `import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
app.post("/orders/:id/cancel", async function cancel(req, res) {
  if (!(await prisma.orders.findUnique({ where: { id: req.params.id } }))) return res.status(404).end();
  res.json(await prisma.orders.update({ where: { id: req.params.id }, data: { ${column}: new Date() } }));
});`;

const LIST = `asked: "Add POST /orders/:id/cancel ... 404 when the order does not exist."
changes:
  - adds: POST /orders/:id/cancel
    outcomes: [200, 404]
  - adds: { writes: "postgresql:orders", fields: [cancelled_at] }
    at: POST /orders/:id/cancel
  - changes: Order.status
    note: gains the value "cancelled"
`;

it("holds the agent to its change list, and blocks a stop once for each cause", async () => {
  const dependencies = { express: "^5", "@prisma/client": "^6" };
  const setting = new Setting({ ...SHOP, "package.json": { dependencies }, "prisma/schema.prisma": SCHEMA });
  const agent = setting.session("two");
  const list = ".suss/session/two/intent.yaml";
  await agent.start();
  const prompt = "Add POST /orders/:id/cancel. It sets cancelled_at, with a 404 when the order does not exist.";
  expect((await agent.send("UserPromptSubmit", { prompt }))?.hookSpecificOutput?.additionalContext).toContain(list);

  expect(await agent.edit(list, "chnages: []")).toBeUndefined();
  expect(await agent.stop()).toMatchObject({
    decision: "block",
    reason: expect.stringContaining(`${list} is not a valid change list`),
  });

  write(setting.root, { [list]: LIST, "api.js": API_WITH_CONFLICT + cancel("cancelled_at") });
  const blocked = await agent.stop();
  expect(blocked?.decision).toBe("block");
  expect(blocked?.reason).toContain("2 done, 1 unchecked and 1 boundary changed where nobody asked.");
  expect(blocked?.reason).toMatch(/not asked +serves POST \/orders .*\n +\+ responds 409/);

  write(setting.root, {
    [list]: `${LIST}explained:\n  - changes: POST /orders\n    outcomes: [409]\n    why: it was charged twice\n`,
  });
  const passed = await agent.stop();
  expect(passed).toEqual({ systemMessage: expect.stringContaining("why: it was charged twice") });
  expect(passed?.systemMessage).not.toContain("unrequested");
  expect(setting.has(list)).toBe(false);

  const filed = path.join(setting.root, ".suss/session/two/intents");
  const keep = [
    path.join(setting.plugin, "scripts/suss.mjs"),
    "intent",
    "keep",
    path.join(filed, readdirSync(filed)[0] ?? ""),
    "--audience",
    "the shop",
  ];
  const env = { CLAUDE_PROJECT_DIR: setting.root };
  expect(execFileSync(process.execPath, keep, { cwd: setting.root, env, encoding: "utf8", stdio: "pipe" })).toContain(
    "Wrote 1 intent doc",
  );

  write(setting.root, { "api.js": API_WITH_CONFLICT + cancel("canceled_at") });
  expect(await agent.stop()).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("[ERROR] boundaryFieldUnknown"),
  });
  expect(await agent.stop()).toEqual({ systemMessage: expect.stringContaining("[ERROR] boundaryFieldUnknown") });
});
