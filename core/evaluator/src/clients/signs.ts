// What in a file's text shows that a request may be sent there. Code with no such sign is not run in a search.

import type { Span } from "@suss/syntax";
import { contains, siteOf, sourceOf } from "../project/places.js";
import { Words } from "../project/words.js";
import type { Run } from "../run.js";
import type { Fn, Mod } from "../values/types.js";

/** Source that may hand a URL to a client. */
const HAS_TARGET = /["'`}]\/?[\w-]*\/[\w${:]|["'`]\/[\w${]|\.\$?(get|post|put|patch|delete|request)\b|\burl\b/i;

/** `options.get("name")`, with what it is called on. */
const KEY_READ = /([\w$]*)\.get\(\s*(["'])[\w -]*\2/g;
const LIKE_CLIENT = /^$|api|http|client|axios|request$|instance|service|agent|backend|server|rest|fetch/i;

type Sign = "a client" | "a path" | undefined;

export class Signs {
  readonly #patterns: readonly RegExp[];
  readonly #clients: readonly string[];
  /** Where this file has a sign, or names a function of its own that has one. */
  #offsets: number[] | undefined;
  #words: Words | undefined;
  readonly #named = new Set<string>();
  /** Each holds until another wrapper is found. */
  readonly #signs = new Map<Fn["node"], { wrappers: number; sign: Sign }>();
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
  of(fn: Fn): Sign {
    const wrappers = this.wrappers.reduce((sum, { size }) => sum + size, 0);
    const known = this.#signs.get(fn.node);
    if (known?.wrappers === wrappers) return known.sign;
    const text = sourceOf(fn);
    const sign = this.#namesClient(text) ? "a client" : hasTarget(text, fn.frame.module) ? "a path" : undefined;
    this.#signs.set(fn.node, { wrappers, sign });
    return sign;
  }

  /** Whether a function names a client and a path, outside those of the others that are written in it. */
  sendsItself(fn: Fn, others: readonly Fn[]): boolean {
    const text = sourceOf(fn);
    if (!this.#namesClient(text)) return false;
    const site = siteOf(fn);
    const inner = others.filter(({ node, frame }) => node !== fn.node && contains(site, frame.module, node));
    const own = inner.reduce((rest, each) => rest.replace(sourceOf(each), ""), text);
    return this.#namesClient(own) && HAS_TARGET.test(own);
  }

  /** Whether a stretch of this file has a sign, or names one of these functions that has. */
  within({ start, end }: Span, functions: readonly Fn[]): boolean {
    const offsets = this.#marks();
    const isMarked = (from: number, to: number): boolean => offsets.some((at) => from <= at && at < to);
    for (const { node, frame } of functions) {
      if (!node.name || frame.module !== this.module || this.#seen.has(node)) continue;
      this.#seen.add(node);
      if (isMarked(node.start, node.end)) this.mark(node.name);
    }
    return isMarked(start, end);
  }

  /** Makes each use of a name in this file a sign. */
  mark(name: string): void {
    const offsets = this.#marks();
    if (this.#named.has(name)) return;
    this.#named.add(name);
    this.#words ??= new Words(this.module.lowered?.text ?? "");
    offsets.push(...this.#words.placesOf(name));
  }

  #marks(): number[] {
    if (this.#offsets) return this.#offsets;
    const text = this.module.lowered?.text ?? "";
    this.#offsets = [HAS_TARGET, ...this.#patterns].flatMap(({ source, flags }) =>
      Array.from(text.matchAll(new RegExp(source, `${flags.replace("g", "")}g`)), ({ index }) => index),
    );
    for (const name of [...this.#clients, ...this.#wrapperNames()]) this.mark(name);
    return this.#offsets;
  }

  #namesClient(text: string): boolean {
    const words = new Words(text);
    return (
      this.#clients.some((name) => text.includes(name)) ||
      this.#wrapperNames().some((name) => words.has(name)) ||
      this.#patterns.some((pattern) => pattern.test(text))
    );
  }

  #wrapperNames(): string[] {
    return this.wrappers.flatMap((names) => [...names]);
  }
}

/** A dictionary's `get` looks like a client's. A word alone is a path only for something that may be a client. */
function hasTarget(text: string, { scope }: Mod): boolean {
  const withoutKeys = (read: string, holder: string): string =>
    LIKE_CLIENT.test(holder) || scope.get(holder) ? read : "";
  return HAS_TARGET.test(text) && HAS_TARGET.test(text.replace(KEY_READ, withoutKeys));
}
