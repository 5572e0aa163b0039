// Changesets publishes the workspaces. The root package, which bundles them, is not one of them.
import { execFileSync, spawnSync } from "node:child_process";
import { readJson, root } from "./workspaces.mjs";

const { name, version } = readJson("package.json");
const published = spawnSync("npm", ["view", `${name}@${version}`, "version"], { encoding: "utf8" }).stdout.trim();
if (published !== version) execFileSync("npm", ["publish"], { cwd: root, stdio: "inherit" });
