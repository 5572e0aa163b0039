import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
  writevSync,
} from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import { namesIn } from "../files/top.js";

const MAX_AGE_MS = 30 * 24 * 3600 * 1000;
const CHECKSUM_LENGTH = 8;

/**
 * Named texts on disk, each behind its checksum. Nothing here can fail a run: a damaged or missing entry is a miss,
 * and a write that fails is dropped. Writes are atomic, so several runs can share the folder.
 */
export class Store {
  constructor(readonly folder: string) {}

  get(name: string): Buffer | undefined {
    return quietly(() => {
      const bytes = readShared(path.join(this.folder, name));
      const body = bytes.subarray(CHECKSUM_LENGTH + 1);
      return bytes.toString("latin1", 0, CHECKSUM_LENGTH) === checksumOf([body]) ? body : undefined;
    });
  }

  getJson<Value>(name: string): Value | undefined {
    const bytes = this.get(name);
    return bytes && JSON.parse(bytes.toString());
  }

  set(name: string, content: string | readonly Buffer[]): void {
    const parts = typeof content === "string" ? [Buffer.from(content)] : content;
    const file = path.join(this.folder, name);
    const draft = path.join(path.dirname(file), `.${randomUUID()}`);
    quietly(() => {
      mkdirSync(path.dirname(file), { recursive: true });
      const marker = path.join(this.folder, ".gitignore");
      if (!existsSync(marker)) writeFileSync(marker, "*\n");
      withFile(draft, "w", (descriptor) => writevSync(descriptor, [Buffer.from(`${checksumOf(parts)}\n`), ...parts]));
      renameSync(draft, file);
    });
    quietly(() => rmSync(draft, { force: true }));
  }

  /** Marks an entry as used, which keeps it from being pruned. */
  touch(name: string): void {
    quietly(() => utimesSync(path.join(this.folder, name), new Date(), new Date()));
  }

  /** The names in a group, most recently used first. */
  list(group: string): string[] {
    return namesIn(path.join(this.folder, group))
      .map((name) => ({ name: `${group}/${name}`, used: this.#lastUsed(`${group}/${name}`) }))
      .sort((a, b) => b.used - a.used)
      .map(({ name }) => name);
  }

  /** Deletes all of a group but the `kept` most recently used, and whatever has not been used for a month. */
  prune(group: string, kept: number): void {
    for (const [rank, name] of this.list(group).entries()) {
      if (rank < kept && Date.now() - this.#lastUsed(name) < MAX_AGE_MS) continue;
      quietly(() => rmSync(path.join(this.folder, name), { recursive: true, force: true }));
    }
  }

  #lastUsed(name: string): number {
    return quietly(() => statSync(path.join(this.folder, name)).mtimeMs) ?? 0;
  }
}

/** It only has to show damage, and takes under half the time of a hash on entries of tens of megabytes. */
function checksumOf(parts: readonly Buffer[]): string {
  const sum = parts.reduce((soFar, part) => (part.length === 0 ? soFar : crc32(part, soFar)), 0);
  return sum.toString(16).padStart(CHECKSUM_LENGTH, "0");
}

/** What is read can be handed to another thread with no copy. */
function readShared(file: string): Buffer {
  return withFile(file, "r", (descriptor) => {
    const bytes = Buffer.from(new SharedArrayBuffer(fstatSync(descriptor).size));
    return bytes.subarray(0, readSync(descriptor, bytes));
  });
}

function withFile<Result>(file: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(file, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
