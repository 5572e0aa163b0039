import type { PackContext, Place, Value } from "@suss/extractor";

export interface Mock {
  readonly file?: string;
  readonly name?: string;
}

/** A `describe` block, a test, or the file that holds them. */
export interface Block {
  readonly parent?: Block;
  /** Undefined for the file, and for a title that could not be read. */
  readonly title?: string;
  readonly isSkipped?: boolean;
  readonly isOnly?: boolean;
  readonly hooks: Value[];
  readonly mocks: Mock[];
}

export interface Test extends Block {
  readonly body: Value | undefined;
  readonly place: Place;
}

/** What has been declared in the file being read. */
export interface Collection {
  current: Block;
  readonly tests: Test[];
}

export const collections = new WeakMap<PackContext, Collection>();

/** The block and those around it, outermost first. */
export function lineage(block: Block | undefined): Block[] {
  return block ? [...lineage(block.parent), block] : [];
}
