import type { EachNode, WhileNode } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { LIMITS, UNLIMITED } from "../limits.js";
import { implies, meets } from "../logic/bdd.js";
import { chance, DEAD, join } from "../logic/path.js";
import { quote } from "../project/places.js";
import type { Exit, Run } from "../run.js";
import { write } from "../values/cells.js";
import { literal, unknown } from "../values/make.js";
import { allowAbsence } from "../values/marks.js";
import { describe, refOf } from "../values/refs.js";
import { describeItem } from "../values/rows.js";
import { guardOf } from "../values/tests.js";
import { truthOf } from "../values/truth.js";
import type { Cell, Item, Val } from "../values/types.js";
import { assign } from "./assign.js";
import { itemTypeOf } from "./declared-types.js";
import { anonymousError } from "./errors.js";
import { evaluate, inBlockScope } from "./evaluate.js";
import { type Arm, branch, branchOnOption, leave, merge, split, takeExits } from "./flow.js";

const MOST_SAMPLES = 2;

export function each(run: Run, iterable: Val, round: (item: Val, index: Val) => void): void {
  const lastStep = run.steps + stepsAllowed(run);
  split(run, iterable, (one) => {
    const source = run.semantics.iterate?.(one) ?? one;
    const items = source.kind === "list" ? [...source.items] : [];
    const limit = roundsAllowed(run);
    let isExact = true;
    let position = 0;
    for (const { value, path } of items) {
      if (run.isDead) return undefined;
      if (position === limit || (position > 1 && run.steps > lastStep)) break;
      isExact &&= !path;
      const index = isExact ? literal(position) : unknown(run);
      if (path) branchOnOption(run, path, () => void round(value, index));
      else round(value, index);
      position++;
    }
    if (source.kind === "list" && !source.open && position === items.length) return undefined;
    // The rounds that are left out may test these fields of a body.
    for (const { value } of items.slice(position)) allowAbsence(run, value);
    repeat(
      run,
      () => `an item of ${describe(source)}`,
      () => {
        if (source.kind === "list" && source.isSampled && position === items.length && areSamples(items)) {
          for (const { value, path = run.path } of items)
            branchOnOption(run, path, () => void round(value, unknown(run)));
          return;
        }
        const item = unknown(run, () => ({
          type: "derived",
          from: refOf(source),
          derivation: { type: "indexAccess", index: "*" },
        }));
        item.type = itemTypeOf(source);
        if (source.kind === "unknown") describeItem(item, source);
        if (source.kind === "unknown" && run.unit?.hasSent)
          source.watch?.(Object.assign(item, { parent: source, watch: source.watch }));
        round(item, unknown(run));
      },
    );
    return undefined;
  });
}

/** A few records, or promises of them, tell more of a list's other items than an unknown would. */
function areSamples(items: readonly Item[]): boolean {
  const isRecord = (value: Val): boolean => (value.kind === "promise" ? value.value : value).kind === "object";
  return items.length > 0 && items.length <= MOST_SAMPLES && items.every(({ value }) => isRecord(value));
}

function isAside({ unit, frame }: Run): boolean {
  return unit !== undefined && (frame.sideDepth > 0 || unit.linksCalls);
}

/** Runs a body that may repeat any number of times: once, and again if it carries a variable over to the next round. */
function repeat(run: Run, text: () => string, body: () => void): void {
  const round = (): undefined => {
    run.repeats++;
    body();
    run.repeats--;
  };
  branch(run, chance(text), () => {
    const { reassignments: before, steps: start, filled: outer, frame } = run;
    run.filled = run.unit?.current && new Map();
    round();
    const filled = [...(run.filled ?? [])].filter(([cell]) => isVariableOf(frame, cell));
    run.filled = outer;
    const carriesOver =
      run.reassignments > before &&
      run.repeats === 0 &&
      run.frame.sideDepth === 0 &&
      !isAside(run) &&
      run.steps - start < LIMITS.loopSteps;
    if (carriesOver) return branch(run, chance(text), round);
    // One round may find one thing or another, where several find both.
    for (const [cell, value] of filled.slice(1)) branch(run, chance(text), () => void write(run, cell, value));
    return undefined;
  });
}

