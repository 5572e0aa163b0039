import type { Constant, Tuple } from "./rules.js";

interface Index {
  readonly columns: readonly number[];
  readonly rows: Map<string, Tuple[]>;
}

/** A set of tuples in insertion order, indexed on demand by the columns that a join knows. */
export class Relation {
  readonly tuples: Tuple[] = [];
  readonly #keys = new Set<string>();
  readonly #indexes = new Map<string, Index>();

  has(tuple: Tuple): boolean {
    return this.#keys.has(JSON.stringify(tuple));
  }

  /** Returns whether the tuple is new. */
  add(tuple: Tuple): boolean {
    const key = JSON.stringify(tuple);
    if (this.#keys.has(key)) return false;
    this.#keys.add(key);
    this.tuples.push(tuple);
    for (const index of this.#indexes.values()) insert(index, tuple);
    return true;
  }

  matching(columns: readonly number[], values: readonly Constant[]): readonly Tuple[] {
    if (columns.length === 0) return this.tuples;
    return this.#indexOn(columns).rows.get(JSON.stringify(values)) ?? [];
  }

  #indexOn(columns: readonly number[]): Index {
    const name = columns.join();
    const known = this.#indexes.get(name);
    if (known) return known;
    const index: Index = { columns, rows: new Map() };
    for (const tuple of this.tuples) insert(index, tuple);
    this.#indexes.set(name, index);
    return index;
  }
}

export class Database {
  readonly #relations = new Map<string, Relation>();

  get isEmpty(): boolean {
    return [...this.#relations.values()].every(({ tuples }) => tuples.length === 0);
  }

  relation(name: string): Relation {
    const relation = this.#relations.get(name) ?? new Relation();
    this.#relations.set(name, relation);
    return relation;
  }
}

function insert({ columns, rows }: Index, tuple: Tuple): void {
  const key = JSON.stringify(columns.map((column) => tuple[column]));
  const row = rows.get(key);
  if (row) row.push(tuple);
  else rows.set(key, [tuple]);
}
