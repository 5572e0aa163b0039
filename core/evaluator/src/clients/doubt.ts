// A function may seem never to get to its request, because a test before it was decided by a value that the page or
// another script changes. A silent miss costs more than a request in dead code, so such a function is run again with
// its own tests left open, and with a way past each helper that seemed sure to throw or to leave early.
import type { IfNode, Node } from "@suss/syntax";
import { quote, sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { UnitState } from "../units/state.js";
import { ALWAYS, NEVER, undecided } from "../values/tests.js";
import type { Fn, Test } from "../values/types.js";

const LEFT_TO_SUBCLASSES = /not ?implemented/i;

export interface Doubt {
  readonly about: Fn["node"];
  /** False on the first run, which only notes whether there is anything to doubt. */
  readonly isActive: boolean;
  hasDecidedTest: boolean;
}

/** Runs a function, and once more if one of its tests was decided and `isMissing` then says that a request is. */
export function withSecondLook(unit: UnitState, fn: Fn, call: () => void, isMissing: () => boolean): void {
  const first = { about: fn.node, isActive: false, hasDecidedTest: false };
  unit.doubt = first;
  call();
  if (!first.hasDecidedTest || !isMissing()) return;
  unit.doubt = { ...first, isActive: true };
  call();
}

export function doubted({ unit, frame }: Run, node: IfNode, test: Test): Test {
  const doubt = unit?.doubt;
  if (!doubt || (test !== ALWAYS && test !== NEVER) || node.test.type === "literal") return test;
  const stopsWrapper = test === ALWAYS && frame.sideDepth === 0 && !unit.pending?.length && leaves(node.whenTrue);
  if (frame.fn?.node !== doubt.about && !stopsWrapper) return test;
  doubt.hasDecidedTest = true;
  return doubt.isActive ? undecided(quote(frame.module, node.test)) : test;
}

/** Whether to go on after a call that did not return, and that came before any request. */
export function doubtsFailure({ unit }: Run, fn: Fn): boolean {
  const doubt = unit?.doubt;
  if (!doubt || unit.pending?.length) return false;
  if (LEFT_TO_SUBCLASSES.test(sourceOf(fn))) return true;
  doubt.hasDecidedTest = true;
  return doubt.isActive;
}

function leaves(node: Node | undefined): boolean {
  return node?.type === "block" ? leaves(node.body.at(-1)) : node?.type === "return" || node?.type === "throw";
}
