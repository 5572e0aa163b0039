import { pathsMeet, type Segment, spellings } from "./route-path.js";

interface Branch {
  fixed: Map<string, Branch>;
  hole?: Branch;
  /** Entries whose path ends here. */
  ending: number[];
  /** Entries whose path goes on with any number of segments. */
  open: number[];
}

const branch = (): Branch => ({ fixed: new Map(), ending: [], open: [] });

/** Finds the entries whose paths meet a given one, without trying each of them. */
export class PathIndex<Entry> {
  readonly #root = branch();
  readonly #entries: { path: string; entry: Entry }[] = [];

  add(path: string, entry: Entry): void {
    const position = this.#entries.push({ path, entry }) - 1;
    for (const segments of spellings(path)) insert(this.#root, segments, position);
  }

  /** In the order in which they were added. */
  meeting(path: string): Entry[] {
    const positions = new Set<number>();
    for (const segments of spellings(path)) collect(this.#root, segments, 0, positions);
    return [...positions]
      .sort((a, b) => a - b)
      .flatMap((position) => this.#entries[position] ?? [])
      .filter((candidate) => pathsMeet(candidate.path, path))
      .map(({ entry }) => entry);
  }
}

function insert(root: Branch, segments: Segment[], position: number): void {
  let at = root;
  for (const segment of segments) {
    if (segment.repeats) {
      at.open.push(position);
      return;
    }
    const text = fixedText(segment);
    const next = (text === undefined ? at.hole : at.fixed.get(text)) ?? branch();
    if (text === undefined) at.hole = next;
    else at.fixed.set(text, next);
    at = next;
  }
  at.ending.push(position);
}

function collect(at: Branch, segments: Segment[], depth: number, found: Set<number>): void {
  const segment = segments[depth];
  for (const position of at.open) found.add(position);
  if (!segment || segment.repeats) for (const position of at.ending) found.add(position);
  if (!segment) return;
  const text = fixedText(segment);
  const fixed = text === undefined ? at.fixed.values() : [at.fixed.get(text)];
  for (const next of [...fixed, at.hole]) {
    if (next) collect(next, segments, segment.repeats ? depth : depth + 1, found);
  }
}

function fixedText({ parts }: Segment): string | undefined {
  return parts.length === 1 ? parts[0] : undefined;
}
