import type { ClassNode, DefineNode, Node } from "@suss/syntax";
import { isClient } from "../clients/given-clients.js";
import type { Frame } from "../frame.js";
import { LIMITS } from "../limits.js";
import { once } from "../once.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { fieldCell, write } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { constructing, isNothing, makeClass, object, stringOf } from "../values/make.js";
import { Scope } from "../values/scope.js";
import type { Args, Choice, Class, Fn, Obj, Unknown, Val } from "../values/types.js";
import { ancestorsOf, findMember, setMember } from "./ancestry.js";
import { callValue } from "./calls.js";
import { classOf, declaredIn } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { initialiseBase } from "./members.js";
import { setterName } from "./setters.js";

export function evaluateClass(run: Run, node: ClassNode): Val {
  const { frame } = run;
  const existing = node.existing && evaluate(run, node.existing);
  const bases = node.bases.flatMap((base) => alternatives(evaluate(run, base)).find((each) => !isNothing(each)) ?? []);
  const site = { module: frame.module, start: node.start, end: node.end };
  const cls = existing?.kind === "class" ? existing : makeClass(run, node.name, bases, site);
  cls.firstBody ??= site;
  const scope = new Scope(frame.scope, true);
  const body: Frame = frame.with({ scope, self: cls, nesting: [cls, ...frame.nesting], defining: cls });
  run.inFrame(body, () => evaluate(run, node.body));
  run.semantics.classDefined?.(cls);
  return cls;
}

export function evaluateDefine(run: Run, node: DefineNode): Val {
  const { frame } = run;
  const cls = frame.defining;
  if (!cls) return node.value ? evaluate(run, node.value) : run.nothing;
  const { name } = node;
  const annotation = node.annotation && declaredIn(run, node.annotation);
  const isLazy = node.role === "field" && node.on === "instance";
  const value = node.value && !isLazy ? evaluate(run, node.value) : undefined;
  if (annotation && node.on !== "class") {
    const fallback = isLazy && node.value ? declaredIn(run, node.value) : once(() => value);
    cls.declared.push({
      name,
      kind: "field",
      get annotation() {
        return annotation();
      },
      get fallback() {
        return fallback();
      },
    });
  }
  const written = node.value ?? node.deferred;
  if (isLazy && written) cls.initialisers.push({ name, value: written, frame, isDeferred: !node.value });
  if (isLazy && written && !run.unit) noteFieldFunction(run, cls, name, written);
  if (!value) return run.nothing;
  if (value.kind === "function") value.receives = node.receives;
  define(run, cls, node.role === "setter" ? setterName(name) : name, value, node.on, node.role === "getter");
  return value;
}

/**
 * Only a library may ever construct the class, as with a component, so the function is kept in the form of a method. So is
 * a call, such as one that makes a stream of requests.
 */
function noteFieldFunction(run: Run, owner: Class, member: string, value: Node): void {
  const { frame, path, origin } = run;
  // A client may group its functions, as in `notes = { list: () => this.get("/notes") }`.
  for (const { value: held } of value.type === "record" ? value.entries : [])
    if (held.type === "record" || (held.type === "function" && !held.ownSelf))
      noteFieldFunction(run, owner, member, held);
  if (value.type !== "function" && (value.type !== "call" || value.constructs)) return;
  const { start, end } = value;
  const body = (): Node => ({ type: "return", start, end, value });
  const written =
    value.type === "function" ? value : ({ type: "function", start, end, name: member, parameters: [], body } as const);
  const node = { ...written, ownSelf: true };
  frame.module.fieldFunctions.push({ kind: "function", node, scope: frame.scope, frame, path, origin, owner, member });
}

export function define(run: Run, cls: Class, name: string, value: Val, on: DefineNode["on"], getter: boolean): void {
  for (let inner: Val | undefined = value; inner; inner = wrappedBy(inner)) {
    // A function from elsewhere that a library was given, as in `user = Depends(load)`, is no method.
    if (inner.kind !== "function" || (inner !== value && !inner.frame.nesting.includes(cls))) continue;
    if (!inner.owner) Object.assign(inner, { owner: cls, member: name });
  }
  if (on !== "class") setMember(run, cls, name, { value, getter, origin: run.origin });
  if (on === "instance" || (getter && on === "both")) return;
  const field = fieldCell(run, cls, name);
  write(run, field, value);
  field.getter = getter;
  field.module = run.frame.module;
}

