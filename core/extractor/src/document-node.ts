import type { Range } from "@suss/behavioral-ir";
import type { ContractDocument } from "./contract-reader.js";

/**
 * A place in a document. People write anything in these files, so asking for a missing key or the wrong type gives
 * an empty answer rather than an error.
 */
export class DocumentNode {
  private constructor(
    readonly file: string,
    readonly value: unknown,
    readonly path: readonly (string | number)[],
    private readonly document: ContractDocument,
  ) {}

  static of(document: ContractDocument, file: string): DocumentNode {
    return new DocumentNode(file, document.data, [], document);
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get isMap(): boolean {
    return typeof this.value === "object" && this.exists && !this.isList;
  }

  /** A string, number or boolean, as text. */
  get text(): string | undefined {
    return this.exists && typeof this.value !== "object" ? String(this.value) : undefined;
  }

  /** Its own lines, or those of the nearest parent that exists. */
  get lines(): Range {
    return this.document.linesOf(this.path);
  }

  get(...keys: (string | number)[]): DocumentNode {
    const value = keys.reduce<unknown>(
      (parent, key) =>
        typeof parent === "object" && parent && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined,
      this.value,
    );
    return new DocumentNode(this.file, value, [...this.path, ...keys], this.document);
  }

  entries(): [string, DocumentNode][] {
    return this.isMap ? Object.keys(Object(this.value)).map((key) => [key, this.get(key)]) : [];
  }

  /** The members of a list. Any other value counts as a list of one. */
  items(): DocumentNode[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.get(index));
    return this.exists ? [this] : [];
  }

  /** The members that are text. */
  texts(): string[] {
    return this.items().flatMap(({ text }) => text ?? []);
  }

  /** The same place holding another value, for a reader that expands variables or defaults. */
  with(value: unknown): DocumentNode {
    return new DocumentNode(this.file, value, this.path, this.document);
  }
}
