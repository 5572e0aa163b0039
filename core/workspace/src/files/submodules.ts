import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { enclosingFolders, relativeTo } from "./paths.js";
import { namesIn } from "./top.js";

const PATH_SETTING = /^[ \t]*path[ \t]*=[ \t]*"?(.*?)"?[ \t]*\r?$/gm;

/** The git submodules below a root that have no files, from that root. A plain clone leaves them so. */
export function emptySubmodules(root: string): string[] {
  return enclosingFolders(root)
    .flatMap((folder) =>
      Array.from(settingsIn(folder).matchAll(PATH_SETTING), ([, name = ""]) => path.join(folder, name)),
    )
    .filter((folder) => existsSync(folder) && namesIn(folder).length === 0)
    .map((folder) => relativeTo(root, folder))
    .filter((folder) => !folder.startsWith("../"));
}

function settingsIn(folder: string): string {
  try {
    return readFileSync(path.join(folder, ".gitmodules"), "utf8");
  } catch {
    return "";
  }
}
