const LONGEST = 160;

/** Where a library value came from, such as `express.Router().get`. */
export class AccessPath {
  private readonly members = new Map<string, AccessPath>();
  private called: AccessPath | undefined;

  constructor(readonly text: string) {}

  member(name: string): AccessPath {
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
