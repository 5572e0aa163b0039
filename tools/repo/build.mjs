// Compiles and type-checks every workspace, bundles the large ones, then runs the `build.mjs` of each package that generates or copies files.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "./bundle.mjs";
import { readJson, root, workspaces } from "./workspaces.mjs";

const compiler = path.join(root, "node_modules/typescript", readJson("node_modules/typescript/package.json").bin.tsc);
const { status } = spawnSync(process.execPath, [compiler, "-b"], { cwd: root, stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

await Promise.all(workspaces().map(bundle));

for (const { folder } of workspaces()) {
  const script = path.join(root, folder, "build.mjs");
  if (fs.existsSync(script)) await import(pathToFileURL(script).href);
}
