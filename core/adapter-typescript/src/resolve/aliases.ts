// The aliases that a bundler or framework is configured with. Its config is code, of which the usual spellings are read.
import type { ProjectFiles } from "@suss/syntax";
import { folderOf, join } from "./paths.js";

/** A test runner's aliases may lead to mocks. */
const CONFIG = /(?:^|\/)(?!\w*test)\w+\.config\.[cm]?[jt]s$/;
const TABLE = /\balias\s*:\s*\{([^{}]*)\}/g;
/** A name that no package has, and the last text of what it stands for, as in `"@ui": resolve(__dirname, "src/ui")`. */
const ENTRY =
  /["']?([$#@~][\w/-]*?)(?:\/\*?)?["']?\s*:\s*[\w.,( ]*["'](?:\.?\/)?([\w./-]*?)(?:\/\*?)?["'](?!,\s*["'][^"']*["']\s*\))/g;

type Alias = [alias: string, path: string];

/** Gives each alias of the package in a folder, with the path that it stands for. */
export function createAliasReader(files: ProjectFiles): (root: string) => Alias[] {
  let configs: string[] | undefined;
  return (root) => {
    configs ??= files.all.filter((file) => CONFIG.test(file));
    return configs
      .filter((file) => folderOf(file) === root)
      .flatMap((file) => [...(files.readText(file) ?? "").matchAll(TABLE)])
      .flatMap(([, table = ""]) => [...table.matchAll(ENTRY)])
      .map(([, alias = "", path = ""]) => [alias, join(root, path)]);
  };
}
