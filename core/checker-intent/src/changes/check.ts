import { createHash } from "node:crypto";
import type { ChangeList } from "@suss/intent-ir";
import { indexCode, plainLabel } from "../code/index.js";
import { claimedBy } from "./claims.js";
import { describeEntry, entryOf } from "./entries.js";
import { type Line, linesOf, type Runs } from "./lines.js";
import { isQuoted } from "./quotes.js";
import { type Evidence, type Judgement, judge, labelOf } from "./verdicts.js";

export interface EntryVerdict extends Judgement {
  said: string;
  /** The entry's quote, or else the list's. */
  asked: string | null;
  /** Whether a message holds the quote. Null when no messages were given. */
  requested: boolean | null;
}

/** What changed at one boundary with no entry of `changes` to ask for it. */
export interface Unasked {
  /** Stays the same for as long as the lines do. */
  identity: string;
  boundary: string;
  does: "serves" | "calls";
  units: string[];
  lines: string[];
}

export interface ChangeListResult {
  entries: EntryVerdict[];
  notAsked: Unasked[];
  explained: { said: string; why: string; boundaries: Unasked[] }[];
  /** Outcomes that start in middleware and the like. They never count against the list. */
  fromWrappers: { from: { file: string; name: string }; line: string; at: string[] }[];
}

/** Says which entries of a change list were carried out, and what else changed between two runs. */
export function checkChangeList(list: ChangeList, runs: Runs, prompts?: readonly string[]): ChangeListResult {
  const lines = linesOf(runs);
  const evidence: Evidence = { runs, lines, before: indexCode(runs.before), after: indexCode(runs.after) };
  const open = new Set(lines.filter(({ wrapper, shifted }) => !wrapper && !shifted));
  const take = (change: Parameters<typeof entryOf>[0]): { said: string; taken: Line[] } => {
    const entry = entryOf(change);
    const taken = claimedBy(entry, [...open], evidence);
    for (const line of taken) open.delete(line);
    return { said: describeEntry(entry, labelOf(entry, runs)), taken };
  };

  const entries = list.changes.map((change): EntryVerdict => {
    const said = [take(change).said, change.note].filter(Boolean).join(" ");
    const asked = change.asked ?? list.asked ?? null;
    const requested = prompts ? asked !== null && isQuoted(asked, prompts) : null;
    return { said, ...judge(entryOf(change), evidence), asked, requested };
  });
  const explained = list.explained.map((change) => {
    const { said, taken } = take(change);
    return { said, why: change.why, boundaries: byBoundary(taken) };
  });
  return { entries, notAsked: byBoundary([...open]), explained, fromWrappers: byWrapper(lines) };
}

function byBoundary(lines: readonly Line[]): Unasked[] {
  return groups(lines, ({ block }) => plainLabel(block.boundary)).map((group) => {
    const { boundary, does } = group[0].block;
    const texts = group.map(({ text }) => text);
    const digest = createHash("sha1").update(JSON.stringify(texts.toSorted())).digest("hex").slice(0, 12);
    const units = [...new Set(group.map(({ block }) => block.unit))];
    return { identity: `${boundary} ${digest}`, boundary, does, units, lines: texts };
  });
}

function byWrapper(lines: readonly Line[]): ChangeListResult["fromWrappers"] {
  const wrapped = lines.flatMap(({ wrapper, text, block }) =>
    wrapper ? [{ from: wrapper, line: text, at: block.boundary }] : [],
  );
  return groups(wrapped, ({ from, line }) => JSON.stringify([from, line])).map((group) => ({
    ...group[0],
    at: [...new Set(group.map(({ at }) => at))],
  }));
}

function groups<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const found = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = found.get(keyOf(item));
    if (group) group.push(item);
    else found.set(keyOf(item), [item]);
  }
  return [...found.values()];
}
