import type { Cell, Val } from "./types.js";

/** Up to this many variables, a search is cheaper than making a map. */
const FEW = 8;

export class Scope {
  private first: Variable | undefined;
  private count = 0;
  /** The annotations and defaults of the functions written here, each evaluated once. */
  declared: Map<object, () => Val> | undefined;
  private byName: Map<string, Cell> | undefined;

  constructor(
    readonly parent: Scope | undefined,
    /** A function, class body or module, as opposed to a block. */
    readonly whole: boolean,
  ) {}

  get(name: string): Cell | undefined {
    if (this.byName) return this.byName.get(name);
    let variable = this.first;
    while (variable && variable.name !== name) variable = variable.next;
    return variable?.cell;
  }

  set(name: string, cell: Cell): void {
    if (!this.byName && ++this.count > FEW) this.byName = this.all();
    if (this.byName) this.byName.set(name, cell);
    else this.first = { name, cell, next: this.first };
  }

  /** In the order in which they were made. */
  all(): Map<string, Cell> {
    const entries: [string, Cell][] = [];
    for (let each = this.first; each; each = each.next) entries.unshift([each.name, each.cell]);
    return this.byName ?? new Map(entries);
  }
}

interface Variable {
  readonly name: string;
  readonly cell: Cell;
  readonly next: Variable | undefined;
}
