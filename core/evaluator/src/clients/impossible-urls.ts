// The parts of a URL are spelled one by one, but one test often picks several, as in `${isNew ? "a" : "b"}${isNew ? …}`.
import { LIMITS } from "../limits.js";
import { and, type Bdd, FALSE, isLargerThan, mayMeet, not, or, TRUE } from "../logic/bdd.js";
import { selector } from "../logic/path.js";
import { HOLE, spellingsOf } from "../routes/paths.js";
import type { Run } from "../run.js";
import type { Choice, Val } from "../values/types.js";

interface Spelling {
  readonly text: string;
  readonly when: Bdd;
}

/** Undefined when there are too many. */
type Spell = (part: Val | string) => Spelling[] | undefined;

const MOST_SPELLINGS = 48;

/** Tells a text that only parts which never go together would spell. It has `HOLE` for what is unread. */
export function impossibleUrls(run: Run, url: Val): (text: string) => boolean {
  // A text that is added to under many conditions holds each earlier state many times over.
  const known = new Map<Val, Spelling[] | undefined>();
  const spell: Spell = (part) => {
    if (typeof part === "string") return [{ text: part, when: TRUE }];
    if (!known.has(part)) known.set(part, part.kind === "choice" ? ofOptions(run, part, spell) : ofParts(part, spell));
    return known.get(part);
  };
  const all = spell(url) ?? [];
  return (asked) => {
    const alike = all.filter(({ text }) => withoutQuery(text) === withoutQuery(asked));
    return alike.length > 0 && !alike.some(({ when }) => mayMeet(run.path.bdd, when));
  };
}

function withoutQuery(text: string): string | undefined {
  return text.split("?")[0];
}

function ofParts(value: Val, spell: Spell): Spelling[] | undefined {
  if (value.kind !== "text") return spellingsOf(value, () => HOLE).map((text) => ({ text, when: TRUE }));
  let starts: Spelling[] = [{ text: "", when: TRUE }];
  for (const part of value.parts) {
    if (starts.every(({ text }) => text.includes("?"))) break;
    const ends = spell(part);
    if (!ends || starts.length * ends.length > MOST_SPELLINGS) return undefined;
    starts = merged(
      starts.flatMap(({ text, when }) => ends.map((end) => ({ text: text + end.text, when: both(when, end.when) }))),
    );
  }
  return starts;
}

function ofOptions(run: Run, { options }: Choice, spell: Spell): Spelling[] | undefined {
  const all: Spelling[] = [];
  let unclaimed = TRUE;
  for (const option of options) {
    const inner = spell(option.value);
    if (!inner || all.length + inner.length > MOST_SPELLINGS) return undefined;
    const own = option === options.at(-1) ? TRUE : selector(run.path, option.path);
    const holds = both(unclaimed, own);
    all.push(...inner.map(({ text, when }) => ({ text, when: both(holds, when) })));
    unclaimed = both(unclaimed, not(own));
  }
  return merged(all);
}

function merged(all: readonly Spelling[]): Spelling[] {
  const whens = new Map<string, Bdd>();
  for (const { text, when } of all) whens.set(text, or(whens.get(text) ?? FALSE, when));
  return [...whens].map(([text, when]) => ({ text, when: isLargerThan(when, LIMITS.testSize * 4) ? TRUE : when }));
}

/** A condition that has grown large takes no more, and so allows more. */
function both(a: Bdd, b: Bdd): Bdd {
  return b !== FALSE && isLargerThan(a, LIMITS.testSize) ? a : and(a, b);
}
