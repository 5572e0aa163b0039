import { assembleSummaries, type RawCodeStructure } from "@suss/extractor";
import { joinSummaryLines } from "../summaries/file.js";
import { rebase } from "./rebase.js";

/** Writes a read's summary file. A structure that was recalled from the last read keeps its line. */
export class Assembler {
  readonly #rebased = new WeakMap<RawCodeStructure, RawCodeStructure>();
  #lines = new WeakMap<RawCodeStructure, { id: string | undefined; line: string }>();
  #ids = "";

  text(
    structures: readonly RawCodeStructure[],
    base: string,
    isFile: (file: string) => boolean,
    workspace?: string,
  ): string {
    const fresh = structures.filter((raw) => !this.#rebased.has(raw));
    for (const [index, moved] of rebase(fresh, base, isFile).entries()) this.#rebased.set(fresh[index] ?? moved, moved);
    const summaries = assembleSummaries(
      structures.map((raw) => this.#rebased.get(raw) ?? raw),
      workspace,
    );

    // A line holds the ids of the units that it calls, and any of those may change when a unit comes or goes.
    const ids = summaries.map(({ identity }) => identity.id).join("\n");
    if (ids !== this.#ids) this.#lines = new WeakMap();
    this.#ids = ids;
    return joinSummaryLines(
      structures.map((raw, index) => {
        const [known, id] = [this.#lines.get(raw), summaries[index]?.identity.id];
        const line = known && known.id === id ? known.line : JSON.stringify(summaries[index]);
        this.#lines.set(raw, { id, line });
        return line;
      }),
    );
  }
}
