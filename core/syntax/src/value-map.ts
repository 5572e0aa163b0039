import type { Value } from "./evaluation.js";

interface Tagged {
  tags?: Tag;
}

interface Tag {
  readonly map: object;
  readonly data: unknown;
  readonly next: Tag | undefined;
}

/**
 * Like a `WeakMap` whose keys are values, but the data is kept on the value itself. Use it for values that are made
 * while a request is followed: data in a `WeakMap` that leads back to its key outlives the request, and slows the read.
 */
export class ValueMap<Data> {
  get(value: Value): Data | undefined {
    let tag = (value as Tagged).tags;
    while (tag && tag.map !== this) tag = tag.next;
    return tag?.data as Data | undefined;
  }

  has(value: Value): boolean {
    return this.get(value) !== undefined;
  }

  set(value: Value, data: Data): this {
    const tagged = value as Tagged;
    if (this.get(value) !== data) tagged.tags = { map: this, data, next: tagged.tags };
    return this;
  }
}
