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
    if (!this.#isAskedOften(name, MANY)) return this.#search(name).length > 0;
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
    const { text } = this;
    const offsets: number[] = [];
    for (let at = text.indexOf(word); at >= 0 && word !== ""; at = text.indexOf(word, at + 1))
      if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
    return offsets;
  }

  #list(): Map<string, number[]> {
    const places = new Map<string, number[]>();
    for (const { 0: word, index } of this.text.matchAll(/\w+/g))
      (places.get(word) ?? places.set(word, []).get(word))?.push(index);
    return places;
  }
}
