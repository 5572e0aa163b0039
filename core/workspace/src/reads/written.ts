// Nearly all of a summary is its transitions. They become bytes as soon as their unit has been read, and stay bytes in
// the memo and on their way to the summary file, so an edit pays only for the ones that it changed.

import type { Effect, Transition } from "@suss/behavioral-ir";
import { assembleSummary, type RawCodeStructure } from "@suss/extractor";
import type { Rebaser } from "./rebase.js";

/** Where an invocation names the summary that it reaches, or would: from `at`, `length` bytes name the one of `key`. */
export type Link = readonly [at: number, length: number, key: string];

export interface Written {
  /** A whole line, or until its summary has an id, one that lacks the first and the third part. */
  line: Buffer;
  links: readonly Link[];
  /** The fields that follow the transitions, up to the metadata. */
  readonly rest: string;
}

export type Compact = RawCodeStructure & { readonly written: Written };

export function compact(raw: RawCodeStructure, rebaser: Rebaser): Compact {
  if ("written" in raw) return raw as Compact;
  const { transitions, gaps, confidence, inputReads, receiverClass, metadata } = assembleSummary(raw);
  const line = Buffer.from(rebaser.json(`\t${JSON.stringify(transitions)}\t\t${interactionsOf(transitions)}\n`));
  const rest = rebaser.json(JSON.stringify({ gaps, confidence, inputReads, receiverClass })).slice(1, -1);
  const { key, kind, location, identity, inputs } = raw;
  const written = { line, links: linksIn(line, transitions), rest };
  return { key, kind, location, identity, inputs, branches: [], gaps: [], metadata, written };
}

function linksIn(line: Buffer, transitions: readonly Transition[]): Link[] {
  const links: Link[] = [];
  const spellings = new Map<string, Buffer>();
  let end = 0;
  for (const { effects } of transitions) {
    for (const effect of effects) {
      const key = effect.type === "invocation" ? effect.summary : undefined;
      if (key === undefined) continue;
      const spelled = spellings.get(key) ?? Buffer.from(`,"summary":${JSON.stringify(key)}`);
      spellings.set(key, spelled);
      const at = line.indexOf(spelled, end);
      links.push([at, spelled.length, key]);
      end = at + spelled.length;
    }
  }
  return links;
}

function interactionsOf(transitions: readonly Transition[]): string {
  const seen = new Map<object, Set<unknown>>();
  const texts = new Set<string>();
  const add = (effect: Effect): void => {
    if (effect.type !== "interaction") return;
    const { type, binding, callee, interaction, file, location } = effect;
    const lines = seen.get(interaction) ?? new Set();
    if (lines.has(location?.start)) return;
    seen.set(interaction, lines.add(location?.start));
    texts.add(JSON.stringify({ type, binding, callee, interaction, file, location }));
  };
  for (const { effects } of transitions) effects.forEach(add);
  return `[${[...texts]}]`;
}

/** Those of a memo. A structure is at most this deep in a unit's result. */
export function writtenIn(data: unknown, found = new Set<Written>(), depth = 6): Set<Written> {
  if (typeof data !== "object" || data === null || depth === 0) return found;
  if ("written" in data) return found.add((data as Compact).written);
  for (const part of Object.values(data)) writtenIn(part, found, depth - 1);
  return found;
}
