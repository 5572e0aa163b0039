import { Origin } from "../project/origin.js";
import type { Run } from "../run.js";
import { blankUnknown } from "../values/make.js";
import { derivedFrom, refOf } from "../values/refs.js";
import type { Class, Member, Unknown, Val } from "../values/types.js";

let instanceOrders = new WeakMap<Class, Val[]>();
let classOrders = new WeakMap<Class, Val[]>();
const inherited = new WeakSet<Val>();

/** A class and what it inherits from, in look-up order. A shared base comes after all that extend it. */
export function ancestorsOf(cls: Class): readonly Val[] {
  let order = instanceOrders.get(cls);
  if (!order) {
    instanceOrders.set(cls, [cls]);
    const { before, behind } = cls.mixins;
    order = keepLast([
      ...before.toReversed().flatMap(lineOf),
      cls,
      ...[...behind.toReversed(), ...cls.bases].flatMap(lineOf),
    ]);
    instanceOrders.set(cls, order);
  }
  return order;
}

/** Where a member of the class itself is looked for: each class of its line, then what that class was extended with. */
export function classAncestorsOf(cls: Class): readonly Val[] {
  let order = classOrders.get(cls);
  if (!order) {
    classOrders.set(cls, [cls]);
    for (const base of cls.bases) inherited.add(base);
    const above = cls.bases.flatMap((base) => (base.kind === "class" ? classAncestorsOf(base) : [base]));
    order = keepLast([cls, ...cls.mixins.class.toReversed().flatMap(lineOf), ...above]);
    classOrders.set(cls, order);
  }
  return order;
}

export function mixIn(run: Run, cls: Class, mixin: Val, where: keyof Class["mixins"]): void {
  if (cls === mixin || cls.mixins[where].includes(mixin)) return;
  // A class that no line holds yet, as while its body runs, changes no other.
  const forgetOrders = (): void => {
    if (inherited.has(cls)) [instanceOrders, classOrders] = [new WeakMap(), new WeakMap()];
    instanceOrders.delete(cls);
    classOrders.delete(cls);
  };
  if (!run.unit) cls.origin.use(run.origin);
  else if (!cls.origin.isUnit) {
    run.journal.save(cls.mixins, [where]);
    run.journal.whenSwapped(forgetOrders);
  }
  cls.mixins[where] = [...cls.mixins[where], mixin];
  forgetOrders();
}

export function findMember(run: Run, ancestors: readonly Val[], name: string): Member | undefined {
  const { unit } = run;
  const cls = unit?.questions && unit.controller?.cls;
  if (cls && ancestors.includes(cls)) noteLookUp(run, name);
  return memberAmong(run, ancestors, name);
}

/** A shared step holds for any controller that has the same members, of those that it looked up. */
export function noteLookUp(run: Run, name: string, after?: Class): void {
  run.unit?.questions?.note(after ? `${name} after ${after.name}` : `.${name}`, ({ controller }) => {
    const order = controller?.cls ? ancestorsOf(controller.cls) : [];
    return memberAmong(run, after ? order.slice(order.indexOf(after) + 1) : order, name);
  });
}

interface Line {
  readonly classes: readonly Class[];
  /** One origin for them all. */
  readonly origin: Origin;
  /** What each name led to, and how many changes to members of that name there had been by then. */
  readonly found: Map<string, { readonly changes: number; readonly member: Member | undefined }>;
}

const lines = new WeakMap<readonly Val[], Line>();

export function setMember(run: Run, cls: Class, name: string, member: Member): void {
  const noteChange = (): void => void run.memberChanges.set(name, (run.memberChanges.get(name) ?? 0) + 1);
  if (run.unit && !cls.origin.isUnit) {
    run.journal.saveEntry(cls.members, name);
    run.journal.whenSwapped(noteChange);
  }
  cls.members.set(name, member);
  noteChange();
}

function memberAmong(run: Run, ancestors: readonly Val[], name: string): Member | undefined {
  const member = ancestors.length > 2 ? memberOfLine(run, lineFor(ancestors), name) : memberOfFew(run, ancestors, name);
  if (member) run.origin.use(member.origin);
  return member;
}

function memberOfFew(run: Run, ancestors: readonly Val[], name: string): Member | undefined {
  for (const each of ancestors) {
    if (each.kind !== "class") continue;
    run.origin.use(each.origin);
    const member = each.members.get(name);
    if (member) return member;
  }
  return undefined;
}

function memberOfLine(run: Run, { classes, origin, found }: Line, name: string): Member | undefined {
  run.origin.use(origin);
  const changes = run.memberChanges.get(name);
  if (changes === undefined) return undefined;
  const known = found.get(name);
  if (known?.changes === changes) return known.member;
  const member = classes.find(({ members }) => members.has(name))?.members.get(name);
  found.set(name, { changes, member });
  return member;
}

function lineFor(ancestors: readonly Val[]): Line {
  let line = lines.get(ancestors);
  if (!line) {
    line = { classes: ancestors.filter((each) => each.kind === "class"), origin: new Origin(false), found: new Map() };
    for (const each of line.classes) line.origin.use(each.origin);
    lines.set(ancestors, line);
  }
  return line;
}

/** The part of an instance that comes from a base class that was not read. */
export function libraryInstance(run: Run, holder: Val, base: Unknown): Unknown {
  return derivedFrom(run, holder, base.access?.instanceKey ?? "%", (origin) => {
    const made = blankUnknown(origin, () => refOf(holder));
    made.access = base.access?.result();
    made.missing = base.missing;
    made.present = true;
    return made;
  });
}

function lineOf(value: Val): readonly Val[] {
  inherited.add(value);
  return value.kind === "class" ? ancestorsOf(value) : [value];
}

function keepLast(values: readonly Val[]): Val[] {
  return [...new Set(values.toReversed())].reverse();
}
