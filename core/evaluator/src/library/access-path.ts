import type { PackRow } from "./library.js";

const LONGEST = 160;

/** Where a library value came from, such as `express.Router().get`. */
export class AccessPath {
  /** The rows that fit it, once they have been looked up. */
  rows: readonly PackRow[] | undefined;
  private members: Map<string, AccessPath> | undefined;
  private called: AccessPath | undefined;
  private key: string | undefined;

  constructor(readonly text: string) {}

  /** Names the part of an instance that comes from this class. */
  get instanceKey(): string {
    this.key ??= `%${this.text}`;
    return this.key;
  }

  /** It starts at a value that a pack made, and may keep facts about. */
  get isOfPack(): boolean {
    return this.text.startsWith("<");
  }

  member(name: string): AccessPath {
    this.members ??= new Map();
    let path = this.members.get(name);
    if (!path) {
      path = new AccessPath(`${this.text.length > LONGEST ? "?" : this.text}.${name}`);
      this.members.set(name, path);
    }
    return path;
  }

  result(): AccessPath {
    this.called ??= new AccessPath(`${this.text}()`);
    return this.called;
  }
}

/** `<kind>` becomes `<pack:kind>`. */
export function qualify(pattern: string, pack: string): string {
  return pattern.replace(/<([\w-]+)>/g, `<${pack}:$1>`);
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
