// A function that loads a page's data is run again by each handler that calls it. Of the requests from one place to one
// target only the first is listed, so only that one is put into words.
import type { RawCodeStructure } from "@suss/extractor";
import { siteKey, siteOf } from "../project/places.js";
import type { Project } from "../project/project.js";
import type { Fn } from "../values/types.js";
import type { Sent } from "./requests.js";

export class Worded {
  readonly #known = new Map<string, RawCodeStructure[]>();

  constructor(private readonly project: Project) {}

  of(sent: Sent, isOpen: boolean, word: () => RawCodeStructure[]): RawCodeStructure[] {
    const key = JSON.stringify([
      siteKey(sent.site),
      siteKey(siteOf(sent.owner.fn as Fn)),
      isOpen,
      sent.request.semantics,
      sent.request.metadata,
      sent.posted.operations,
      sent.targets.map(({ method, origin, path, helper }) => [method, origin, path, helper]),
    ]);
    const structures = this.#known.get(key) ?? word().map((structure) => this.project.compact(structure));
    this.#known.set(key, structures);
    return structures;
  }
}
