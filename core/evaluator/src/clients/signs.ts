// What in a file's text shows that a request may be sent there. Code with no such sign is not run in a search.

import type { Span } from "@suss/syntax";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Fn, Mod } from "../values/types.js";

/** Source that may hand a URL to a client. */
const HAS_TARGET = /["'`}]\/?[\w-]*\/[\w${:]|["'`]\/[\w${]|\.\$?(get|post|put|patch|delete|request)\b|\burl\b/i;

export class Signs {
  readonly #patterns: readonly RegExp[];
  readonly #clients: readonly string[];
  /** Where this file has a sign, or names a function of its own that has one. */
  #offsets: number[] | undefined;
  readonly #named = new Set<string>();
  readonly #seen = new Set<Fn["node"]>();

  /** The file's constants must have been run. */
  constructor(
    run: Run,
    readonly module: Mod,
    private readonly wrappers: readonly ReadonlySet<string>[],
  ) {
    const packs = run.library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
    const instances = [...module.scope.all()].flatMap(([name, cell]) => {
      const { value } = cell;
      return value.kind === "unknown" && value.access?.isOfPack && module.constants.includes(cell) ? name : [];
    });
    this.#patterns = packs.flatMap(({ mentions }) => mentions ?? []);
    this.#clients = [...packs.flatMap(({ modules = [] }) => modules), ...instances];
  }

  /** For a function of any file. */
  of(fn: Fn): "a client" | "a path" | undefined {
    const text = sourceOf(fn);
    const isWrapper = (name: string): boolean => wordsIn(text, name).length > 0;
    const isNamed = this.#clients.some((name) => text.includes(name)) || this.#wrapperNames().some(isWrapper);
    if (isNamed || this.#patterns.some((pattern) => pattern.test(text))) return "a client";
    return HAS_TARGET.test(text) ? "a path" : undefined;
  }

  /** Whether a stretch of this file has a sign, or names one of these functions that has. */
  within({ start, end }: Span, functions: readonly Fn[]): boolean {
    const text = this.module.lowered?.text ?? "";
    this.#offsets ??= [HAS_TARGET, ...this.#patterns].flatMap(({ source, flags }) =>
      Array.from(text.matchAll(new RegExp(source, `${flags.replace("g", "")}g`)), ({ index }) => index),
    );
    const offsets = this.#offsets;
    const isMarked = (from: number, to: number): boolean => offsets.some((at) => from <= at && at < to);
    const mark = (name: string): void => {
      if (this.#named.has(name)) return;
      this.#named.add(name);
      offsets.push(...wordsIn(text, name));
    };
    if (this.#named.size === 0) [...this.#clients, ...this.#wrapperNames()].forEach(mark);
    for (const { node, frame } of functions) {
      if (!node.name || frame.module !== this.module || this.#seen.has(node)) continue;
      this.#seen.add(node);
      if (isMarked(node.start, node.end)) mark(node.name);
    }
    return isMarked(start, end);
  }

  #wrapperNames(): string[] {
    return this.wrappers.flatMap((names) => [...names]);
  }
}

function wordsIn(text: string, word: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0 && word !== ""; at = text.indexOf(word, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
  return offsets;
}
