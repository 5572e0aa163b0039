// Hundreds of routes begin with the same middleware or filters. After each such step the whole state of the unit is
// kept, and a later route that takes the same steps goes on from there. The checkpoints form a tree.

import type { Swap } from "../journal.js";
import { resetWork } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Interacting } from "../memo/stored.js";
import { once } from "../once.js";
import { Origin } from "../project/origin.js";
import type { Exit, Run } from "../run.js";
import { copyProgress, type Progress } from "../units/progress.js";
import type { UnitState } from "../units/state.js";
import { type Question, Questions } from "./questions.js";

export type Key = readonly unknown[];

export interface StepKeys {
  /** With none, this step and all later ones are the route's alone. */
  readonly own: Key | undefined;
  readonly isHandler?: boolean;
  /** What tells the later steps from those of another route. */
  later?(): Key | undefined;
}

interface Checkpoint {
  readonly key: Key;
  /** Of the later steps, when this one ran them inside itself. */
  readonly innerKey: Key | undefined;
  /** What the step asked about its route. It holds for any route that gives the same answers. */
  readonly asked: readonly (readonly [name: string, Question])[];
  readonly swaps: readonly Swap[];
  readonly origin: Origin;
  readonly path: Path;
  readonly exits: readonly Exit[];
  readonly interacting: readonly Interacting[];
  readonly progress: Progress;
  readonly result: unknown;
  readonly next: Checkpoint[];
}

/**
 * Each holds a unit's whole state, and many fit no second route. Few handlers serve several routes, and those routes are
 * mostly neighbours, as PATCH and PUT are.
 */
const KEPT = { steps: 1000, handlers: 16 };

export class Checkpoints {
  readonly roots: Checkpoint[] = [];
  /** Each with its siblings, the last used at the end. */
  private readonly kept = { steps: new Map<Checkpoint, Checkpoint[]>(), handlers: new Map<Checkpoint, Checkpoint[]>() };

  keep(checkpoint: Checkpoint, siblings: Checkpoint[], kind: keyof typeof KEPT): void {
    const kept = this.kept[kind];
    if (!kept.delete(checkpoint)) siblings.push(checkpoint);
    kept.set(checkpoint, siblings);
    for (const [oldest, among] of kept) {
      if (kept.size <= KEPT[kind]) break;
      kept.delete(oldest);
      among.splice(among.indexOf(oldest), 1);
    }
  }
}

/** One route's way through the tree. */
export class Trail {
  private next: Checkpoint[] | undefined;
  private rootKey: Key;
  private hasRunInside = false;
  private journalled: number;
  /** What the route itself read, which its steps must not depend on. */
  private readonly own: Origin;

  constructor(
    private readonly run: Run,
    private readonly unit: UnitState,
    private readonly checkpoints: Checkpoints,
    rootKey: Key,
  ) {
    this.next = checkpoints.roots;
    this.rootKey = rootKey;
    this.own = run.origin;
    this.journalled = run.journal.length;
    this.goOnFrom(undefined);
  }

  /** Runs a step, or takes its checkpoint. */
  take<Result>({ own, isHandler, later }: StepKeys, step: () => Result): Result | undefined {
    const { run, next } = this;
    if (!next || !own) {
      this.leave();
      return step();
    }
    const key = [...this.rootKey, ...own];
    const laterKey = once(() => later?.());
    const known = this.find(next, key, laterKey);
    if (known) this.restore(known);
    const checkpoint = known ?? this.record(key, laterKey, step);
    if (!checkpoint) return undefined;
    this.checkpoints.keep(checkpoint, next, isHandler || checkpoint.innerKey ? "handlers" : "steps");
    this.next = checkpoint.next;
    this.rootKey = [];
    this.journalled = run.journal.length;
    this.goOnFrom(checkpoint.origin);
    return checkpoint.result as Result;
  }

  /** The running step runs the later ones, so it holds only for routes that have those too. */
  noteInside(): void {
    this.hasRunInside = true;
  }

  leave(): void {
    this.next = this.unit.questions = undefined;
    this.run.origin.use(this.own);
  }

  private find(checkpoints: readonly Checkpoint[], key: Key, laterKey: () => Key | undefined): Checkpoint | undefined {
    const { run, unit } = this;
    const { origin } = run;
    run.origin = this.own;
    // The checkpoints of one step mostly ask the same, and some answers take a call to work out.
    const answers = new Map<string, unknown>();
    const fits = ([name, { ask, answer }]: Checkpoint["asked"][number]): boolean => {
      if (!answers.has(name)) answers.set(name, ask(unit));
      return answers.get(name) === answer;
    };
    const found = checkpoints.find(
      (each) =>
        isSame(each.key, key) && (!each.innerKey || isSame(each.innerKey, laterKey())) && each.asked.every(fits),
    );
    run.origin = origin;
    return found;
  }

  /** Undefined when the step ran later ones that are the route's alone. */
  private record(key: Key, laterKey: () => Key | undefined, step: () => unknown): Checkpoint | undefined {
    const { run, unit } = this;
    const logged = run.setUp.interacting.length;
    const questions = new Questions(unit);
    unit.questions = questions;
    this.hasRunInside = false;
    const result = step();
    unit.questions = undefined;
    const innerKey = this.hasRunInside ? laterKey() : undefined;
    if (this.hasRunInside && !innerKey) this.leave();
    if (!this.next) return undefined;
    return {
      key,
      innerKey,
      asked: questions.all(),
      swaps: run.journal.since(this.journalled),
      origin: run.origin,
      path: run.path,
      exits: [...run.exits],
      interacting: run.setUp.interacting.slice(logged),
      progress: copyProgress(unit),
      result,
      next: [],
    };
  }

  private restore({ swaps, path, exits, interacting, progress }: Checkpoint): void {
    const { run, unit } = this;
    const cls = unit.controller?.cls;
    run.journal.undoTo(this.journalled);
    run.journal.redo(swaps);
    run.path = path;
    run.exits = [...exits];
    for (const call of interacting) run.setUp.interacting.push(call);
    Object.assign(unit, copyProgress(progress));
    if (unit.controller && cls) unit.controller.cls = cls;
  }

  /** Each step has an origin and a budget of its own, whether the one before it was run or restored. */
  private goOnFrom(earlier: Origin | undefined): void {
    const { run, unit } = this;
    run.origin = unit.origin = new Origin(true);
    if (earlier) run.origin.use(earlier);
    run.steps = 0;
    resetWork();
  }
}

function isSame(a: Key, b: Key | undefined): boolean {
  return a.length === b?.length && a.every((each, index) => each === b[index]);
}
