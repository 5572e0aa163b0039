import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { API, API_WITH_CONFLICT, SHOP } from "../../../cli/test/shop.js";
import { write } from "../../../core/workspace/test/project.js";
import { isAlive, Setting, until } from "./claude.js";

const NO_TIME = { SUSS_SUPERVISOR_EDIT_MS: "0" };

it("keeps two agents apart, delivers a result once, and stays inside the record", async () => {
  const setting = new Setting(SHOP);
  const [first, second] = [setting.session("first"), setting.session("../../../escape")];
  await Promise.all([first.start(), second.start()]);
  const { pid } = setting.address;

  const outputs = await Promise.all([1, 2, 3].map(() => first.edit("api.js", API_WITH_CONFLICT)));
  expect(outputs.filter(Boolean)).toEqual([{ decision: "block", reason: expect.stringContaining("409") }]);
  const own = await second.edit("more.js", 'export const ping = () => fetch("/health");');
  expect(own).toEqual({
    hookSpecificOutput: expect.objectContaining({ additionalContext: "suss: this edit changed GET /health." }),
  });

  expect(readdirSync(path.join(setting.root, ".suss/session")).sort()).toEqual([
    ".gitignore",
    expect.stringMatching(/^[0-9a-f]{32}$/),
    "first",
  ]);
  expect(setting.has("../escape")).toBe(false);
  await first.end();
  expect(isAlive(pid)).toBe(true);
  await second.end();
  await until(() => !isAlive(pid));
});

it("loses no result to a killed process, a time limit or a broken config", async () => {
  const setting = new Setting(SHOP);
  const agent = setting.session("one");
  await agent.start();
  const { pid } = setting.address;

  process.kill(pid, "SIGSTOP");
  expect(await agent.edit("api.js", API_WITH_CONFLICT, NO_TIME)).toBeUndefined();
  setting.kill();
  await until(() => !isAlive(pid));
  await agent.send("UserPromptSubmit", { prompt: "go on" });
  await until(() => setting.has(".suss/session/one/pending/000002-edit.json"));
  const late = await agent.send("UserPromptSubmit", { prompt: "go on" });
  expect(late?.decision).toBeUndefined();
  expect(late?.hookSpecificOutput?.additionalContext).toContain("unhandledProviderCase at POST /orders");

  const broken = await agent.edit("suss.json", "{");
  expect(broken).toEqual({
    hookSpecificOutput: expect.objectContaining({ additionalContext: expect.stringContaining("suss.json") }),
  });
  write(setting.root, { "api.js": API });
  expect((await agent.edit("suss.json", '{ "version": 1 }'))?.hookSpecificOutput?.additionalContext).toContain(
    "resolved unhandledProviderCase",
  );

  write(setting.root, { "api.js": API_WITH_CONFLICT, ".suss/session/one/intent.yaml": "changes: []" });
  const resident = setting.address.pid;
  process.kill(resident, "SIGSTOP");
  expect(await agent.stop({ SUSS_SUPERVISOR_STOP_MS: "0" })).toBeUndefined();
  process.kill(resident, "SIGCONT");
  await until(() => setting.has(".suss/session/one/pending/000005-stop.json"));
  expect(await agent.send("UserPromptSubmit", { prompt: "and now?" })).toEqual({
    systemMessage: expect.stringContaining("responds 409"),
  });

  process.kill(resident, "SIGSTOP");
  await agent.end();
  await until(() => !isAlive(resident));
});

it("ends the resident process when it is idle", async () => {
  const setting = new Setting(SHOP);
  await setting.session("one").send("SessionStart", { source: "startup" }, { SUSS_SUPERVISOR_IDLE_MS: "1500" });
  await until(() => !setting.has(".suss/live/server.json"));
  expect(
    JSON.parse(readFileSync(path.join(setting.root, ".suss/session/one/state.json"), "utf8")).baseline,
  ).toBeDefined();
});

it("says once that no pack matches, and then stays silent", async () => {
  const setting = new Setting({ "README.md": "Nothing to read." });
  const agent = setting.session("one");
  expect(await agent.start()).toEqual({ systemMessage: expect.stringContaining("checks nothing in this session") });
  expect([
    await agent.send("UserPromptSubmit", { prompt: "hello" }),
    await agent.edit("a.js", ""),
    await agent.stop(),
  ]).toEqual([undefined, undefined, undefined]);
  await until(() => !setting.isRunning);
});

it("says once how to install suss when it finds none that is new enough", async () => {
  const old = { "node_modules/@suss/cli/package.json": { name: "@suss/cli", version: "0.0.9" } };
  const setting = new Setting({ ...SHOP, ...old }, { isInstalled: false });
  const agent = setting.session("one");
  expect(await agent.start()).toEqual({ systemMessage: expect.stringContaining("npm pack") });
  expect(await agent.edit("api.js", API_WITH_CONFLICT)).toBeUndefined();
  expect(setting.has(".suss")).toBe(false);
});

it("has the version of the release that it belongs to", () => {
  const versionIn = (file: string): string =>
    JSON.parse(readFileSync(path.resolve(import.meta.dirname, file), "utf8")).version;
  expect(versionIn("../.claude-plugin/plugin.json")).toBe(versionIn("../../../cli/package.json"));
});
