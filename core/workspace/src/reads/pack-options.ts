import { faultsIn, UserError } from "@suss/documents";
import type { PatternPack } from "@suss/extractor";
import type { ReadNotes } from "./job.js";

interface Configured {
  packs: PatternPack[];
  /** By the pack's name. */
  options: Record<string, unknown>;
  dropped: ReadNotes["packsNeedingConfig"];
  warnings: ReadNotes["problems"];
}

/** A pack that needs options and has none is dropped. Options that are wrong stop the read. */
export function configurePacks(packs: readonly PatternPack[], given: readonly unknown[]): Configured {
  const configured: Configured = { packs: [], options: {}, dropped: [], warnings: [] };
  for (const [index, pack] of packs.entries()) {
    const keys = Object.keys(given[index] ?? {});
    // Such a pack still gets them, since it may read options without declaring them.
    if (!pack.options && keys.length > 0) {
      const message = `declares no options, so these may have no effect: ${keys.join(", ")}`;
      configured.warnings.push({ file: `the pack "${pack.name}"`, message, isHarmless: true });
    }
    const faults = pack.options ? faultsIn(given[index] ?? {}, pack.options) : [];
    if (faults.length === 0) {
      configured.packs.push(pack);
      configured.options[pack.name] = given[index];
    } else if (given[index] === undefined) configured.dropped.push(`${pack.name} (${faults.join(" ")})`);
    else throw new UserError(`The options of the pack "${pack.name}" are wrong: ${faults.join(" ")}`);
  }
  return configured;
}
