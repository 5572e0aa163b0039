import path from "node:path";
import type { ProjectFiles } from "@suss/syntax";
import { stampOf } from "../cache/fingerprints.js";
import type { Problem } from "../files/list.js";
import { type FileContent, loadFile } from "../files/source-text.js";

/** The files of one read. It remembers what was asked for, which is what the read's result depends on. */
export class RecordedFiles implements ProjectFiles {
  readonly #listed: ReadonlySet<string>;
  readonly #opened = new Map<string, { stamp: string; content: FileContent }>();
  readonly #earlier: ReadonlyMap<string, { stamp: string; content: FileContent }> | undefined;

  /** A file that `earlier` opened is not opened again while its stamp holds. */
  constructor(
    private readonly top: string,
    readonly all: readonly string[],
    earlier?: RecordedFiles,
  ) {
    this.#listed = new Set(all);
    this.#earlier = earlier ? earlier.#opened : undefined;
  }

  readonly has = (file: string): boolean => this.#listed.has(file);

  readonly readText = (file: string): string | undefined => this.#open(file).text;

  readonly hashOf = (file: string): string => this.#open(file).hash;

  inputs(): Record<string, string> {
    return Object.fromEntries(Array.from(this.#opened, ([file, { content }]) => [file, content.hash]));
  }

  /** Why a file is not read, if it is not. */
  problemWith(file: string): Problem | undefined {
    const content = this.#open(file);
    if (!("skipped" in content)) return undefined;
    return { file, message: `${content.skipped}, so it was skipped`, isHarmless: content.isHarmless };
  }

  #open(file: string): FileContent {
    const opened = this.#opened.get(file);
    if (opened) return opened.content;
    const location = `${this.top}${path.sep}${file}`;
    const [stamp, earlier] = [stampOf(location), this.#earlier?.get(file)];
    const content = stamp !== "" && stamp === earlier?.stamp ? earlier.content : loadFile(location);
    this.#opened.set(file, { stamp, content });
    return content;
  }
}
