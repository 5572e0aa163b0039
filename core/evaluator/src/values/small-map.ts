/** Up to this many entries, a search is cheaper than making a map. */
const FEW = 8;

interface Entry<Key, Value> {
  readonly key: Key;
  value: Value | undefined;
  readonly next: Entry<Key, Value> | undefined;
}

/** Scopes and values are made by the million, and most hold one or two entries. */
export class SmallMap<Key, Value> {
  private first: Entry<Key, Value> | undefined;
  private count = 0;
  private large: Map<Key, Value> | undefined;
  /** A map gets slow when one key comes and goes many times, so a deleted key only loses its value. */
  private hasGaps = false;

  get(key: Key): Value | undefined {
    return this.large ? this.large.get(key) : this.entryOf(key)?.value;
  }

  set(key: Key, value: Value): void {
    const entry = this.large ? undefined : this.entryOf(key);
    if (!entry && !this.large && ++this.count > FEW) this.large = this.all();
    if (this.large) this.large.set(key, value);
    else if (entry) entry.value = value;
    else this.first = { key, value, next: this.first };
  }

  delete(key: Key): void {
    const entry = this.entryOf(key);
    if (entry) entry.value = undefined;
    (this.large as Map<Key, Value | undefined> | undefined)?.set(key, undefined);
    this.hasGaps = true;
  }

  /** In the order in which they were made. */
  all(): Map<Key, Value> {
    if (this.large)
      return this.hasGaps ? new Map([...this.large].filter(([, value]) => value !== undefined)) : this.large;
    const entries: [Key, Value][] = [];
    for (let each = this.first; each; each = each.next)
      if (each.value !== undefined) entries.push([each.key, each.value]);
    return new Map(entries.reverse());
  }

  copy(): SmallMap<Key, Value> {
    const copy = new SmallMap<Key, Value>();
    const copied = (entry: Entry<Key, Value> | undefined): Entry<Key, Value> | undefined =>
      entry && { key: entry.key, value: entry.value, next: copied(entry.next) };
    copy.first = copied(this.first);
    copy.count = this.count;
    copy.large = this.large && new Map(this.large);
    copy.hasGaps = this.hasGaps;
    return copy;
  }

  private entryOf(key: Key): Entry<Key, Value> | undefined {
    let entry = this.first;
    while (entry && entry.key !== key) entry = entry.next;
    return entry;
  }
}
