import path from "node:path";

/** In JSON, a quote that follows `{` or `,` and a known key cannot be part of a string. */
const PATH_FIELD = /([{,]"(?:file|from|entry)":)("(?:[^"\\]|\\.)*")/g;

/** Makes each path of a known file start at `base`, and not at the top. */
export class Rebaser {
  readonly #moved = new Map<string, string>();

  constructor(
    private readonly base: string,
    private readonly isFile: (file: string) => boolean,
  ) {}

  json(text: string): string {
    return this.base === "." ? text : text.replace(PATH_FIELD, (_, key, quoted) => key + this.#move(quoted));
  }

  data<Data>(data: Data): Data {
    return this.base === "." ? data : JSON.parse(this.json(JSON.stringify(data)));
  }

  #move(quoted: string): string {
    let moved = this.#moved.get(quoted);
    if (moved === undefined) {
      const file: string = JSON.parse(quoted);
      moved = JSON.stringify(this.isFile(file) ? path.posix.relative(`/${this.base}`, `/${file}`) : file);
      // A part of a string keeps all of it alive, so the key is a copy.
      this.#moved.set(JSON.stringify(file), moved);
    }
    return moved;
  }
}
