import path from "node:path";
import type { ProjectFiles } from "@suss/syntax";

import type { Problem } from "../files/list.js";
import { type FileContent, loadFile } from "../files/source-text.js";

/** The files of one read. It remembers what was asked for, which is what the read's result depends on. */
export class RecordedFiles implements ProjectFiles {
  /** The files that turned out to differ from the hash that they were known by. */
  readonly changedMeanwhile = new Set<string>();

  readonly #listed: ReadonlySet<string>;
  readonly #asked = new Map<string, string>();
  readonly #opened = new Map<string, FileContent>();

  /** A file that `earlier` opened is not opened again while it has the same hash. */
  constructor(
    private readonly top: string,
    readonly all: readonly string[],
    private readonly hashes: Readonly<Record<string, string>>,
    earlier?: RecordedFiles,
  ) {
    this.#listed = earlier?.all === all ? earlier.#listed : new Set(all);
    for (const [file, content] of earlier ? earlier.#opened : [])
      if (content.hash === hashes[file]) this.#opened.set(file, content);
  }

  readonly has = (file: string): boolean => this.#listed.has(file);

  readonly readText = (file: string): string | undefined => this.#open(file).text;

  readonly hashOf = (file: string): string => {
    const hash = this.#asked.get(file) ?? this.#knownHash(file) ?? this.#open(file).hash;
    this.#asked.set(file, hash);
    return hash;
  };

  get asked(): string[] {
    return [...this.#asked.keys()];
  }

  /** A result may rest on both versions of a file that changed meanwhile, so that one gets a hash which nothing has. */
  inputs(): Record<string, string> {
    const inputs = Object.fromEntries(this.#asked);
    for (const file of this.changedMeanwhile) inputs[file] = "changed";
    return inputs;
  }

  /** Why a file is not read, if it is not. */
  problemWith(file: string): Problem | undefined {
    if (this.#knownHash(file) === this.hashOf(file)) return undefined;
    const content = this.#open(file);
    if (!("skipped" in content)) return undefined;
    return { file, message: `${content.skipped}, so it was skipped`, isHarmless: content.isHarmless };
  }

  #knownHash(file: string): string | undefined {
    return Object.hasOwn(this.hashes, file) ? this.hashes[file] : undefined;
  }

  #open(file: string): FileContent {
    const content = this.#opened.get(file) ?? loadFile(`${this.top}${path.sep}${file}`);
    this.#opened.set(file, content);
    this.#asked.set(file, content.hash);
    if ((this.#knownHash(file) ?? content.hash) !== content.hash) this.changedMeanwhile.add(file);
    return content;
  }
}
