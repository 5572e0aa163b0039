// A function may notice that a body is a failure's with no branch or effect of its own to show it: by an assignment that
// only runs without a field, or by using the field in a way that throws into its `catch`.

import { groupBy } from "../group-by.js";
import { and, type Bdd, implies, meets, not } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { presenceOf } from "../values/compare.js";
import type { Unknown } from "../values/types.js";
import { withStatus } from "./handling.js";
import type { Sent } from "./requests.js";
import type { Watched } from "./response.js";

/** Stands for the items of a body that is taken to be a list. */
const ITEMS = "[]";
const OF_LIST = /^(slice|filter|find|findIndex|sort|reverse|reduce|some|every|join|concat|includes)$/;
const COMPLAINT = /^errors?$/;

/** Notes that a member is read off a part of a body, which throws when that part is missing. */
export function noteReadOff({ unit, path }: Run, holder: Unknown, name: string): void {
  if (!holder.watch || !unit?.pending) return;
  for (const { watched, reactions } of unit.pending) {
    const field = holder === watched.body ? OF_LIST.test(name) && ITEMS : holder.parent === watched.body && holder.key;
    if (field && !holder.tested && !holder.fallback) reactions.needs.push({ field, at: path.bdd });
  }
}

/** The top-level fields whose absence the function notices. `catches` says whether a throw ends in its own `catch`. */
export function noticedFields(sent: Sent, catches: boolean): string[] {
  const fields = topLevelReads(sent.watched);
  const truths = truthsOf(fields);
  const failed = withStatus(sent, 599);
  const assignsWithout = (truth: Bdd): boolean =>
    [...sent.reactions.doings].some((at) => meets(at, and(failed, not(truth))) && !meets(at, truth));
  const asked = [...truths].filter(([name]) => !COMPLAINT.test(name));
  const empty = asked.reduce((all, [, truth]) => and(all, not(truth)), failed);
  const loops = fields.flatMap(({ member, path }) => (member.key === undefined ? { field: ITEMS, at: path.bdd } : []));
  const thrown = catches ? [...sent.reactions.needs, ...loops].filter(({ at }) => meets(at, empty)) : [];
  const assigned = asked.filter(([, truth]) => assignsWithout(truth));
  return [...new Set([...assigned.map(([name]) => name), ...thrown.map(({ field }) => field)])].sort();
}

/** For each top-level field that is only read where another is true or there, the last such field to be read. */
export function fieldsReadOnlyWith(watched: Watched): Record<string, string> {
  const fields = topLevelReads(watched);
  const presences = fields.flatMap(({ member: { key } }) => {
    const isThere = key && presenceOf(watched.body, key);
    return isThere ? [[key, isThere] as const] : [];
  });
  const order = (name: string): number => fields.findIndex(({ member }) => member.key === name);
  const truths = [...truthsOf(fields), ...presences].sort(([a], [b]) => order(b) - order(a));
  const gated = groupBy(fields, ({ member }) => member.key ?? "").flatMap((reads) => {
    const name = reads[0]?.member.key;
    const gate = truths.find(([other, truth]) => other !== name && reads.every(({ path }) => implies(path.bdd, truth)));
    return name && gate ? [[name, gate[0]]] : [];
  });
  return Object.fromEntries(gated);
}

function topLevelReads({ body, reads }: Watched): Watched["reads"] {
  return reads.filter(({ member }) => member.parent === body);
}

function truthsOf(fields: Watched["reads"]): Map<string, Bdd> {
  return new Map(fields.flatMap(({ member: { key, known } }) => (key && known?.truth ? [[key, known.truth]] : [])));
}
