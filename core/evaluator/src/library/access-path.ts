import type { PackRow } from "./library.js";

const LONGEST = 160;

/** Where a library value came from, such as `express.Router().get`. */
export class AccessPath {
  /** The rows that fit it, once they have been looked up. */
  rows: readonly PackRow[] | undefined;
  isNoBuiltIn = false;
  private members: Map<string, AccessPath> | undefined;
  private called: AccessPath | undefined;
  private key: string | undefined;

  /** It starts at a value that a pack made, and may keep facts about. */
  readonly isOfPack: boolean;

  constructor(
    readonly text: string,
    /** What follows its last dot. */
    readonly lastName = text.slice(text.lastIndexOf(".") + 1),
    /** The library that it starts at. */
    readonly root = /^[^.(]*/.exec(text)?.[0] ?? "",
  ) {
    this.isOfPack = root.startsWith("<");
  }

  /** Names the part of an instance that comes from this class. */
  get instanceKey(): string {
    this.key ??= `%${this.text}`;
    return this.key;
  }

  /** The same for a library's class and for an instance of it. */
  get classPath(): string {
    return this.text.replace(/\(\)$/, "");
  }

  member(name: string): AccessPath {
    this.members ??= new Map();
    let path = this.members.get(name);
    if (!path) {
      const isCut = this.text.length > LONGEST;
      path = new AccessPath(
        `${isCut ? "?" : this.text}.${name}`,
        name.slice(name.lastIndexOf(".") + 1),
        isCut ? "?" : this.root,
      );
      this.members.set(name, path);
    }
    return path;
  }

  result(): AccessPath {
    this.called ??= new AccessPath(`${this.text}()`, `${this.lastName}()`, this.root);
    return this.called;
  }
}

/** `<kind>` becomes `<pack:kind>`. */
export function qualify(pattern: string, pack: string): string {
  return pattern.replace(/<([\w-]+)>/g, `<${pack}:$1>`);
}

/** Matches the last names of the paths that a pattern fits. Undefined when they may be any. */
export function compileEnding(pattern: string): RegExp | undefined {
  const ending = pattern.slice(pattern.lastIndexOf(".") + 1);
  const isBalanced = /^[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(ending);
  return isBalanced && !ending.includes("**") ? compilePattern(ending) : undefined;
}

export function compilePattern(pattern: string): RegExp {
  let depth = 0;
  const source = pattern.replace(/\*\*|[*{},]|[.()[\]$^+?|\\]/g, (token) => {
    if (token === "**") return ".*";
    if (token === "*") return "[^.()]*";
    if (token === ",") return depth > 0 ? "|" : ",";
    if (token !== "{" && token !== "}") return `\\${token}`;
    depth += token === "{" ? 1 : -1;
    return token === "{" ? "(?:" : ")";
  });
  return new RegExp(`^(?:${source})$`);
}
