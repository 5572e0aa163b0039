/** After this many questions about one text, listing its words is cheaper than searching it. */
const MANY = 16;
/** The same for listing their places too. */
const VERY_MANY = 64;

/** Answers where a text has a whole word. An importer of a large client is asked about each of its methods. */
export class Words {
  #asked = 0;
  #all: Set<string> | undefined;
  #places: Map<string, number[]> | undefined;

  constructor(readonly text: string) {}

  has(name: string): boolean {
    if (!this.#isAskedOften(name, MANY)) return this.#next(name, 0) >= 0;
    this.#all ??= new Set(this.text.match(/\w+/g));
    return this.#all.has(name);
  }

  placesOf(name: string): readonly number[] {
    if (!this.#isAskedOften(name, VERY_MANY)) return this.#search(name);
    this.#places ??= this.#list();
    return this.#places.get(name) ?? [];
  }

  #isAskedOften(name: string, times: number): boolean {
    return ++this.#asked >= times && /^\w+$/.test(name);
  }

  #search(word: string): number[] {
    const offsets: number[] = [];
    for (let at = this.#next(word, 0); at >= 0; at = this.#next(word, at + 1)) offsets.push(at);
    return offsets;
  }

  #next(word: string, from: number): number {
    const { text } = this;
    let at = word === "" ? -1 : text.indexOf(word, from);
    while (at >= 0 && /\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) at = text.indexOf(word, at + 1);
    return at;
  }

  #list(): Map<string, number[]> {
    const places = new Map<string, number[]>();
    for (const { 0: word, index } of this.text.matchAll(/\w+/g))
      (places.get(word) ?? places.set(word, []).get(word))?.push(index);
    return places;
  }
}
