import { LIMITS } from "../limits.js";
import { and, isLargerThan, meets, not, TRUE } from "../logic/bdd.js";
import { ROOT, selector } from "../logic/path.js";
import type { Run } from "../run.js";
import { ABSENT, unknown } from "./make.js";
import type { Choice, Option, Val } from "./types.js";

/** The value of the first option whose path holds. Nested choices stay nested, and are narrowed when they are used. */
export function choice(run: Run, options: readonly Option[], meeting?: Choice["meeting"]): Val {
  if (!run.unit && options.some(({ value }) => isNew(value))) {
    const made = options.filter(({ value }) => !isKeptGlobally(value));
    if (made.length < options.length) return choice(run, made);
  }
  let count = options.length;
  while (count > 1 && isSame((options[count - 2] as Option).value, (options[count - 1] as Option).value)) count--;
  const kept = count === options.length ? options : options.slice(0, count);
  if (count <= 1) return kept[0]?.value ?? run.nothing;
  let size = 0;
  for (const { value } of kept) size += value.kind === "choice" ? value.size : 1;
  return size > LIMITS.alternatives * 4
    ? unknown(run)
    : { kind: "choice", options: kept, meeting, size, seenOn: 0, seenBy: undefined, seenAs: undefined };
}

/** The value of paths that have just met in the current one. */
export function metChoice(run: Run, ways: readonly Option[]): Val {
  return choice(run, ways, { ways, path: run.path });
}

/** Drops the options that the current path rules out. */
export function narrow(run: Run, value: Val): Val {
  if (value.kind !== "choice") return value;
  if (value.seenOn === run.path.id && value.seenBy === run.origin) return value.seenAs as Val;
  const narrowed = possibleOf(run, value);
  value.seenOn = run.path.id;
  value.seenBy = run.origin;
  value.seenAs = narrowed;
  if (narrowed.kind === "choice" && !narrowed.seenOn) {
    narrowed.seenOn = run.path.id;
    narrowed.seenBy = run.origin;
    narrowed.seenAs = narrowed;
  }
  return narrowed;
}

function possibleOf(run: Run, value: Choice): Val {
  const { options } = value;
  const kept: Option[] = [];
  const last = options[options.length - 1];
  let unclaimed = TRUE;
  for (const option of options) {
    const own = option === last ? TRUE : selector(run.path, option.path);
    if (!meets(run.path.bdd, and(unclaimed, own))) continue;
    kept.push(option);
    if (own === TRUE) break;
    if (!isLargerThan(unclaimed, LIMITS.testSize)) unclaimed = and(unclaimed, not(own));
  }
  if (kept.length === options.length) return value;
  return kept.length === 1 ? narrow(run, (kept[0] as Option).value) : choice(run, kept, value.meeting);
}

/** Applies a function with no effects to each alternative. Those for which it gives undefined are dropped. */
export function mapChoice(run: Run, value: Val, map: (alternative: Val) => Val | undefined): Val | undefined {
  if (value.kind !== "choice") return map(value);
  const options: Option[] = [];
  let isSameChoice = !value.meeting;
  for (const option of value.options) {
    const mapped = mapChoice(run, option.value, map);
    isSameChoice &&= mapped === option.value;
    if (mapped) options.push({ path: option.path, value: mapped });
  }
  if (isSameChoice) return value;
  return options.length > 0 ? choice(run, options) : undefined;
}

/** Every value that it may be, on any path. */
export function alternatives(value: Val): Val[] {
  if (value.kind !== "choice") return [value];
  const found: Val[] = [];
  collect(value, found);
  return found;
}

function collect({ options }: Choice, found: Val[]): void {
  for (const { value } of options) {
    if (value.kind === "choice") collect(value, found);
    else found.push(value);
  }
}

/** The options that a value adds behind newer ones. */
export function optionsOf(value: Val): readonly Option[] {
  return value.kind === "choice" ? value.options : [{ path: ROOT, value }];
}

function isNew(value: Val): boolean {
  return value.kind === "unknown"
    ? value.access?.isOfPack === true || value.madeBy?.constructs === true
    : value.kind === "object" && value.cls !== undefined;
}

/** In `globalThis.db ?? new Client()`, the global one is only what an earlier load of the same code made. */
function isKeptGlobally(value: Val): boolean {
  return value.kind === "unknown" && value.parent?.kind === "unknown" && value.parent.access?.text === "global";
}

function isSame(a: Val, b: Val): boolean {
  return (
    a === b || (a.kind === "literal" && b.kind === "literal" && a.value === b.value && a !== ABSENT && b !== ABSENT)
  );
}
