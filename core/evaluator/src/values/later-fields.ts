// The fields that an object of set-up may have been given by the time of a request: by its own methods, or by code that
// names the variable which holds it. All of this is told from the text.
import { ancestorsOf } from "../interpret/ancestry.js";
import type { Run } from "../run.js";
import { isOlder } from "./cells.js";
import { isNothing } from "./make.js";
import type { Cell, Class, Mod, Obj, Val } from "./types.js";

/** Records with more fields than this are tables, and are not searched for methods. */
const MOST_FIELDS = 60;

export function isFlagOrNothing(value: Val): boolean {
  return isNothing(value) || (value.kind === "literal" && typeof value.value === "boolean");
}

/** The file in which one of an object's methods assigns to this field, as a `connect` does to its connection. */
export function fileThatSets(run: Run, holder: Obj, name: string): Mod | undefined {
  if (!isOlder(run, holder) || run.unit?.pending) return undefined;
  return filesOfMethods(holder).find(({ file }) => countOnSelf(run, holder, file, name) > 0);
}

/** Whether some code assigns to the field through the name of its holder, as in `state.isReady = true`. */
export function isSetByName(run: Run, holder: Obj | Class, name: string): boolean {
  if (!holder.name || !isOlder(run, holder) || run.unit?.pending) return false;
  return run.project.scans.writes.countFields(`${holder.name}.${name}`, run.origin) > 0;
}

/** Whether a flag that a class gives its instances may have been set on this one, by an earlier request. */
export function maySetFlag(run: Run, holder: Obj, name: string, initial: Val): boolean {
  if (!isFlagOrNothing(initial) || !isOlder(run, holder)) return false;
  const file = holder.cls?.site?.module.file;
  const { writes } = run.project.scans;
  if (file !== undefined && writes.countIn(file, name, true) + writes.countChangesIn(file, name) > 0) return true;
  return isFilledByKey(run, holder);
}

/** Whether a flag that set-up left in a field is assigned by a method of its holder, or under a key that is not known. */
export function isReplaced(run: Run, holder: Val | undefined, cell: Cell, value: Val, name: string): boolean {
  if (holder?.kind !== "object" || !isFlagOrNothing(value) || run.unit?.pending) return false;
  const others = filesOfMethods(holder).filter((module) => module !== cell.module);
  const elsewhere = others.reduce((sum, { file }) => sum + countOnSelf(run, holder, file, name), 0);
  // Each class of a line may give the field its first value.
  return elsewhere > Math.max(0, (cell.assignedAt?.size ?? 0) - 1) || isFilledByKey(run, holder);
}

function isFilledByKey(run: Run, holder: Obj): boolean {
  const { writes } = run.project.scans;
  if (holder.name && writes.changesContents(holder.name, run.origin)) return true;
  return holder.cls !== undefined && filesOfMethods(holder).some(({ file }) => writes.countChangesIn(file, "self") > 0);
}

/** A record shares its file with much else, so there only an assignment that is spelled on self counts. */
function countOnSelf({ project }: Run, { cls }: Obj, file: string, name: string): number {
  return cls ? project.scans.writes.countIn(file, name, true) : project.scans.writes.countIn(file, `.${name}`, false);
}

function filesOfMethods({ cls, fields }: Obj): Mod[] {
  if (cls)
    return [...new Set(ancestorsOf(cls).flatMap((each) => (each.kind === "class" && each.firstBody?.module) || []))];
  if (fields.size > MOST_FIELDS) return [];
  for (const { value } of fields.values())
    if (value.kind === "function" && value.node.ownSelf) return [value.frame.module];
  return [];
}
