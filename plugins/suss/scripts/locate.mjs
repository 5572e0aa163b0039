// Claude Code copies this folder on its own, so the plugin has to find an installed suss. It fetches nothing.
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = fileURLToPath(import.meta.url);
const { version } = createRequire(here)("../.claude-plugin/plugin.json");

export const HOW_TO_INSTALL =
  `suss: the plugin needs suss ${version} or newer, and found none, so edits are not checked. ` +
  "In a clone of the suss repository run `npm install && npm pack`. " +
  `Then run \`npm install --save-dev <clone>/suss-${version}.tgz\` in this project, or install that file with --global.`;

/** Imports a module of the project's suss, else of one beside the plugin, else of one on the PATH. */
export async function importFromSuss(specifier, projectDir) {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  const starts = [
    path.resolve(projectDir, "node_modules/.bin/suss"),
    path.resolve(projectDir, "package.json"),
    here,
    ...onPath.map((folder) => path.join(folder, "suss")).filter(existsSync),
  ];
  for (const start of starts) {
    const file = resolveFrom(existsSync(start) ? realpathSync(start) : start, specifier);
    if (file) return import(pathToFileURL(file).href);
  }
  return undefined;
}

function resolveFrom(start, specifier) {
  // The suss package holds the CLI in a folder of its own.
  const cli = resolve(resolve(start, "suss/package.json") ?? start, "@suss/cli/package.json");
  return cli && !isOlder(createRequire(cli)(cli).version) ? resolve(cli, specifier) : undefined;
}

function resolve(from, specifier) {
  try {
    return createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}

/** Loading the collator takes a tenth of a hook's own time, and the two versions are most often the same. */
function isOlder(other) {
  return other !== version && String(other).localeCompare(version, "en", { numeric: true }) < 0;
}
