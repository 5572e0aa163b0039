import { statSync } from "node:fs";
import { ABSENT, type FileContent, loadFile } from "../files/source-text.js";
import type { Store } from "./store.js";

interface Fingerprint {
  /** Size, times and inode. While they hold, the file is not opened again. */
  stamp: string;
  hash: string;
  /** It has no text that can be read. */
  isSkipped?: true;
  derived?: { key: string; value: string[] };
}

/** A file written this recently could be written again within the same tick of the file system's clock. */
const SETTLING_MS = 2000;
const WORTH_SAVING_AGAIN = 50;

/** The content hashes of files, by absolute path, remembered between runs for as long as a file's stamp holds. */
export class Fingerprints {
  readonly #known: Map<string, Fingerprint>;
  readonly #verified = new Set<string>();
  #unsaved = 0;
  #wasSaved = false;
  /** Told when a file turns out to be new or changed. */
  onNews = (): void => {};

  constructor(
    private readonly store?: Store,
    private readonly name = "",
  ) {
    this.#known = new Map(store?.getJson<[string, Fingerprint][]>(name));
  }

  hash(file: string): string {
    return (this.#current(file) ?? this.#load(file).fingerprint).hash;
  }

  /** The hash of a file with text, if it is known without opening the file. */
  knownHash(file: string): string | undefined {
    const known = this.#current(file);
    return known?.isSkipped ? undefined : known?.hash;
  }

  /** Remembers a function of a file's content. `key` names the function. */
  derive(file: string, key: string, compute: (content: FileContent) => string[]): string[] {
    const known = this.#current(file)?.derived;
    if (known?.key === key) return known.value;
    const { fingerprint, content } = this.#load(file);
    fingerprint.derived = { key, value: compute(content) };
    return fingerprint.derived.value;
  }

  /** Has these files read again, and every other file's stamp looked at again. */
  invalidate(files: readonly string[]): void {
    for (const file of files) this.#known.delete(file);
    this.#verified.clear();
  }

  save(): void {
    // A resident process would write them all after each edit, to spare the next run the opening of one file.
    if (this.#unsaved < (this.#wasSaved ? WORTH_SAVING_AGAIN : 1)) return;
    this.store?.set(this.name, JSON.stringify([...this.#known].filter(([file]) => this.#verified.has(file))));
    this.#unsaved = 0;
    this.#wasSaved = true;
  }

  #current(file: string): Fingerprint | undefined {
    const known = this.#known.get(file);
    if (!known || this.#verified.has(file)) return known;
    if (known.stamp === "" || known.stamp !== stampOf(file)) return undefined;
    this.#verified.add(file);
    return known;
  }

  #load(file: string): { fingerprint: Fingerprint; content: FileContent } {
    const stamp = stampOf(file);
    const content = loadFile(file);
    const fingerprint: Fingerprint = {
      stamp,
      hash: content.hash,
      ...(content.text === undefined && { isSkipped: true as const }),
    };
    if (this.#known.get(file)?.hash !== content.hash) this.onNews();
    this.#known.set(file, fingerprint);
    this.#verified.add(file);
    this.#unsaved++;
    return { fingerprint, content };
  }
}

/** Empty when it cannot be trusted yet. */
function stampOf(file: string): string {
  try {
    const { size, mtimeMs, ctimeMs, ino } = statSync(file);
    return Date.now() - ctimeMs < SETTLING_MS ? "" : `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
  } catch {
    return ABSENT;
  }
}
