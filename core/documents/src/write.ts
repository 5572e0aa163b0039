import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type writeFileAtomic from "write-file-atomic";
import { describeCause, UserError } from "./error.js";
import { load } from "./formats/format.js";

/** Writes a file whole or not at all, creating its folder. Errors call it `name`. */
export function writeAtomically(path: string, content: string | Buffer, name = path): void {
  const atomic: typeof writeFileAtomic = load("write-file-atomic");
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A pipe or a device such as /dev/null must be written to, not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, content);
    else atomic.sync(path, content, { fsync: false });
  } catch (cause) {
    throw new UserError(`cannot be written: ${describeCause(cause)}`, { file: name, cause });
  }
}
