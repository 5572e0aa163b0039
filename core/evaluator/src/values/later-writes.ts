// A request does not see the program as set-up left it: earlier requests may have changed it. Whatever the source
// writes to anywhere is therefore unknown inside a unit.
import { clientAmong, runSetter, settersAmong } from "../clients/given-clients.js";
import { declaredIn } from "../interpret/declared-types.js";
import { moduleFrame } from "../interpret/modules.js";
import { LIMITS } from "../limits.js";
import { assignedClasses } from "../project/writes.js";
import type { Run } from "../run.js";
import { mayBeStatus } from "../trials/sketch.js";
import { isEmptyCollection, isOlder, markOpen, read, saveCell } from "./cells.js";
import { alternatives, mapChoice } from "./choice.js";
import { isFlagOrNothing, isReplaced } from "./later-fields.js";
import { isNothing, named, numberOf, unknown } from "./make.js";
import type { Cell, Fn, List, Mod, Obj, Unknown, Val } from "./types.js";

const DATA_DEPTH = 3;
const STORE_FIELDS = 12;

export function readNamed(run: Run, cell: Cell, name: string, holder?: Val): Val {
  const isField = holder !== undefined;
  const value = read(run, cell);
  if (!isOlder(run, cell) || value.kind === "unknown") return value;
  if (value.kind === "function") return !isField && isPlaceholder(run, cell, value, name) ? named(run, name) : value;
  const openIfAddedTo = (held: Val): void => {
    const isCollection = held.kind === "list" || (held.kind === "object" && !held.cls);
    if (isCollection && isAddedTo(run, cell, held, name, isField) && isOlder(run, held)) markOpen(run, held);
  };
  if (value.kind === "choice") alternatives(value).forEach(openIfAddedTo);
  else openIfAddedTo(value);
  if (!cell.isParameter && (!isField || holder.kind === "class"))
    for (const part of emptyPartsOf(value)) if (isOlder(run, part)) markOpen(run, part);
  if (!isChangedLater(run, cell, value, name, isField) && !isReplaced(run, holder, cell, value, name)) return value;
  const current = unknown(run, () => ({ type: "state", name }));
  current.initial = mapChoice(run, value, (each) => (each.kind === "list" ? undefined : each));
  if (isNothing(value) && run.unit?.current) current.type = classAssigned(run, cell.module, name);
  saveCell(run, cell);
  cell.value = current;
  cell.origin = run.origin;
  const client = run.unit?.pending && isNothing(value) ? storedClient(run, cell, name, holder) : undefined;
  cell.value = client ?? current;
  return cell.value;
}

/**
 * The empty collections in a record such as `db = { users: [], sessions: new Map() }`. They are there to be filled, which
 * a helper may do under any name.
 */
export function emptyPartsOf(value: Val): (List | Obj)[] {
  if (value.kind !== "object" || value.cls || value.fields.size > STORE_FIELDS) return [];
  const parts: (List | Obj)[] = [];
  for (const { value: part } of value.fields.values()) {
    if (part.kind === "function") return [];
    if (isEmptyCollection(part)) parts.push(part);
  }
  return parts;
}

/**
 * A closure that runs later finds a flag or an empty variable around it as any other closure may have left it. Outside a
 * search for requests that is only said of text that is being gathered, since a flag may decide a status.
 */
export function forgetFlags(run: Run, { scope: innermost, frame }: Fn): void {
  // Where bodies are traced, a read that no run makes costs more than one that is missed.
  if (run.unit?.tracing) return;
  const { writes } = run.project.scans;
  const isSearch = run.unit?.pending !== undefined;
  for (let scope = innermost; scope.parent; scope = scope.parent) {
    for (const [name, cell] of scope.all()) {
      const { value } = cell;
      const isFlag = value.kind === "literal" && (value.value === "" || (isSearch && typeof value.value !== "string"));
      if (!isFlag || !cell.origin.isUnit || writes.countIn(frame.module.file, name, false) === 0) continue;
      saveCell(run, cell);
      cell.value = Object.assign(named(run, name), { initial: value });
    }
  }
}

/** A closure that runs later may find more fields in a record around it, if the file changes that record anywhere. */
export function openChangedRecords(run: Run, { scope: innermost, frame: { module } }: Fn): void {
  const { writes } = run.project.scans;
  for (let scope = innermost; scope.parent; scope = scope.parent) {
    for (const [name, { value }] of scope.all()) {
      if (value.kind !== "object" || value.cls || value.open || !value.origin.isUnit) continue;
      const isAssigned = [name, `${name}.*`].some((target) => writes.countIn(module.file, target, false) > 0);
      if (isAssigned || writes.countChangesIn(module.file, name) > 0) markOpen(run, value);
    }
  }
}

/** The class in an assignment such as `users = new UserService()`, for a place that set-up left empty. */
export function classAssigned(run: Run, module: Mod | undefined, name: string): Unknown["type"] {
  if (!module?.lowered) return undefined;
  run.origin.files.add(module.file);
  const found = assignedClasses(module.lowered).get(name);
  return found ? declaredIn(run, { type: "name", name: found, start: 0, end: 0 }, moduleFrame(run, module)) : undefined;
}

