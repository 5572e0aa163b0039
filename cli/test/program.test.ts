import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { API_WITH_CONFLICT, SHOP } from "./shop.js";
import { BIN, project, routesReader, suss, write } from "./suss.js";

const program = (...args: string[]) => spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8" });

test("prints its version and its usage, and fails on an unknown command", () => {
  expect(program("-v").stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(program().stdout).toMatch(/COMMANDS[\s\S]*check[\s\S]*extract/);
  expect(program("check", "-h").stdout).toContain("--fail-on");
  expect(program("chekc")).toMatchObject({ status: 1, stderr: expect.stringContaining("chekc") });
});

test.each([
  [["check", "--jsno"], 'Error: There is no flag --jsno. Did you mean "--json"?\n'],
  [["check", "--fail-on-unpaired", "x"], "Error: --fail-on-unpaired: expected a count such as 25"],
  [["contract", "api.yaml"], "Error: Missing required flag --from\n"],
])("%j says what is wrong with it", async (args, message) => {
  expect(await suss(project(), ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

test("checks the project that it is pointed at, with that project's rules", async () => {
  const root = project();
  write(path.join(root, "shop"), SHOP);
  expect((await suss(root, "check", "shop", "--fail-on", "warning")).code).toBe(1);
  await suss(root, "check", "shop", "--write-baseline");
  expect((await suss(path.join(root, "shop"), "check", "--fail-on", "warning")).code).toBe(0);
  await suss(root, "extract", "--out-dir", "out");
  expect((await suss(root, "check", "out")).stderr).toContain("use --dir");
});

test("finds the one disagreement in the shop example", async () => {
  const { json } = await suss(path.resolve(BIN, "../../examples/shop"), "check", "--json", "--no-cache");
  expect(json.findings).toMatchObject([{ kind: "unhandledProviderCase", description: expect.stringContaining("409") }]);
  expect(json.pairs).toHaveLength(2);
});

test("ends quietly when its reader closes the pipe", async () => {
  const root = project({ ...routesReader(), "a.routes": Array.from({ length: 2000 }, (_, n) => `/r${n}`).join("\n") });
  const child = spawn(process.execPath, [BIN, "extract"], { cwd: root });
  const stderr = child.stderr.toArray();
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await once(child, "exit")).toEqual([0, null]);
  expect((await stderr).join("")).not.toContain("EPIPE");
});

test("--watch reports again after an edit, and stops on Ctrl-C", async () => {
  const root = project(SHOP);
  const child = spawn(process.execPath, [BIN, "check", "--watch"], { cwd: root });
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const shows = (text: string): Promise<void> => vi.waitFor(() => expect(output).toContain(text), 60_000);

  await shows("Watching for changes");
  write(root, { "api.js": API_WITH_CONFLICT });
  await shows("2 findings");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
});
