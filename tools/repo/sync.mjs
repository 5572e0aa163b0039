// Derives the project references and the root package's version and dependencies from each workspace's package.json.
// With --check it writes nothing, and fails when a derived file is out of date.
import fs from "node:fs";
import path from "node:path";
import { generate } from "./generated.mjs";
import { readJson, root, workspaces } from "./workspaces.mjs";

const all = workspaces();
const compiled = all.filter(({ folder }) => fs.existsSync(path.join(root, folder, "src")));
const folderOf = new Map(compiled.map(({ folder, manifest }) => [manifest.name, folder]));

for (const { folder, manifest } of compiled) {
  const references = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
    .filter((name) => folderOf.has(name))
    .map((name) => ({ path: path.posix.relative(folder, folderOf.get(name)) }));
  sync(`${folder}/tsconfig.json`, { extends: path.posix.relative(folder, "tsconfig.base.json"), references });
}
sync("tsconfig.json", { files: [], references: compiled.map(({ folder }) => ({ path: folder })) });

const shipped = all
  .filter(({ manifest }) => !manifest.private)
  .map(({ manifest }) => [manifest.name, manifest.version])
  .sort(([a], [b]) => a.localeCompare(b, "en"));
sync("package.json", {
  ...readJson("package.json"),
  version: readJson("cli/package.json").version,
  dependencies: Object.fromEntries(shipped),
});

function sync(file, content) {
  generate(file, `${JSON.stringify(content, null, 2)}\n`, "npm run sync");
}
