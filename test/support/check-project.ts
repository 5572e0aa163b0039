import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { openWorkspace } from "@suss/workspace";
import { afterAll } from "vitest";

/** Gives a function that checks a project and describes its findings. One workspace serves them all, for speed. */
export async function projectChecker(): Promise<(files: Record<string, string>) => Promise<string[]>> {
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "suss-project-")));
  const workspace = await openWorkspace({ root, cache: false });
  afterAll(async () => {
    await workspace.close();
    rmSync(root, { recursive: true });
  });
  return async (files) => {
    for (const entry of readdirSync(root)) rmSync(path.join(root, entry), { recursive: true });
    for (const [file, text] of Object.entries({ "package.json": "{}", ...files })) {
      mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
      writeFileSync(path.join(root, file), text);
    }
    await workspace.update();
    const { findings } = await workspace.check();
    return findings.map(({ kind, provider }) => [kind, provider.field ?? []].flat().join(" "));
  };
}
