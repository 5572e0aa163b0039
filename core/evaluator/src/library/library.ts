import type { PatternPack, Row } from "@suss/extractor";
import { Exhausted } from "../limits.js";
import type { Reading } from "../reading.js";
import { AccessPath, compileEnding, compilePattern, qualify } from "./access-path.js";
import type { Context } from "./context.js";

export interface PackRow {
  readonly row: Row;
  readonly context: Context;
  readonly pattern: RegExp;
  readonly ending: RegExp | undefined;
  uses: number;
}

/** The rows of all packs, looked up by access path. */
export class Library {
  readonly contexts: readonly Context[];
  private readonly rows: readonly PackRow[];
  private readonly wildRows: readonly PackRow[];
  private readonly spelledEndings: RegExp;
  private readonly roots = new Map<string, AccessPath>();
  private environment: Context | null | undefined;
  private readonly patterns = new Map<string, { compiled: RegExp; answers: Map<string, boolean> }>();
  private readonly byEnding = new Map<string, readonly PackRow[]>();
  private readonly libraries: ReadonlySet<string>;
  /** The library classes that a class, or the path of an instance, is one of. */
  readonly classes = new WeakMap<object, readonly string[]>();

  constructor(packs: readonly PatternPack[], contextFor: (pack: PatternPack) => Context) {
    this.contexts = packs.map(contextFor);
    const words = packs.flatMap(({ rows }) => rows.flatMap(wordsOf));
    this.libraries = new Set(words.filter((word) => word !== "global"));
    this.rows = this.contexts.flatMap((context) =>
      context.pack.rows.map((row) => ({
        row,
        context,
        pattern: compilePattern(qualify(row.on, context.pack.name)),
        ending: compileEnding(qualify(row.on, context.pack.name)),
        uses: 0,
      })),
    );
    const isWild = ({ row, ending }: PackRow): boolean => !ending || /\*[^.]*$/.test(row.on);
    this.wildRows = this.rows.filter(isWild);
    const endings = new Set(this.rows.flatMap((each) => (isWild(each) ? [] : (each.ending?.source ?? []))));
    this.spelledEndings = new RegExp([...endings].join("|"));
  }

  path(text: string): AccessPath {
    let path = this.roots.get(text);
    if (!path) {
      path = new AccessPath(text);
      this.roots.set(text, path);
    }
    return path;
  }

  rowsFor(path: AccessPath): readonly PackRow[] {
    path.rows ??= this.rowsEndingIn(path.lastName).filter(({ pattern }) => pattern.test(path.text));
    return path.rows;
  }

  /** Whether a path may lead to something that a row describes. */
  mayDescribe({ root, isOfPack }: AccessPath): boolean {
    return isOfPack || this.libraries.has(root);
  }

  private rowsEndingIn(name: string): readonly PackRow[] {
    const known = this.byEnding.get(name);
    if (known) return known;
    // Most names are no word of any row, and only a wildcard can fit those.
    const isSpelled = this.spelledEndings.test(name);
    const rows = (isSpelled ? this.rows : this.wildRows).filter(({ ending }) => ending?.test(name) !== false);
    this.byEnding.set(name, rows);
    return rows;
  }

  describes(path: AccessPath | undefined): boolean {
    return path !== undefined && this.rowsFor(path).length > 0;
  }

  /** Whether some row has both a library and a name in its pattern. */
  spells(library: string, name: string): boolean {
    const { root } = this.path(library);
    return this.rows.some(({ row }) => [root, name].every((word) => wordsOf(row).includes(word)));
  }

  basesOf(classPath: string): string[] {
    return this.rowsFor(this.path(classPath)).flatMap(({ row }) => (row.type === "extends" ? row.base : []));
  }

  /** The library that a path of the project holds a generated copy of. */
  generatedAt(path: string): string | undefined {
    for (const context of this.contexts) {
      const module = context.pack.generated && this.guard(context, () => context.pack.generated?.(path, context.api));
      if (module) return module;
    }
    return undefined;
  }

  environmentPack(): Context | undefined {
    this.environment ??= this.rows.find(({ row }) => row.type === "environment")?.context ?? null;
    return this.environment ?? undefined;
  }

  fits(text: string, pattern: string): boolean {
    let known = this.patterns.get(pattern);
    if (!known) {
      known = { compiled: compilePattern(pattern), answers: new Map() };
      this.patterns.set(pattern, known);
    }
    let answer = known.answers.get(text);
    if (answer === undefined) {
      answer = known.compiled.test(text);
      known.answers.set(text, answer);
    }
    return answer;
  }

  /** Runs a pack's own code. When that throws, the pack is named and the read goes on. */
  guard<Result>(context: Context, body: () => Result): Result | undefined {
    try {
      return body();
    } catch (error) {
      if (error instanceof Exhausted || error instanceof RangeError) throw error;
      const detail = error instanceof Error ? (process.env.SUSS_DEBUG ? error.stack : error.message) : error;
      context.noteFailure(String(detail));
      context.gap(`The ${context.pack.name} pack failed here: ${error instanceof Error ? error.message : error}`);
      return undefined;
    }
  }

  matches(): Reading["matches"] {
    return this.rows.map(({ row, context, uses }) => ({
      pack: context.pack.name,
      row: `${row.type} ${row.on}`,
      count: uses,
    }));
  }
}

function wordsOf({ on }: Row): string[] {
  return on.split(/[.,{}()*]+/);
}
