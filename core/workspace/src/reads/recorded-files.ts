import path from "node:path";
import type { ProjectFiles } from "@suss/syntax";
import type { Problem } from "../files/list.js";
import { type FileContent, loadFile } from "../files/source-text.js";
import { isSourceFile } from "../plan/ecosystems.js";

/** The files of one read. It remembers what was asked for, which is what the read's result depends on. */
export class RecordedFiles implements ProjectFiles {
  readonly #listed: ReadonlySet<string>;
  readonly #opened = new Map<string, FileContent>();

  constructor(
    private readonly top: string,
    readonly all: readonly string[],
  ) {
    this.#listed = new Set(all);
  }

  readonly has = (file: string): boolean => this.#listed.has(file);

  readonly readText = (file: string): string | undefined => {
    const content = this.#opened.get(file) ?? loadFile(path.join(this.top, file));
    this.#opened.set(file, content);
    return content.text;
  };

  inputs(): Record<string, string> {
    return Object.fromEntries(Array.from(this.#opened, ([file, { hash }]) => [file, hash]));
  }

  skipped(): Problem[] {
    return [...this.#opened].flatMap(([file, content]) =>
      "skipped" in content && this.has(file) && isSourceFile(file)
        ? { file, message: `${content.skipped}, so it was skipped`, isHarmless: content.isHarmless }
        : [],
    );
  }
}
