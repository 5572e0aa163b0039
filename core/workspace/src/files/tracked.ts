// Git ignores no file that it tracks. Its index is read directly, since a run with no change starts no process.
// https://git-scm.com/docs/index-format
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { enclosingFolders, relativeTo } from "./paths.js";

const HEADER = 12;
/** The times, mode and size that come before an entry's hash. */
const FILE_STATUS = 40;
const HAS_MORE_FLAGS = 0x4000;

/** What the repository around a folder tracks. Outside one, or with an index that cannot be read, that is nothing. */
export class TrackedFiles {
  #paths: Set<string> | undefined;
  #isCurrent = (): boolean => true;

  constructor(private readonly top: string) {}

  /** Takes a path from the top folder, with a slash after it for a folder. */
  has(entry: string): boolean {
    this.#paths ??= this.#read();
    return this.#paths.has(entry);
  }

  isCurrent(): boolean {
    return this.#isCurrent();
  }

  #read(): Set<string> {
    const repository = enclosingFolders(this.top).at(-1) as string;
    const paths = new Set<string>();
    try {
      const home = gitFolderOf(repository);
      const index = path.join(home, "index");
      const stamp = stampOf(index);
      this.#isCurrent = () => stampOf(index) === stamp;
      const prefix = repository === this.top ? "" : `${relativeTo(repository, this.top)}/`;
      for (const name of namesIn(readFileSync(index), hashLengthOf(home))) {
        if (!name.startsWith(prefix)) continue;
        for (let entry = name.slice(prefix.length); entry && !paths.has(entry); entry = entry.replace(/[^/]+\/?$/, ""))
          paths.add(entry);
      }
      return paths;
    } catch {
      return new Set();
    }
  }
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(repository: string): string {
  const place = path.join(repository, ".git");
  if (statSync(place).isDirectory()) return place;
  return path.resolve(repository, readFileSync(place, "utf8").replace("gitdir:", "").trim());
}

function stampOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

function hashLengthOf(home: string): number {
  const config = ["config", "../../config"].map((name) => path.join(home, name)).find((file) => existsSync(file));
  return config && /objectformat\s*=\s*sha256/i.test(readFileSync(config, "utf8")) ? 32 : 20;
}

/** Throws a `RangeError` for an index that is cut short. */
function* namesIn(index: Buffer, hashLength: number): Generator<string> {
  const isCompressed = index.readUInt32BE(4) === 4;
  let name: Buffer = Buffer.alloc(0);
  for (let left = index.readUInt32BE(8), start = HEADER; left > 0; left--) {
    const flags = start + FILE_STATUS + hashLength;
    let at = flags + (index.readUInt16BE(flags) & HAS_MORE_FLAGS ? 4 : 2);
    // Version 4 says how much of the last name to take off, and then what to put in its place.
    let dropped = -1;
    for (let byte = 0x80; isCompressed && byte & 0x80; at++) {
      byte = index.readUInt8(at);
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const end = index.indexOf(0, at);
    if (end < 0) throw new RangeError("A name has no end.");
    const written = index.subarray(at, end);
    name = isCompressed ? Buffer.concat([name.subarray(0, name.length - dropped), written]) : written;
    yield name.toString();
    start = isCompressed ? end + 1 : start + ((end - start + 8) & ~7);
  }
}
