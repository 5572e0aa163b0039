// Hands lines from one thread to another. They are in shared memory, and a line that was sent before arrives as the
// same object, so the receiver can tell at no cost which summaries are new.

export interface SentLines {
  readonly memories: readonly ArrayBufferLike[];
  /** For each line: its serial number, its memory, its offset there and its length. */
  readonly places: Float64Array;
}

const serials = new WeakMap<Buffer, number>();
let count = 0;

export function sendLines(lines: readonly Buffer[]): SentLines {
  const memories = new Map<ArrayBufferLike, number>();
  const places = new Float64Array(lines.length * 4);
  for (const [index, line] of lines.entries()) {
    if (!serials.has(line)) serials.set(line, count++);
    if (!memories.has(line.buffer)) memories.set(line.buffer, memories.size);
    places.set([serials.get(line) ?? 0, memories.get(line.buffer) ?? 0, line.byteOffset, line.length], index * 4);
  }
  return { memories: [...memories.keys()], places };
}

/** Takes what one thread sends for one read. */
export class LineReceiver {
  #known = new Map<number, Buffer>();

  receive({ memories, places }: SentLines): Buffer[] {
    const earlier = this.#known;
    this.#known = new Map();
    return Array.from({ length: places.length / 4 }, (_, index) => {
      const [serial = 0, memory = 0, offset, length] = places.subarray(index * 4, index * 4 + 4);
      const line = earlier.get(serial) ?? Buffer.from(memories[memory] as ArrayBufferLike, offset, length);
      this.#known.set(serial, line);
      return line;
    });
  }
}
