// Nothing is undone when a branch ends. A write under a condition adds an option in front of the old value, and a
// read keeps the options that its own path allows.
import { implies } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { choice, mapChoice, narrow, optionsOf } from "./choice.js";
import { ABSENT, cell as newCell } from "./make.js";
import type { Born, Cell, List, Obj, Val } from "./types.js";

export function read(run: Run, cell: Cell): Val {
  if (cell.lazy) {
    const compute = cell.lazy;
    cell.lazy = undefined;
    cell.value = compute();
  }
  run.origin.use(cell.origin);
  if (cell.value.kind !== "choice") return cell.value;
  // Set-up code that stops on a bad setting would otherwise leave every later field in doubt.
  const value = cell.origin.isUnit
    ? cell.value
    : mapChoice(run, cell.value, (each) => (each === ABSENT ? undefined : each));
  return narrow(run, value ?? ABSENT);
}

export function write(run: Run, cell: Cell, value: Val): void {
  if (run.isDead) return;
  if (outlives(run, cell)) saveCell(run, cell);
  const isCertain = cell.path === run.path || implies(cell.path.bdd, run.path.bdd);
  cell.value = isCertain ? value : choice(run, [{ path: run.path, value }, ...optionsOf(olderValue(run, cell))]);
  cell.lazy = undefined;
  cell.getter = false;
  cell.origin = run.origin;
}

export function saveCell(run: Run, cell: Cell): void {
  let other = stateOf(cell);
  run.journal.whenSwapped(() => {
    const current = stateOf(cell);
    ({ value: cell.value, origin: cell.origin, lazy: cell.lazy, getter: cell.getter } = other);
    other = current;
  });
}

function stateOf({ value, origin, lazy, getter }: Cell): Pick<Cell, "value" | "origin" | "lazy" | "getter"> {
  return { value, origin, lazy, getter };
}

function olderValue(run: Run, cell: Cell): Val {
  if (cell.lazy) read(run, cell);
  run.origin.use(cell.origin);
  return cell.value;
}

/** The cell of a field, made on first use. It starts out absent on every path that the holder exists on. */
export function fieldCell(run: Run, holder: Born & { fields?: Map<string, Cell> }, name: string): Cell {
  holder.fields ??= new Map();
  const { fields } = holder;
  let cell = fields.get(name);
  if (!cell) {
    cell = newCell(run, ABSENT);
    cell.path = holder.path;
    if (outlives(run, holder)) run.journal.saveEntry(fields, name);
    fields.set(name, cell);
  }
  return cell;
}

export function push(run: Run, target: List, value: Val): void {
  if (run.isDead) return;
  if (outlives(run, target)) {
    run.journal.save(target, ["items"]);
    target.items = target.items.slice();
  } else target.origin.use(run.origin);
  const isCertain = !run.unit || implies(target.path.bdd, run.path.bdd);
  target.items.push(isCertain ? { value } : { value, path: run.path });
  if (run.repeats === 0 || target.path === run.path || target.open) return;
  markOpen(run, target);
  target.isSampled = target.origin.isUnit;
}

export function isEmptyCollection(value: Val): value is List | Obj {
  return value.kind === "list" ? value.items.length === 0 : value.kind === "object" && !value.cls && !value.fields.size;
}

export function markOpen(run: Run, target: List | Obj): void {
  if (target.kind === "list") target.isSampled = false;
  else if (target.spread) target.spread = undefined;
  if (target.open) return;
  if (outlives(run, target)) run.journal.save(target, ["open"]);
  target.open = true;
}

export function forget(run: Run, target: List | Obj): void {
  if (run.isDead) return;
  if (target.kind === "list") {
    if (outlives(run, target)) run.journal.save(target, ["items"]);
    target.items = [];
  } else {
    if (outlives(run, target)) run.journal.save(target, ["fields"]);
    target.fields = new Map();
  }
  markOpen(run, target);
}

/** Call it before a change. It says whether that must be undone when the unit ends. */
export function outlives(run: Run, born: Born): boolean {
  if (!run.unit) run.setUp.noteChange(born);
  return run.unit !== undefined && born.origin !== run.origin;
}

/** Whether a unit is looking at something that set-up made. */
export function isOlder(run: Run, born: Born): boolean {
  return run.unit !== undefined && !born.origin.isUnit;
}
