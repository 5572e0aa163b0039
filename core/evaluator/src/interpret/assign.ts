import type { TypeShape } from "@suss/behavioral-ir";
import type { AssignNode, NameNode, Node, PatternItem, Target } from "@suss/syntax";
import { noteDoing, noteHandedOver, noteKept } from "../clients/handling.js";
import type { Frame } from "../frame.js";
import { quote } from "../project/places.js";
import { viewOf } from "../routes/registry.js";
import type { Run } from "../run.js";
import { noteStateChange } from "../units/effects.js";
import { noteDefault } from "../units/environment.js";
import { write } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { compare } from "../values/compare.js";
import { isFlagOrNothing } from "../values/later-fields.js";
import { readNamed } from "../values/later-writes.js";
import { ABSENT, cell, list, literal, named, object, stringOf } from "../values/make.js";
import { mark } from "../values/marks.js";
import { describeShape, isDescribed } from "../values/rows.js";
import type { Scope } from "../values/scope.js";
import { shapeOf } from "../values/shape.js";
import { guardOf } from "../values/tests.js";
import type { Cell, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { define } from "./classes.js";
import { index, setIndex } from "./collections.js";
import { withType } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { branch } from "./flow.js";
import { setMember } from "./members.js";
import { lazyCell, starMember } from "./modules.js";
import { copyFields } from "./records.js";
import { findSetter } from "./setters.js";
import { libraryStarMember } from "./star-imports.js";

type Declares = AssignNode["declares"];

export function lookUp(run: Run, name: string): Val {
  const found = findCell(run.frame.scope, name);
  if (found) return readNamed(run, found, name);
  const { module } = run.frame;
  if (module.lowered?.exports !== "all") return run.semantics.global(name);
  return starMember(run, module, name) ?? libraryStarMember(run, module, name) ?? run.semantics.global(name);
}

export function evaluateAssign(run: Run, node: AssignNode): Val {
  const { frame } = run;
  const { target } = node;
  if (target.type === "name" && isLazy(run, node, frame)) {
    const lazy = lazyCell(run, target.name, () => assignedValue(run, node));
    if (node.lazy === "constant") frame.module.constants.push(lazy);
    scopeFor(frame.scope, node.declares ?? "function").set(target.name, lazy);
    return run.nothing;
  }
  const value = assignedValue(run, node);
  if (run.isDead) return value;
  noteDoing(run);
  if (node.value.type === "if") noteHandedOver(run, value);
  assign(run, target, value, node.declares);
  return value;
}

function isLazy(run: Run, { lazy }: AssignNode, { fn, module }: Frame): boolean {
  return lazy === "import" || (lazy === "constant" && !fn && !run.setUp.isEager(module));
}

/** Whether a statement gives something a name, and runs and reads nothing. */
export function onlyDeclares(run: Run, node: Node, frame: Frame): boolean {
  if (node.type !== "assign" || node.target.type !== "name" || !node.declares) return false;
  const { type } = node.value;
  return isLazy(run, node, frame) || ((type === "function" || type === "type") && !node.annotation);
}

/** An object that a file's top level makes goes by its variable's name. */
function assignedValue(run: Run, { target, value: written, annotation }: AssignNode): Val {
  const value = withType(run, evaluate(run, written), annotation);
  const isNew = value.kind === "object" && value.origin === run.origin;
  if (isNew && !run.frame.fn && target.type === "name") value.name ??= target.name;
  return value;
}

export function assign(run: Run, target: Target, value: Val, declares: Declares): void {
  switch (target.type) {
    case "name":
      setVariable(run, target, value, declares);
      return;
    case "member":
    case "index": {
      const holder = evaluate(run, target.object);
      const key = target.type === "index" ? evaluate(run, target.key) : undefined;
      const { module } = run.frame;
      run.frame.at = target;
      noteStateChange(run, () => quote(module, target));
      noteKept(run, value, () => quote(module, target));
      if (key) setIndex(run, holder, key, value);
      else if (target.type === "member") assignMember(run, holder, target.name, value);
      return;
    }
    case "listPattern": {
      const source = run.semantics.iterate?.(value) ?? value;
      const { length } = target.items;
      const star = target.items.findIndex((item) => item?.rest);
      for (const [position, item] of target.items.entries()) {
        if (!item) continue;
        const fromEnd = position - length;
        const part = item.rest
          ? restOfList(run, source, position, -fromEnd - 1)
          : index(run, source, literal(star >= 0 && position > star ? fromEnd : position));
        bindItem(run, item, part, declares);
      }
      return;
    }
    case "recordPattern": {
      const taken = new Set<string | undefined>();
      for (const entry of target.entries) {
        const key = entry.key && evaluate(run, entry.key);
        if (key) taken.add(stringOf(key));
        const field = key ? index(run, value, key) : restOfRecord(run, value, taken);
        // Beside a rest, a field is often named only to keep it out of the rest.
        if (run.unit?.hasSent && target.entries.some(({ key }) => !key))
          for (const each of alternatives(field)) if (each.kind === "unknown") mark(run, each, "tested", true);
        bindItem(run, entry, field, declares);
      }
    }
  }
}

function assignMember(run: Run, holder: Val, name: string, value: Val): void {
  const setter = findSetter(run, holder, name);
  if (setter) {
    callValue(run, setter, { name, args: [value], receiver: holder });
    return;
  }
  setMember(run, holder, name, run.semantics.stored?.(holder, name, value) ?? value);
  if (holder.kind !== "class" || run.unit || !run.semantics.instancesSeeClassFields) return;
  holder.origin.use(run.origin);
  define(run, holder, name, holder.fields?.get(name)?.value ?? value, "instance", false);
}

/** The value, or the fallback where it is undefined. */
export function orFallback(run: Run, value: Val, fallback: Node | undefined): Val {
  if (!fallback || run.semantics.nothing === null) return value;
  const useFallback = (): Val => {
    const given = evaluate(run, fallback);
    noteDefault(run, value, given);
    return given;
  };
  return branch(run, guardOf(compare(run, "eq", value, ABSENT)), useFallback, () => value);
}

function bindItem(run: Run, item: PatternItem, value: Val, declares: Declares): void {
  assign(run, item.target, orFallback(run, value, item.fallback), declares);
}

function setVariable(run: Run, target: NameNode, value: Val, declares: Declares): void {
  const { scope, module } = run.frame;
  const home = declares ? scopeFor(scope, declares) : module.scope;
  const existing = declares ? home.get(target.name) : findCell(scope, target.name);
  if (!existing) {
    home.set(target.name, cell(run, value, module));
    return;
  }
  if (!run.unit && wrapsRouter(value, existing.value)) return;
  // A singleton that is made on first use would otherwise gain an alternative from every statement that uses it.
  const isRepeated = !run.unit && existing.origin !== run.origin && existing.assignedAt?.has(target.start);
  if (isRepeated) existing.value = value;
  if (run.filled && isFlagOrNothing(existing.value) && !target.name.startsWith("%")) run.filled.set(existing, value);
  write(run, existing, value);
  if (target.name.startsWith("%")) return;
  run.reassignments++;
  if (!run.unit) existing.assignedAt = (existing.assignedAt ?? new Set<number>()).add(target.start);
  else if (!declares && !findCell(scope, target.name, scopeFor(scope, "function"))) {
    run.frame.at = target;
    noteStateChange(run, () => target.name);
    noteKept(run, value, () => target.name);
  }
}

/** In `app = cors(app)`, a library that was not read is taken to give back the router, or one that stands for it. */
function wrapsRouter(value: Val, before: Val): boolean {
  return value.kind === "unknown" && value.madeBy?.args[0] === before && !viewOf(value) && viewOf(before) !== undefined;
}

export function findCell(from: Scope, name: string, last?: Scope): Cell | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope === last ? undefined : scope.parent) {
    const found = scope.get(name);
    if (found) return found;
  }
  return undefined;
}

function scopeFor(from: Scope, declares: "block" | "function"): Scope {
  let scope = from;
  while (declares === "function" && !scope.whole && scope.parent) scope = scope.parent;
  return scope;
}

function restOfList(run: Run, source: Val, from: number, after: number): Val {
  if (source.kind !== "list" || source.items.some(({ path }) => path)) return list(run, [], true);
  return {
    ...list(run, [], source.open),
    items: source.items.slice(from, source.open ? undefined : source.items.length - after),
  };
}

function restOfRecord(run: Run, source: Val, taken: ReadonlySet<string | undefined>): Val {
  if (source.kind === "unknown") {
    const rest = named(run, "rest");
    if (isDescribed(source) && !taken.has(undefined)) describeShape(rest, () => without(shapeOf(run, source), taken));
    return rest;
  }
  const rest = object(run);
  copyFields(run, rest, source);
  for (const key of taken) if (key !== undefined) rest.fields.delete(key);
  return rest;
}

function without(shape: TypeShape, names: ReadonlySet<string | undefined>): TypeShape {
  if (shape.type !== "record") return { type: "unknown" };
  return {
    ...shape,
    properties: Object.fromEntries(Object.entries(shape.properties).filter(([name]) => !names.has(name))),
  };
}
