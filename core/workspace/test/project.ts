import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { openWorkspace, type Workspace, type WorkspaceOptions } from "@suss/workspace";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Uint8Array | object>;

/** A temporary folder with these files, removed when the test ends. An object is written as JSON. */
export function project(files: Files = {}): string {
  const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "suss-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function write(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
}

export async function open(root: string, options: WorkspaceOptions = {}): Promise<Workspace> {
  const workspace = await openWorkspace({ root, ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

/** The files of an installed plugin. Its module throws unless another is given, so importing it cannot go unseen. */
export function plugin(folder: string, manifest: object, module = 'throw new Error("imported");'): Files {
  const sussPlugin = { apiVersion: 1, ...manifest };
  const name = folder.replace(/.*node_modules\//, "");
  return {
    [`${folder}/package.json`]: { name, version: "1.0.0", type: "module", exports: "./index.js", sussPlugin },
    [`${folder}/index.js`]: module,
  };
}

/** A reader of `*.routes` files, which have a path on each line and may `include` another file. */
export function routesReader(prelude = ""): Files {
  return plugin(
    "node_modules/suss-contract-routes",
    { kind: "contract", name: "routes", files: ["**/*.routes"] },
    `const unit = (file, path) => ({
      kind: "handler", inputs: [], transitions: [], gaps: [], confidence: { source: "declared", level: "high" },
      location: { file, range: { start: 1, end: 1 }, exportName: null },
      identity: { name: path, exportPath: null, boundaryBinding: { transport: "http", recognition: "routes", semantics: { name: "rest", method: "GET", path } } },
    });
    async function read(context, file = context.source) {
      const found = [];
      for (const line of (await context.readText(file)).split("\\n").filter(Boolean)) {
        ${prelude}
        found.push(...(line.startsWith("include ") ? await read(context, line.slice(8)) : [unit(file, line)]));
      }
      return found;
    }
    export default { name: "routes", read };`,
  );
}
