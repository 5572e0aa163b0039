import { isDeepStrictEqual } from "node:util";
import type { Predicate } from "@suss/behavioral-ir";
import { LIMITS } from "../limits.js";
import { and, type Bdd, FALSE, fresh, implies, isLargerThan, meets, not, or, standIn, TRUE } from "../logic/bdd.js";
import { compound, condition, manyConditions, opaque, predicateOf, sizeOf } from "../logic/conditions.js";
import { Guard, onAny, type Path, selector } from "../logic/path.js";
import { negate } from "../logic/simplify.js";

import type { Run } from "../run.js";
import { narrow } from "./choice.js";
import { NO, YES } from "./make.js";
import type { Choice, Test, Val } from "./types.js";

class LazyTest implements Test {
  readonly kind = "test";
  private said: Predicate | undefined;

  constructor(
    readonly bdd: Bdd,
    private readonly say: () => Predicate,
    readonly parts = 1,
  ) {}

  predicate(): Predicate {
    this.said ??= this.parts > LIMITS.wordedParts ? manyConditions() : this.say();
    return this.said;
  }
}

export const ALWAYS: Test = new LazyTest(TRUE, () => opaque("true"));
export const NEVER: Test = new LazyTest(FALSE, () => opaque("false"));

export function test(bdd: Bdd, predicate: () => Predicate, parts = 1): Test {
  if (bdd === TRUE || bdd === FALSE) return known(bdd === TRUE);
  return new LazyTest(bdd, predicate, Math.min(parts, LIMITS.wordedParts + 1));
}

export function known(holds: boolean): Test {
  return holds ? ALWAYS : NEVER;
}

export function undecided(text: string): Test {
  return test(fresh(), () => opaque(text));
}

export function negation(a: Test): Test {
  return test(not(a.bdd), () => negate(a.predicate()), a.parts);
}

export function both(a: Test, b: Test): Test {
  const bdd = and(a.bdd, b.bdd);
  if (bdd === a.bdd || bdd === b.bdd) return bdd === a.bdd ? a : b;
  return test(bdd, () => compound("and", [a.predicate(), b.predicate()]), a.parts + b.parts);
}

export function either(a: Test, b: Test): Test {
  const bdd = or(a.bdd, b.bdd);
  if (bdd === a.bdd || bdd === b.bdd) return bdd === a.bdd ? a : b;
  return test(bdd, () => compound("or", [a.predicate(), b.predicate()]), a.parts + b.parts);
}

/** Whether the run is on a path, asked from the current one. */
export function isOn(run: Run, path: Path): Test {
  const from = run.path;
  const bdd = selector(from, path);
  return test(bdd, () => testOf(onAny(from, [path], bdd)).predicate());
}

export function testOf(guard: Guard): Test {
  return test(guard.bdd, () => {
    const parts = guard.conditions().map((each) => (each.positive ? predicateOf(each) : negate(each.predicate)));
    return parts.length > 0 ? compound("and", parts) : opaque("the step is registered");
  });
}

export function guardOf(of: Test, text?: () => string): Guard {
  return new Guard(of.bdd, () => [condition(of.predicate(), text?.())], true);
}

/** Asks a question of whichever option holds. */
export function askChoice(run: Run, value: Choice, ask: (value: Val) => Test): Test {
  const narrowed = narrow(run, value);
  if (narrowed.kind !== "choice") return ask(narrowed);
  return narrowed.options.reduceRight<Test | undefined>((rest, { path, value: option }) => {
    const own = ask(option);
    return !rest || own.bdd === rest.bdd ? own : smallBeside(isOn(run, path), own, rest);
  }, undefined) as Test;
}

/** Where a guard settles one side, as `a` does in `a || b`, it stays beside the stand-in, so that what it says is kept. */
function smallBeside(guard: Test, own: Test, rest: Test): Test {
  const whole = ifElse(guard, own, rest);
  const reduced = small(whole);
  if (reduced === whole || isLargerThan(guard.bdd, LIMITS.keptGuardSize)) return reduced;
  for (const side of [guard.bdd, not(guard.bdd)]) {
    if (implies(side, whole.bdd)) return test(or(side, reduced.bdd), () => whole.predicate(), whole.parts);
    if (!meets(side, whole.bdd)) return test(and(not(side), reduced.bdd), () => whole.predicate(), whole.parts);
  }
  return reduced;
}

function ifElse(guard: Test, own: Test, rest: Test): Test {
  // In `a || b` the guard is the option's own test, and saying it twice would double the condition at each `||`.
  const [holds, fails] = [guard.bdd, not(guard.bdd)];
  if (own === ALWAYS || own.bdd === holds) return either(guard, rest);
  if (rest === ALWAYS || rest.bdd === fails) return either(negation(guard), own);
  if (own === NEVER || own.bdd === fails) return both(negation(guard), rest);
  if (rest === NEVER || rest.bdd === holds) return both(guard, own);
  const whole = either(both(guard, own), both(negation(guard), rest));
  // A test of a computed value is worded by its source, and so reads the same on both sides.
  return test(whole.bdd, () => (readAlike(own.predicate(), rest.predicate()) ? own : whole).predicate(), whole.parts);
}

/** Large predicates share their parts, and comparing those could take longer than all else. */
function readAlike(a: Predicate, b: Predicate): boolean {
  return a === b || (a.type === b.type && sizeOf(a, 2) <= 2 && isDeepStrictEqual(a, b));
}

/** A new variable stands in for a test that has grown large. */
export function small(of: Test): Test {
  return isLargerThan(of.bdd, LIMITS.testSize) ? test(standIn(of.bdd), () => of.predicate(), of.parts) : of;
}

function within(context: Bdd, of: Test): Test {
  if (!meets(context, of.bdd)) return NEVER;
  return implies(context, of.bdd) ? ALWAYS : of;
}

/** A test as a value: a literal when the current path decides it. */
export function asValue(run: Run, of: Test): Val {
  const decided = within(run.path.bdd, of);
  if (decided === ALWAYS) return YES;
  return decided === NEVER ? NO : of;
}