/** The function inside a wrapper, whether the project or a library wrapped it. */
export function wrappedBy(value: Val): Val | undefined {
  if (value.kind === "function") return value.wraps;
  return mayWrap(value) ? searchWrapped(value, new Map()) : undefined;
}

function mayWrap(value: Val): value is Choice | Unknown {
  if (value.kind !== "unknown") return value.kind === "choice";
  return value.madeBy !== undefined && value.madeBy.args.length > 0 && !value.madeBy.constructs && !value.isDerived;
}

/** Results that are made from each other share their parts, so each is searched once. */
function searchWrapped(value: Val, found: Map<Val, Val | undefined>): Val | undefined {
  if (!mayWrap(value)) return wrappedBy(value);
  if (found.has(value)) return found.get(value);
  const within = (part: Val): Val | undefined => searchWrapped(part, found);
  // A decorator often has one wrapper for async functions and one for the rest.
  const [first, ...others] =
    value.kind === "choice"
      ? alternatives(value).map(within)
      : [value.madeBy?.args.find((arg) => (arg.kind === "function" ? !isSelector(arg) : within(arg)))];
  const inner = others.every((other) => other === first) ? first : undefined;
  found.set(value, inner);
  return inner;
}

/** `useStore((state) => state.save)` gives what the function picks, and does not wrap it. */
function isSelector(fn: Fn): boolean {
  const { node } = fn;
  const isShort = node.end - node.start < 100 && node.parameters.length === 1;
  return isShort && /=>\s*\w+(\??\.\w+)+$/.test(sourceOf(fn));
}

export function allocate(run: Run, cls: Class): Obj {
  const instance = object(run, cls);
  if (!run.unit) run.setUp.made?.push(instance);
  return instance;
}

export function construct(run: Run, cls: Class, call: Args): Val {
  run.setUp.noteCall(cls);
  const instance = allocate(run, cls);
  const ancestors = ancestorsOf(cls);
  const initialiser = findMember(run, ancestors, run.semantics.constructorName);
  if (!initialiser) initialiseBase(run, instance, ancestors, call);
  for (const each of ancestors.toReversed()) {
    for (const { name, value, frame, isDeferred } of each.kind === "class" ? each.initialisers : []) {
      if (isDeferred) continue;
      const { depth, sideDepth } = run.frame;
      run.inFrame(frame.with({ self: instance, caller: run.frame, depth: depth + 1, sideDepth, at: value }), () => {
        const initial = evaluate(run, value);
        write(run, fieldCell(run, instance, name), initial);
        Object.assign(instance.fields.get(name) ?? {}, { module: frame.module });
      });
    }
  }
  if (initialiser) callValue(run, initialiser.value, constructing(call, instance));
  return instance;
}

/**
 * What a field starts as, for an instance that was not seen being made. Set-up asks for a function, perhaps in a wrapper.
 * A search for requests asks for a client, a service or a base URL that nothing assigns again.
 */
export function initialField(run: Run, self: Unknown, ancestors: readonly Val[], name: string): Val | undefined {
  const field = ancestors
    .flatMap((each) => (each.kind === "class" ? each.initialisers : []))
    .find((each) => each.name === name);
  if (!field) return undefined;
  const { value, frame } = field;
  const { depth, sideDepth } = run.frame;
  const initial = (): Val =>
    run.inFrame(frame.with({ self, caller: run.frame, depth: depth + 1, sideDepth, at: value }), () =>
      evaluate(run, value),
    );
  if (!run.unit) {
    const parts = value.type === "call" ? value.args : [value];
    return parts.some(({ type }) => type === "function") ? initial() : undefined;
  }
  const mayBeSetting = /^(call|template|binary|literal|member|name)$/.test(value.type) && depth < LIMITS.callDepth;
  if (!mayBeSetting || run.project.scans.writes.countIn(frame.module.file, name, true) > 1) return undefined;
  const held = initial();
  const isTelling =
    held.kind === "unknown"
      ? isClient(run, held) || classOf(held) !== undefined
      : held.kind === "text" || stringOf(held)?.includes("/");
  return isTelling ? held : undefined;
}
