import type { Module, Writes } from "@suss/syntax";
import type { Origin } from "./origin.js";

type Kind = "field" | "contents";

/** What the project's source assigns to, found from its text. A question about all files is noted like a file read. */
export class WriteIndex {
  private readonly own = new Map<string, Record<"variables" | "all", Map<string, number>>>();
  private readonly changes = new Map<string, Map<string, number>>();
  private readonly asked: Record<Kind, Map<string, { question: string; answer: number }>> = {
    field: new Map(),
    contents: new Map(),
  };
  private everywhere: Record<Kind, Map<string, number>> | undefined;

  constructor(
    private readonly files: readonly string[],
    private readonly scan: (file: string) => Writes,
  ) {}

  countIn(file: string, name: string, isField: boolean): number {
    let counts = this.own.get(file);
    if (!counts) {
      const { own } = this.scan(file);
      const names = own.map((name) => (name.startsWith(".") ? name.slice(1) : name));
      counts = { variables: tally(new Map(), own), all: tally(new Map(), names) };
      this.own.set(file, counts);
    }
    return (isField ? counts.all : counts.variables).get(name) ?? 0;
  }

  /** How often the file assigns to a field of this name on another object than self, or changes such a one's contents. */
  countChangesIn(file: string, name: string): number {
    const counts = this.changes.get(file) ?? tally(tally(new Map(), this.scan(file).fields), this.scan(file).contents);
    this.changes.set(file, counts);
    return counts.get(name) ?? 0;
  }

  countFields(name: string, origin: Origin): number {
    return this.ask("field", name, origin);
  }

  changesContents(name: string, origin: Origin): boolean {
    return this.ask("contents", name, origin) > 0;
  }

  private ask(kind: Kind, name: string, origin: Origin): number {
    let asked = this.asked[kind].get(name);
    if (!asked) {
      const question = `\0${kind}:${name}`;
      asked = { question, answer: this.answer(question) };
      this.asked[kind].set(name, asked);
    }
    origin.files.add(asked.question);
    return asked.answer;
  }

  answer(question: string): number {
    if (!this.everywhere) {
      this.everywhere = { field: new Map(), contents: new Map() };
      for (const file of this.files) {
        const { fields, contents } = this.scan(file);
        tally(this.everywhere.field, fields);
        tally(this.everywhere.contents, contents);
      }
    }
    const colon = question.indexOf(":");
    return this.everywhere[question.slice(1, colon) as Kind].get(question.slice(colon + 1)) ?? 0;
  }
}

const CONSTRUCTION =
  /([\w$]+) *(?:\?\?|\|\|)?= *(?:await +)?(?:new +)?([A-Z][\w$]*)(?:\.(?:new|create|get_?[iI]nstance))?\(/g;
const constructions = new WeakMap<Module, ReadonlyMap<string, string | undefined>>();

/** For each name that a file assigns a new instance to, the name of the class, unless there are several. */
export function assignedClasses(module: Module): ReadonlyMap<string, string | undefined> {
  const known = constructions.get(module);
  if (known) return known;
  const found = new Map<string, string | undefined>();
  for (const [, name = "", cls] of module.text.matchAll(CONSTRUCTION))
    found.set(name, !found.has(name) || found.get(name) === cls ? cls : undefined);
  constructions.set(module, found);
  return found;
}

function tally(counts: Map<string, number>, names: readonly string[]): Map<string, number> {
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}
