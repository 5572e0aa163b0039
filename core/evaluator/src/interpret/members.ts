import type { ValueRef } from "@suss/behavioral-ir";
import type { CallNode, Span } from "@suss/syntax";
import { declaredClient, methodOfClient } from "../clients/given-clients.js";
import { noteReadOff } from "../clients/noticed-fields.js";
import { bodyBehind, clientBehind } from "../clients/spreads.js";
import { addedToPromises, libraryMember, writeLibraryMember } from "../library/calls.js";
import type { Run } from "../run.js";
import { fieldCell, read, write } from "../values/cells.js";
import { alternatives, mapChoice, narrow } from "../values/choice.js";
import { fileThatSets, isSetByName, maySetFlag } from "../values/later-fields.js";
import { classAssigned, readNamed } from "../values/later-writes.js";
import { ABSENT, blankUnknown, cell, constructing, isNothing, native, unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import { keepDerived, memberRef, refOf } from "../values/refs.js";
import { noteAddedTo } from "../values/rows.js";
import { guardOf } from "../values/tests.js";
import { isNull } from "../values/truth.js";
import type { Class, Member, Mod, Obj, Unknown, Val } from "../values/types.js";
import { ancestorsOf, classAncestorsOf, findMember, libraryInstance, noteLookUp } from "./ancestry.js";
import { findCell } from "./assign.js";
import { bind, callValue } from "./calls.js";
import { initialField, wrappedBy } from "./classes.js";
import { classOf, coreOf, fieldType } from "./declared-types.js";
import { enforceField } from "./enforced-types.js";
import { branch, split } from "./flow.js";
import { moduleMember } from "./modules.js";
import { nameOf as parameterName } from "./parameters.js";
import { memberOfRouted } from "./routed-members.js";

export function getMember(run: Run, holder: Val, name: string): Val {
  if (holder.kind === "choice") return memberOfEach(run, holder, name);
  return find(run, holder, name) ?? missingMember(run, holder, name);
}

function memberOfEach(run: Run, holder: Val, name: string): Val {
  // Reading from null would fail, so that alternative says nothing about the result.
  const read = (each: Val): Val | undefined =>
    find(run, each, name) ?? (isNothing(each) ? undefined : missingMember(run, each, name));
  const narrowed = narrow(run, holder);
  const options = alternatives(narrowed);
  const runsCode = options.some((each) => each.kind !== "literal" && isGetter(run, each, name));
  // Of `body.order ?? body`, each is read on its own path, so that the checker can tell which one a route's body takes.
  const isInOther = (each: Val): boolean =>
    each.kind === "unknown" && each.watch !== undefined && options.includes(each.parent as Val);
  if (runsCode || (run.unit?.pending?.length && options.some(isInOther)))
    return split(run, narrowed, (each) => read(each) ?? unknown(run));
  noteReadOfRetries(run, narrowed, name);
  return narrow(run, mapChoice(run, narrowed, read) ?? unknown(run));
}

/**
 * A wrapper that tries again holds one of several responses, and a test of that one's status soon gets too large to keep.
 * So what it reads of the body may be meant for failures alone.
 */
function noteReadOfRetries(run: Run, holder: Val, name: string): void {
  if (run.frame.inFocus || !run.unit?.pending?.length) return;
  const options = alternatives(holder);
  const bodies = run.unit.pending.flatMap(({ watched: { body } }) => (options.includes(body) ? body : []));
  if (bodies.length > 1) for (const body of bodies) mark(run, unknownMember(run, body, name), "tested", true);
}

export function unlessNull(run: Run, value: Val, use: (present: Val) => Val): Val {
  if (value.kind === "unknown") mark(run, value, "tested", true);
  // An unknown's member is unknown either way, and a branch would only lengthen the conditions.
  if (value.kind === "unknown") return use(value);
  return branch(run, guardOf(isNull(run, value)), undefined, () => use(narrow(run, value)));
}

export function setMember(run: Run, holder: Val, name: string, value: Val): void {
  split(run, holder, (each) => {
    if (each.kind === "module") {
      const variable = each.scope.get(name);
      if (variable) write(run, variable, value);
      else each.scope.set(name, cell(run, value));
      each.wasGivenNames ||= !variable && !run.unit;
    }
    if (each.kind === "unknown" && each.access && writeLibraryMember(run, each, name, value)) return undefined;
    if (each.kind === "unknown" && each.type && run.unit) tellLibraryBases(run, each, name, value);
    if (!("origin" in each)) return undefined;
    run.unit?.readers.touch(each, name);
    noteAddedTo(run, each);
    if (each.kind === "unknown" && each.watch) run.unit?.addedFields?.add(name);
    const field = fieldCell(run, each, name);
    // Where set-up does not assign a variable of the environment, it has what the deployment gave it.
    if (field.value === ABSENT && !run.unit && isEnvironment(each))
      field.value = Object.assign(unknownMember(run, each, name), { variable: name });
    write(run, field, run.unit?.pending ? asDeclared(run, each, name, value) : value);
    if (run.unit) return undefined;
    field.module = run.frame.module;
    const { at } = run.frame;
    if (isSpelledAsAssignment(at)) field.assignedAt = (field.assignedAt ?? new Set<number>()).add(at?.start ?? 0);
    return undefined;
  });
}

function isEnvironment(holder: Val): boolean {
  return holder.kind === "unknown" && holder.access !== undefined && /^env(iron)?$/.test(holder.key ?? "");
}

/** What a constructor that a pack or a built-in supplies stores is not among the writes that the text shows. */
function isSpelledAsAssignment(at: Span | undefined): boolean {
  const callee = at && "callee" in at ? (at as CallNode).callee : undefined;
  return !callee || (callee.type === "member" && callee.name.endsWith("="));
}

/** A library may watch the fields of its subclasses' instances, as an ORM does those of a loaded row. */
function tellLibraryBases(run: Run, holder: Unknown, name: string, value: Val): void {
  const cls = classOf(holder);
  for (const base of cls ? ancestorsOf(cls) : [])
    if (base.kind === "unknown" && base.access) writeLibraryMember(run, holder, name, value, base.access.result());
}

/** In `this.api = root.api`, only the field's declaration says what the value is. */
function asDeclared(run: Run, holder: Val, name: string, value: Val): Val {
  if (holder.kind !== "object" || !holder.cls || value.kind !== "unknown" || value.access) return value;
  const declared = value.type?.() ? undefined : fieldType(holder, name);
  const type = (): typeof declared => declared;
  if (declared && value.origin === run.origin) value.type = type;
  return value;
}

/** An own field, or undefined when it is set on no path. */
export function ownField(
  run: Run,
  holder: Val,
  name: string,
  otherwise?: (run: Run, holder: Val, name: string) => Val,
): Val | undefined {
  if (holder.kind === "object") run.unit?.readers.touch(holder, name);
  const field = "fields" in holder && holder.kind !== "type" ? holder.fields?.get(name) : undefined;
  if (!field) return undefined;
  if (field.getter) return callValue(run, read(run, field), { name, args: [], receiver: holder });
  const value = readNamed(run, field, name, holder);
  if (value === ABSENT) return undefined;
  if (value.kind !== "choice" || !otherwise) return value;
  return mapChoice(run, value, (each) => (each === ABSENT ? otherwise(run, holder, name) : each));
}

export function unknownMember(run: Run, holder: Val, name: string): Unknown {
  const member = holder.known?.derived?.get(name) ?? keepDerived(run, holder, name, newMember(run, holder, name));
  member.watch?.(member);
  return member;
}

function newMember(run: Run, holder: Val, name: string): Unknown {
  const from = holder.kind === "unknown" ? holder : undefined;
  const made = blankUnknown("origin" in holder ? holder.origin : run.origin, refOfMember);
  made.type = typeOfMember;
  made.access = from?.access?.member(name);
  made.parent = holder;
  made.key = name;
  made.missing = from?.missing ?? holder.kind === "module";
  made.anonymous = from?.anonymous;
  made.watch = from?.watch;
  if (from?.isEnforced) enforceField(run, from, made);
  return made;
}

function typeOfMember(this: Unknown): Val | undefined {
  return fieldType(this.parent as Val, this.key as string);
}

function refOfMember(this: Unknown): ValueRef {
  return memberRef(refOf(this.parent as Val), this.key as string);
}

/** The member that the running method overrides. */
export function superMember(run: Run, name: string | undefined): Val {
  let { frame } = run;
  while (frame.fn && !frame.fn.owner && frame.fn.node.parameters[0]?.kind !== "receiver") frame = frame.fn.frame;
  const owner = frame.fn?.owner ?? run.frame.nesting[0];
  const [first] = frame.fn?.node.parameters ?? [];
  const wanted = name ?? frame.fn?.member ?? run.semantics.constructorName;
  const receiver = first?.kind === "receiver" ? findCell(frame.scope, parameterName(first, 0)) : undefined;
  const self = receiver ? read(run, receiver) : run.frame.self;
  const cls = self.kind === "class" ? self : (classOf(self) ?? owner);
  if (!owner || !cls) return unknown(run);
  const order = self.kind === "class" ? classAncestorsOf(cls) : ancestorsOf(cls);
  const later = order.slice(order.indexOf(owner) + 1);
  if (self.kind === "class") return bind(classMember(run, self, wanted, later) ?? unknown(run), self);
  if (self === run.unit?.controller) noteLookUp(run, wanted, owner);
  const member = findMember(run, later, wanted);
  if (member) return bind(memberValue(run, member, self, wanted), self);
  if (wanted !== run.semantics.constructorName)
    return bind(inheritedFromLibrary(run, self, later, wanted) ?? unknown(run), self);
  return native(run, wanted, (call) => void initialiseBase(run, self, later, call));
}

/** Calls the constructor of the library class that an instance extends, and keeps what it gives. */
export function initialiseBase(
  run: Run,
  self: Val,
  ancestors: readonly Val[],
  call: Parameters<typeof callValue>[2],
): void {
  const base = ancestors.find(({ kind }) => kind !== "class");
  if (!base || self.kind !== "object") return;
  const made = callValue(run, base, constructing(call, self));
  if (made !== self && !isNothing(made)) self.base = made;
}

function find(run: Run, holder: Val, name: string): Val | undefined {
  switch (holder.kind) {
    case "module":
      return moduleMember(run, holder, name);
    case "object":
      if (!holder.cls && !run.semantics.keysAreMembers)
        return run.semantics.member(holder, name) ?? ownField(run, holder, name);
      return ownField(run, holder, name, notOwn) ?? inherited(run, holder, name);
    case "class":
      return classMember(run, holder, name, classAncestorsOf(holder));
    case "unknown":
      return ownField(run, holder, name, unknownMember) ?? memberOfUnknown(run, holder, name);
    case "promise":
      return run.semantics.member(holder, name) ?? addedToPromises(run, name);
    default:
      return ownField(run, holder, name) ?? run.semantics.member(holder, name);
  }
}

function notOwn(run: Run, holder: Val, name: string): Val {
  return inherited(run, holder as Obj, name) ?? missingMember(run, holder, name);
}

function missingMember(run: Run, holder: Val, name: string): Val {
  const module = holder.kind === "object" ? fileThatSets(run, holder, name) : undefined;
  if (module) return setLater(run, holder, name, module);
  const body = run.unit?.pending && bodyBehind(holder);
  if (body) return getMember(run, body, name);
  const client = holder.kind === "object" && holder.open && clientBehind(holder);
  if (client) return methodOfClient(run, client, name);
  const isClosed =
    holder.kind === "object"
      ? !holder.open && !(holder.lent && holder.cls)
      : holder.kind === "class" || holder.kind === "function";
  const isSet = (holder.kind === "object" || holder.kind === "class") && isClosed && isSetByName(run, holder, name);
  return isClosed && !isSet ? run.nothing : unknownMember(run, holder, name);
}

function setLater(run: Run, holder: Val, name: string, module: Mod): Val {
  const value = unknownMember(run, holder, name);
  const type = fieldType(holder, name) ? undefined : classAssigned(run, module, name);
  if (type) mark(run, value, "type", type);
  return value;
}

function inherited(run: Run, holder: Obj, name: string): Val | undefined {
  if (!holder.cls) return run.semantics.member(holder, name);
  // Read off an instance, the constructor's name may stand for the class.
  const own = name === run.semantics.constructorName && run.semantics.member(holder, name);
  if (own) return own;
  const ancestors = ancestorsOf(holder.cls);
  const member = findMember(run, ancestors, name);
  if (!member) return inheritedFromLibrary(run, holder, ancestors, name);
  return maySetFlag(run, holder, name, member.value)
    ? unknownMember(run, holder, name)
    : memberValue(run, member, holder, name);
}

export function inheritedFromLibrary(run: Run, holder: Val, ancestors: readonly Val[], name: string): Val | undefined {
  const own = holder.kind === "object" ? holder.base : undefined;
  const bases = own ? [own] : [];
  for (const each of ancestors) if (each.kind === "unknown") bases.push(libraryInstance(run, holder, each));
  const described = baseDescribing(run, bases, name);
  // Rows say nothing of most of a library's members, and the instance has those all the same.
  if (described) return find(run, described, name) ?? (own && unknownMember(run, described, name));
  const [first] = bases;
  return (
    run.semantics.member(holder, name) ??
    (first && (first.kind === "unknown" ? unknownMember(run, first, name) : find(run, first, name)))
  );
}

/** A row for any receiver also fits a library that no pack knows, which must not hide a later base that one does. */
function baseDescribing({ library }: Run, bases: readonly Val[], name: string): Unknown | undefined {
  const fitting = bases.filter(
    (base): base is Unknown =>
      base.kind === "unknown" && (base.fields?.has(name) || library.describes(base.access?.member(name))),
  );
  return (
    fitting.find(({ access, fields }) => fields?.has(name) || (access && library.mayDescribe(access))) ?? fitting[0]
  );
}

function classMember(run: Run, holder: Class, name: string, order: readonly Val[]): Val | undefined {
  const lineage = ancestorsOf(holder);
  for (const each of order) {
    if (each.kind !== "class") continue;
    run.origin.use(each.origin);
    const field = each.fields?.get(name);
    if (!field && !each.members.has(name)) continue;
    if (field?.getter) return callValue(run, read(run, field), { name, args: [], receiver: holder });
    const mixedIn = lineage.includes(each) && !isExtendedBy(holder, each) ? undefined : findMember(run, [each], name);
    const value = ownField(run, each, name) ?? (mixedIn && memberValue(run, mixedIn, holder, name));
    if (value) return value.kind === "function" && value.receives === "class" ? bind(value, holder) : value;
  }
  const bases = order.filter((each): each is Unknown => each.kind === "unknown");
  const described = baseDescribing(run, bases, name);
  if (described) return libraryMember(run, described, name, holder) ?? unknownMember(run, described, name);
  return run.semantics.member(holder, name) ?? (bases[0] && unknownMember(run, bases[0], name));
}

function isExtendedBy(cls: Class, mixin: Class): boolean {
  return ancestorsOf(cls).some((each) => each.kind === "class" && each.mixins.class.includes(mixin));
}

function memberOfUnknown(run: Run, holder: Unknown, name: string): Val | undefined {
  noteReadOff(run, holder, name);
  if (holder.routed && run.unit) return memberOfRouted(run, holder, holder.routed, name);
  const described = holder.access && libraryMember(run, holder, name);
  if (described) return described;
  const cls = holder.type && classOf(holder);
  if (!cls) return memberOfDeclaredClient(run, holder, name) ?? run.semantics.member(holder, name);
  const ancestors = ancestorsOf(cls);
  const member = findMember(run, ancestors, name);
  const initial = member || (run.unit && !run.unit.pending) ? undefined : initialField(run, holder, ancestors, name);
  if (initial) return initial;
  if (fieldType(holder, name) && member?.value.kind !== "function") return undefined;
  // What a library's base class is given for a field, such as a column, is another value on each instance.
  const declared = member?.value.kind === "unknown" && member.value.madeBy && !member.getter ? member.value : undefined;
  // The library may also have put a column in the place of a method that describes it.
  if (member?.value.kind === "function" && cls.fields?.get(name)?.value.kind === "unknown") return undefined;
  if (declared && !declared.fields && !wrappedBy(declared) && ancestors.some(({ kind }) => kind === "unknown"))
    return Object.assign(unknownMember(run, holder, name), { access: declared.access });
  return member
    ? memberValue(run, member, holder, name)
    : inheritedFromLibrary(
        run,
        holder,
        ancestors.filter(
          (each) => each.kind !== "unknown" || run.library.describes(each.access?.result().member(name)),
        ),
        name,
      );
}

/** A value that is declared as a client is one. Other libraries' types say too little: a router's prefix is unknown. */
function memberOfDeclaredClient(run: Run, holder: Unknown, name: string): Val | undefined {
  const type = holder.access ? undefined : coreOf(holder.type?.());
  if (type?.kind !== "unknown" || !type.access) return undefined;
  const client = run.unit?.pending && declaredClient(run, holder);
  if (client) return methodOfClient(run, client, name);
  // A client that is only ever injected has no row for making one.
  const isDescribed = run.library
    .rowsFor(type.access.result().member(name))
    .some(
      ({ context: { pack } }) => pack.sites || (pack.client && run.unit?.pending && type.access?.root !== "global"),
    );
  return isDescribed ? find(run, libraryInstance(run, holder, type), name) : undefined;
}

function memberValue(run: Run, { value, getter }: Member, self: Val, name: string): Val {
  if (getter) return callValue(run, value, { name, args: [], receiver: self });
  if (value.kind !== "function" || value.node.parameters[0]?.kind !== "receiver" || value.receives === "nothing")
    return value;
  return bind(value, value.receives === "class" ? (classOf(self) ?? self) : self);
}

function isGetter(run: Run, holder: Val, name: string): boolean {
  if (holder.kind !== "object") return false;
  return (
    holder.fields.get(name)?.getter ?? (holder.cls && findMember(run, ancestorsOf(holder.cls), name)?.getter) ?? false
  );
}
