import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";

/** A path as suss writes it: from `root`, with `/`, and `.` for the root itself. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, path.resolve(root, file)).split(path.sep).join("/") || ".";
}

export function isWithin(folder: string, file: string): boolean {
  return folder === "." || file === folder || file.startsWith(`${folder}/`);
}

/** A folder and each one above it, nearest first. It works on absolute paths, and on relative ones down to `.`. */
export function ancestry(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestry(parent)];
}

/** `root` and the folders above it, up to its repository. A home or temporary folder encloses nothing. */
export function enclosingFolders(root: string): string[] {
  const shared = [os.homedir(), os.tmpdir(), path.parse(root).root];
  const folders: string[] = [];
  for (const folder of ancestry(root)) {
    if (folder !== root && shared.includes(folder)) break;
    folders.push(folder);
    if (existsSync(path.join(folder, ".git"))) break;
  }
  return folders;
}

const TEST_FOLDER = /(^|\/)(tests?|e2e|cypress|fixtures?|testdata|integration[-_]tests|__(tests|fixtures|mocks)__)\//;
const TEST_FILE = /\.(test|spec|stories|cy)\.\w+$|_(test|spec)\.\w+$|(^|\/)(test_[^/]*|conftest)\.py$/;

export function isInTestFolder(file: string): boolean {
  return TEST_FOLDER.test(file);
}

/** A cheap guess for planning, which must not load an adapter. During a read, the adapter decides. */
export function looksLikeTest(file: string): boolean {
  return isInTestFolder(file) || TEST_FILE.test(file);
}
