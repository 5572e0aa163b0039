/** Which classes and modules hold a constant of each name. Asking it saves spelling out a full name for each of them. */
export class Nesting {
  private readonly scopes = new Map<string, Set<string>>();

  constructor(fullNames: Iterable<string> = []) {
    for (const fullName of fullNames) this.add(fullName);
  }

  add(fullName: string): void {
    const cut = fullName.lastIndexOf("::");
    if (cut < 0) return;
    const name = fullName.slice(cut + 2);
    this.scopes.set(name, (this.scopes.get(name) ?? new Set<string>()).add(fullName.slice(0, cut)));
  }

  /** With no scope, whether any holds it. */
  has(name: string, scope?: string): boolean {
    const scopes = this.scopes.get(name);
    return scopes !== undefined && (scope === undefined || scopes.has(scope));
  }
}