/** What a function of the same file stores in a variable or a field that set-up left empty, if that is a client. */
function storedClient(run: Run, cell: Cell, name: string, holder: Val | undefined): Val | undefined {
  const functions = cell.module?.made.filter((each) => each.kind === "function") ?? [];
  const setter = settersAmong(run, functions).find(({ fn, names }) => names.includes(name) && !fn.owner === !holder);
  if (!setter) return undefined;
  runSetter(run, setter.fn, holder);
  return clientAmong(run, cell.value);
}

/** A function that only throws or gives a constant, in a variable that its file assigns again. */
function isPlaceholder(run: Run, cell: Cell, { node }: Fn, name: string): boolean {
  const isShort = node.name === name && node.end - node.start < LIMITS.shortFunction;
  if (!isShort || countOwn(run, cell, name, false) <= (cell.assignedAt?.size ?? 0)) return false;
  const body = node.body();
  const [last, ...earlier] = body.type === "block" ? body.body.toReversed() : [body];
  if (earlier.some(({ type }) => type !== "call")) return false;
  return !last || last.type === "throw" || (last.type === "return" && (last.value?.type ?? "literal") === "literal");
}

/** Other objects have fields of the same name, and what is assigned to those says nothing of this one. */
function isStatusConstant(value: Val, name: string): boolean {
  return (numberOf(value) ?? 0) >= 400 && /^(status|status_?code|http_?(status|code)\w*)$/i.test(name);
}

function isAddedTo(run: Run, cell: Cell, value: List | Obj, name: string, isField: boolean): boolean {
  const isEmpty: boolean = isEmptyCollection(value);
  // An empty option, as in `(handler, roles = []) => …`, has no other name to be filled by.
  const isOption = cell.isParameter && value.origin === cell.origin;
  if (isEmpty && (isField ? isAssignedLater(run, cell, name, true) : !isOption && cell.module)) return true;
  const { writes } = run.project.scans;
  // The file may belong to a package beside the project, whose files are not searched.
  if (
    writes.changesContents(name, run.origin) ||
    (isEmpty && cell.module && writes.countChangesIn(cell.module.file, name))
  )
    return true;
  return value.kind === "object" && !value.open && countOwn(run, cell, `${name}.*`, true) > 0 && isData(value);
}

function isChangedLater(run: Run, cell: Cell, value: Val, name: string, isField: boolean): boolean {
  if (value.kind === "object") return isStateRecord(run, cell, value, name, isField);
  const isSimple =
    value.kind === "literal" || value.kind === "choice" || value.kind === "text" || value.kind === "list";
  return isSimple && !isStatusConstant(value, name) && isAssignedLater(run, cell, name, isField);
}

/**
 * A record of state, such as a job's progress, that its own file replaces or updates. A search for requests keeps it,
 * since it may hold a default base URL.
 */
function isStateRecord(run: Run, cell: Cell, value: Obj, name: string, isField: boolean): boolean {
  const file = cell.module?.file ?? cell.origin.home;
  if (run.unit?.pending || file === undefined || value.cls) return false;
  const changes = countOwn(run, cell, name, isField) + run.project.scans.writes.countChangesIn(file, name);
  return changes > (isField ? (cell.assignedAt?.size ?? 0) : 0) && value.fields.size > 0 && isData(value);
}

/** It leads to no code and no status. */
function isData(value: Val, depth = DATA_DEPTH): boolean {
  if (value.kind === "list") return depth > 0 && value.items.every((item) => isData(item.value, depth - 1));
  if (value.kind !== "object") return value.kind === "text" || (value.kind === "literal" && !mayBeStatus(value));
  return depth > 0 && !value.cls && [...value.fields.values()].every((field) => isData(field.value, depth - 1));
}

function isState(value: Val): boolean {
  return value.kind === "literal" ? typeof value.value === "boolean" : value.kind === "object" && isData(value);
}

function countOwn({ project }: Run, { module }: Cell, name: string, isField: boolean): number {
  return module ? project.scans.writes.countIn(module.file, name, isField) : 0;
}

function isAssignedLater(run: Run, cell: Cell, name: string, isField: boolean): boolean {
  const { writes } = run.project.scans;
  const own = countOwn(run, cell, name, isField);
  // Where every variable is a member of its module, another file may fill one that starts empty, or set a flag.
  const isOpenSlot =
    isFlagOrNothing(cell.value) && cell.module?.lowered?.exports === "all" && cell.module.scope.get(name) === cell;
  // An enum elsewhere is built by assigning to a field of the same name.
  const isShared = isField && !/^[A-Z][A-Z\d_]+$/.test(name);
  const elsewhere = isShared || isOpenSlot ? writes.countFields(name, run.origin) : 0;
  // Set-up may have run the function that sets a flag, as it does one that shuts the server down.
  const isFlag = !isField && alternatives(cell.value).every(isState);
  return own + elsewhere > (isFlag ? 0 : (cell.assignedAt?.size ?? 0));
}
