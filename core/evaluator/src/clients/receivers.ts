// What `this` is in a method that nothing is seen to call.

import { ancestorsOf, findMember } from "../interpret/ancestry.js";
import { construct } from "../interpret/classes.js";
import { fieldType, typedUnknown } from "../interpret/declared-types.js";
import { ownField } from "../interpret/members.js";
import { recordsHolding } from "../interpret/records.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { rootArguments } from "../units/inputs.js";
import { isEmptyCollection, markOpen } from "../values/cells.js";
import { cell, isNothing, named, object } from "../values/make.js";
import type { Class, Fn, Mod, Obj, Val } from "../values/types.js";
import { forgetBoundFields } from "./bound-fields.js";
import { clientAmong, runSetter, settersAmong } from "./given-clients.js";

/** A request whose URL is a field of any name, or has one for a segment. */
const SENDS_TO_FIELD =
  /\.(get|post|put|patch|delete)(<[^()]*>)?\((this\.#?\w+[,)]|[^(),]*(\/\$?\{|\/["'] *\+ *)(this|self)\.)/;
const HAS_PATH = /["'`}]\/?[\w-]*\//;

/** The methods of an instance made at set-up that may send to a path: their own, or one that the instance holds. */
export function methodsOf(instance: Obj, sends: (module: Mod) => boolean): Fn[] {
  const maySend = (fn: Fn): boolean => {
    const text = sourceOf(fn);
    return (
      HAS_PATH.test(text) ||
      (sends(fn.frame.module) && (/\b(this|self)\.#?\w*(url|path|endpoint)/i.test(text) || SENDS_TO_FIELD.test(text)))
    );
  };
  return methodsIn(instance).filter(maySend);
}

/** The file's classes that extend another of the project's, and that set-up made no instance of. */
export function unmadeSubclasses({ scope, made, file }: Mod): Class[] {
  const isMade = (cls: Class): boolean => made.some((each) => each.kind === "object" && each.cls === cls);
  return [...scope.all().values()].flatMap(({ value }) => {
    const isOwn = value.kind === "class" && value.site?.module.file === file;
    return isOwn && value.bases.some((base) => base.kind === "class" && base.site) && !isMade(value) ? value : [];
  });
}

/** The methods that a subclass inherits and may fill in, as with a base class for the requests of any resource. */
export function inheritedRequests(cls: Class, sends: (module: Mod) => boolean): Fn[] {
  const usesField = (fn: Fn): boolean =>
    /\b(this|self)\.#?\w*(url|path|endpoint|resource|entity|route)/i.test(sourceOf(fn)) ||
    SENDS_TO_FIELD.test(sourceOf(fn));
  const isInherited = (fn: Fn): boolean => fn.owner !== cls && sends(fn.frame.module);
  return methodsIn({ cls }).filter((fn) => isInherited(fn) && usesField(fn));
}

/** For a method, the files of its class and of that class's ancestors. */
export function basesOf(made: Fn | Obj): Mod[] {
  const classes = made.kind === "function" && made.owner ? ancestorsOf(made.owner) : [];
  return classes.flatMap((each) => (each.kind === "class" && each.site ? each.site.module : []));
}

/** `subclass` is the class to make it of, in place of the method's own. */
export function receiverFor(run: Run, fn: Fn, subclass?: Class): Val | undefined {
  const { owner, member, receives } = fn;
  if (!owner) return fn.node.ownSelf ? (fromLibrary(run, fn) ?? fromRecord(run, fn)) : undefined;
  if (receives === "class") return owner;
  const isField = fn.frame.module.fieldFunctions.includes(fn) || owner.initialisers.some(({ name }) => name === member);
  if (!owner.members.has(member ?? "") && !isField) return owner;
  const cls = subclass ?? owner;
  const initialiser = namingConstructor(run, cls);
  const instance = construct(run, cls, {
    name: cls.name,
    ...(initialiser ? rootArguments(run, initialiser) : { args: [] }),
  });
  if (instance.kind === "object") {
    forgetSettable(run, instance, fn.frame.module);
    if (run.unit?.pending) {
      storeClients(run, instance, fn);
      fillCollections(run, instance);
      forgetBoundFields(run, instance, fn.frame.module);
    }
  }

  return Object.assign(instance, { open: true });
}

/** A constructor that takes any arguments hands them to its base, which says what they are. */
function namingConstructor(run: Run, cls: Class): Fn | undefined {
  const ancestors = ancestorsOf(cls);
  const all = ancestors.flatMap((_, at) => {
    const value = findMember(run, ancestors.slice(at), run.semantics.constructorName)?.value;
    return value?.kind === "function" ? [value] : [];
  });
  return all.find(({ node }) => node.parameters[0]?.kind !== "rest") ?? all[0];
}

/** A list or table that starts empty has been filled by then, with items of the type that it is declared with. */
function fillCollections(run: Run, instance: Obj): void {
  for (const [name, { value }] of instance.fields) {
    if (!isEmptyCollection(value)) continue;
    const type = value.kind === "list" ? fieldType(instance, name) : undefined;
    if (type) instance.fields.set(name, cell(run, typedUnknown(run, type)));
    else markOpen(run, value);
  }
}

/** A method such as `connect` has run by the time that another one sends. */
function storeClients(run: Run, instance: Obj, running: Fn): void {
  const others = methodsIn(instance).filter((fn) => fn !== running);
  for (const { fn, names } of settersAmong(run, others)) {
    const unset = names.filter((name) => isNothing(ownField(run, instance, name)));
    if (unset.length === 0) continue;
    runSetter(run, fn, instance);
    for (const name of unset) {
      const client = clientAmong(run, ownField(run, instance, name) ?? run.nothing);
      instance.fields.set(name, cell(run, client ?? named(run, name)));
    }
  }
}

export function methodsIn({ cls }: Pick<Obj, "cls">): Fn[] {
  const classes = (cls ? ancestorsOf(cls) : []).filter((each) => each.kind === "class");
  const members = new Map(classes.toReversed().flatMap((each) => [...each.members]));
  return [...members.values()].flatMap(({ value }) => (value.kind === "function" ? [value] : []));
}

const settersCalled = new WeakMap<Mod, ReadonlySet<string>>();

/** A field such as `state` has changed by the time a method runs, when the class calls a `setState` that it inherits. */
function forgetSettable(run: Run, { cls, fields }: Obj, module: Mod): void {
  const classes = (cls ? ancestorsOf(cls) : []).filter((each) => each.kind === "class");
  const text = module.lowered?.text ?? "";
  const called = settersCalled.get(module) ?? new Set(text.match(/(?<=this\.)set\w+(?=\()/g));
  settersCalled.set(module, called);
  for (const name of fields.keys()) {
    const setter = `set${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    if (called.has(setter) && !classes.some(({ members }) => members.has(setter)))
      fields.set(name, cell(run, named(run, name)));
  }
}

function fromLibrary({ library }: Run, fn: Fn): Val | undefined {
  for (const context of library.contexts) {
    const receiver = library.guard(context, () => context.pack.receiver?.(fn, context.api));
    if (receiver) return receiver as Val;
  }
  return undefined;
}

/** It is open, since a library may merge the record with others before it calls the method. */
function fromRecord(run: Run, fn: Fn): Val | undefined {
  const record = recordsHolding.get(fn);
  return record && Object.assign(object(run), { fields: new Map(record.fields), open: true });
}
