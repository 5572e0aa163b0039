/** After this many questions about one text, listing its words is cheaper than searching it. */
const MANY = 16;

/** Answers which whole words a text has. An importer of a large client is asked about each of its methods. */
export class Words {
  #asked = 0;
  #all: Set<string> | undefined;

  constructor(readonly text: string) {}

  has(name: string): boolean {
    if (++this.#asked < MANY || !/^\w+$/.test(name)) return placesOf(name, this.text).length > 0;
    this.#all ??= new Set(this.text.match(/\w+/g));
    return this.#all.has(name);
  }
}

export function placesOf(word: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0 && word !== ""; at = text.indexOf(word, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
  return offsets;
}