function isVariableOf({ scope }: Frame, cell: Cell): boolean {
  for (let around = scope; around.parent; around = around.parent)
    if ([...around.all().values()].includes(cell)) return true;
  return false;
}

export function evaluateEach(run: Run, node: EachNode): Val {
  const iterable = evaluate(run, node.iterable);
  return loop(run, node, () => {
    each(run, iterable, (item) =>
      inBlockScope(run, () => {
        assign(run, node.target, item, node.declares);
        runRound(run, node);
      }),
    );
  });
}

export function evaluateWhile(run: Run, node: WhileNode): Val {
  const { module } = run.frame;
  const round = (): undefined => {
    runRound(run, node);
    if (node.update) evaluate(run, node.update);
  };
  return loop(run, node, () => {
    const start = run.path;
    if (node.bodyFirst) round();
    const limit = roundsAllowed(run);
    const lastStep = run.steps + stepsAllowed(run);
    for (let count = 0; !run.isDead; count++) {
      const test = truthOf(run, evaluate(run, node.test));
      if (!meets(run.path.bdd, test.bdd)) return;
      const isCertain = implies(run.path.bdd, test.bdd);
      if (isCertain && run.steps <= lastStep && count < (run.path === start ? limit : 4)) {
        round();
        continue;
      }
      const text = (): string => quote(module, node.test);
      branch(run, guardOf(test, text), () => {
        run.repeats++;
        round();
        run.repeats--;
        if (!isAside(run) && run.steps <= lastStep) repeat(run, () => `another round of ${text()}`, round);
        return undefined;
      });
      if (node.test.type === "literal" && run.path !== start) giveUpRounds(run);
      return;
    }
  });
}

/** The paths that are still in an endless loop end as a call that might fail does. If they only vanished, a join would bring them back. */
function giveUpRounds(run: Run): void {
  if (run.unit) leave(run, { type: "throw", value: anonymousError(run) });
  run.path = DEAD;
}

/** Lets a `break` inside `body` end it. */
export function breakable(run: Run, body: Arm, label?: string, takesPlain = true): Val {
  const start = run.path;
  const before = run.exits.length;
  const value = body() ?? run.nothing;
  const breaks = takeExits(run, before, (exit) => exit.type === "break" && isFor(exit, label, takesPlain));
  return breaks.length === 0 ? value : merge(run, start, [...breaks, { path: run.path, value }]);
}

type Loop = Pick<WhileNode, "body" | "otherwise" | "label" | "labelOnly">;

function loop(run: Run, { label, labelOnly, otherwise }: Loop, rounds: () => void): Val {
  const body = (): undefined => {
    rounds();
    if (otherwise) evaluate(run, otherwise);
  };
  return breakable(run, body, label, !labelOnly);
}

function runRound(run: Run, { body, label, labelOnly }: Loop): void {
  const start = run.path;
  const before = run.exits.length;
  evaluate(run, body);
  const skips = takeExits(run, before, (exit) => exit.type === "continue" && isFor(exit, label, !labelOnly));
  if (skips.length > 0) run.path = join(start, [...skips.map(({ path }) => path), run.path]);
}

function isFor(exit: Exit, label: string | undefined, takesPlain: boolean): boolean {
  return exit.label === undefined ? takesPlain : exit.label === label;
}

function stepsAllowed(run: Run): number {
  if (!run.unit) return UNLIMITED;
  return isAside(run) ? LIMITS.sideLoopSteps : LIMITS.loopSteps;
}

function roundsAllowed(run: Run): number {
  const { unit, frame, steps, sideLimit } = run;
  if (unit ? !isAside(run) : frame.sideDepth === 0) return unit ? LIMITS.rounds : LIMITS.setUpRounds;
  if (steps > sideLimit) return 1;
  return unit ? LIMITS.sideRounds : LIMITS.rounds * 5;
}
