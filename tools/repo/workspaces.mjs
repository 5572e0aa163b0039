import fs from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../..");

export const readJson = (file) => JSON.parse(fs.readFileSync(path.join(root, file), "utf8"));

/** Every workspace package, as its folder and its manifest. */
export function workspaces() {
  return readJson("package.json")
    .workspaces.flatMap(expand)
    .filter((folder) => fs.existsSync(path.join(root, folder, "package.json")))
    .map((folder) => ({ folder, manifest: readJson(`${folder}/package.json`) }));
}

function expand(pattern) {
  if (!pattern.endsWith("/*")) return [pattern];
  const parent = pattern.slice(0, -2);
  if (!fs.existsSync(path.join(root, parent))) return [];
  return fs
    .readdirSync(path.join(root, parent))
    .sort()
    .map((name) => `${parent}/${name}`);
}
