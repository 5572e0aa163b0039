import { commandOf, formatDuration, type Read, type ReadEvent, type ReadResult } from "@suss/workspace";
import { counted, indent, isTerminal, printable } from "./text.js";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** Tells stderr how the reads are going: a line as each starts and ends, or on a terminal one line that stays live. */
export class Progress {
  readonly #isLive = isTerminal(process.stderr);
  readonly #running = new Map<Read, number>();
  #total = 0;
  #ended = 0;
  #timer: NodeJS.Timeout | undefined;

  show(event: ReadEvent): void {
    if (event.type === "planned") {
      const { reads, limits } = event;
      [this.#total, this.#ended] = [reads.length, 0];
      const limit = limits.readTimeout > 0 ? `, each stopped after ${formatDuration(limits.readTimeout * 60_000)}` : "";
      if (reads.length > 1)
        this.#write([`${reads.length} reads, ${Math.min(limits.jobs, reads.length)} at a time${limit}:`]);
    } else if (event.type === "started") {
      this.#running.set(event.read, performance.now());
      if (this.#isLive) this.#timer ??= setInterval(() => this.#drawFrame(), FRAME_MS).unref();
      else this.#write([`  started  ${commandOf(event.read)}`]);
    } else {
      this.#running.delete(event.result.read);
      this.#ended += 1;
      this.#write(indent(this.#endLines(event.result)));
      if (this.#running.size === 0) this.stop();
    }
  }

  stop(): void {
    if (this.#timer) process.stderr.write("\r\x1b[K");
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #endLines({ read, failure, count, isCached, milliseconds }: ReadResult): string[] {
    const head = `[${this.#ended}/${this.#total}] ${commandOf(read)}:`;
    const time = formatDuration(milliseconds);
    if (failure !== undefined) return [`${head} failed after ${time}`, ...indent(failure.split("\n"), "    ")];
    return [`${head} ${counted(count, "summary")} in ${time}${isCached ? ", from the cache" : ""}`];
  }

  #write(lines: readonly string[]): void {
    process.stderr.write(`${this.#timer ? "\r\x1b[K" : ""}${lines.map(printable).join("\n")}\n`);
  }

  #drawFrame(): void {
    const now = performance.now();
    const reads = Array.from(this.#running, ([read, began]) => {
      const name = read.kind === "contract" ? read.file : (read.dir ?? read.language);
      return `${name} ${Math.floor((now - began) / 1000)}s`;
    });
    const line = `  ${SPINNER[Math.floor(now / FRAME_MS) % SPINNER.length]} reading ${printable(reads.join(", "))}`;
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  }
}
