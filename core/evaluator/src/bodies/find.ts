import { hash } from "node:crypto";
import type { Memory } from "../memo/memo.js";
import type { Run } from "../run.js";
import { type Carrier, merged } from "./carriers.js";
import { traceFile } from "./trace-file.js";
import type { Use } from "./uses.js";

/** The named carriers of one file. */
interface Offer {
  readonly carriers: readonly Carrier[];
  readonly digest: string;
}

/**
 * Follows bodies from their carriers to the code that reads them, and gives the uses of each call's body.
 * `order` has each file after those that it imports.
 */
export function traceBodies(
  run: Run,
  memory: Memory,
  all: readonly Carrier[],
  order: readonly string[],
): Map<string, Use[]> {
  const { project } = run;
  const own = new Map<string, Carrier[]>();
  for (const carrier of merged(all)) append(own, carrier.site.slice(0, carrier.site.lastIndexOf(":")), [carrier]);
  const offered = new Map<string, Offer[]>();
  const uses = new Map<string, Use[]>();
  for (const file of order) {
    const imported = [...new Set(offered.get(file))];
    const carriers = own.get(file) ?? [];
    if (imported.length + carriers.length === 0) continue;
    const offers = [...imported, offerOf(carriers)];
    const traced = memory.recall(`bodies ${file} ${offers.map(({ digest }) => digest)}`, () =>
      traceFile(
        run,
        file,
        offers.flatMap((offer) => offer.carriers),
      ),
    );
    for (const use of traced.uses) append(uses, use[0], [use]);
    const named = merged([...carriers, ...traced.carriers]).filter(({ names }) => names.length > 0);
    const handedOn = [...(traced.isBarrel ? imported : []), ...(named.length > 0 ? [offerOf(named)] : [])];
    if (handedOn.length > 0)
      for (const importer of project.scans.importersOf(file)) append(offered, importer, handedOn);
  }
  return uses;
}

function offerOf(carriers: readonly Carrier[]): Offer {
  return { carriers, digest: hash("sha1", JSON.stringify(carriers), "base64").slice(0, 12) };
}

function append<Item>(lists: Map<string, Item[]>, key: string, items: readonly Item[]): void {
  lists.set(key, [...(lists.get(key) ?? []), ...items]);
}
