import type { BehavioralSummary, Input } from "@suss/behavioral-ir";
import type { Node } from "@suss/syntax";
import { declaredClient, defaultClient } from "../clients/given-clients.js";
import { callValue } from "../interpret/calls.js";
import { coreOf, declaredIn } from "../interpret/declared-types.js";
import { annotationOf, nameOf } from "../interpret/parameters.js";
import { entriesOf } from "../interpret/records.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { literal, unknown } from "../values/make.js";
import type { Args, Fn, Unknown, Val } from "../values/types.js";
import type { UnitState } from "./state.js";

export function input(run: Run, name: string, type?: () => Val | undefined): Unknown {
  const { unit } = run;
  const value = unknown(run, () => ({ type: "input", inputRef: name, path: [] }));
  value.type = type;
  // A route's inputs may be shared with later routes, and must not keep all that the first one made alive.
  const reads = unit?.current ? undefined : unit?.reads;
  value.watch = unit && ((member) => (reads ?? run.unit?.reads)?.add(member));
  return value;
}

/** Arguments for a function that nothing was seen to call. A parameter of a library's type gets such a value. */
export function rootArguments(run: Run, fn: Fn): Pick<Args, "args" | "keywords" | "open"> {
  const args: Val[] = [];
  const keywords = new Map<string, Val>();
  for (const [position, parameter] of fn.node.parameters.entries()) {
    if (parameter.kind !== "positional" && parameter.kind !== "keyword") continue;
    const name = nameOf(parameter, position);
    const value = input(run, name, annotationOf(run, fn, parameter));
    if (parameter.fallback?.type === "literal") value.initial = literal(parameter.fallback.value);
    const given =
      defaultClient(run, fn, parameter.fallback) ??
      defaultFactories(run, fn, parameter.fallback) ??
      declaredClient(run, value) ??
      libraryInstance(run, value) ??
      value;
    if (parameter.kind === "keyword") keywords.set(name, given);
    else args.push(given);
  }
  // What a wrapper passes on through its rest parameter is as unknown as any other argument.
  const open = run.unit?.pending && fn.node.parameters.some(({ kind }) => kind === "rest");
  if (open) args.push(input(run, "argument"));
  return { args, keywords: keywords.size > 0 ? keywords : undefined, open };
}

/** A default such as `{ createDb, createServices }` says how the application is built, unless a test builds it. */
function defaultFactories(run: Run, fn: Fn, fallback: Node | undefined): Val | undefined {
  if (run.unit || fallback?.type !== "record" || fallback.entries.length === 0) return undefined;
  const value = declaredIn(run, fallback, fn.frame)();
  return entriesOf(run, value)?.every(([, held]) => held.kind === "function") ? value : undefined;
}

function libraryInstance(run: Run, value: Unknown): Val | undefined {
  const type = coreOf(value.type?.());
  if (type?.kind !== "unknown" || !type.access) return undefined;
  value.access = type.access.result();
  const makesOne = run.library
    .rowsFor(type.access)
    .some(({ row }) => ["router", "client", "returns", "call"].includes(row.type));
  return makesOne ? callValue(run, type, { name: "", args: [], constructs: true }) : undefined;
}

export function parameterInputs(fn: Fn | undefined, roles: readonly string[] = []): Input[] {
  const parameters = fn?.node.parameters.filter(({ kind }) => kind !== "receiver" && kind !== "block") ?? [];
  return parameters.map((parameter, position) => {
    const isRest = parameter.kind === "rest" || parameter.kind === "keywordRest";
    const name = `${isRest ? "..." : ""}${nameOf(parameter, position)}`;
    return { type: "parameter", name, position, role: roles[position] ?? name, shape: null };
  });
}

export function nameRoles({ roleNames }: UnitState, fn: Fn | undefined, roles: readonly string[] = []): void {
  for (const each of parameterInputs(fn, roles))
    if (each.type === "parameter" && each.role) roleNames.set(each.role, each.name);
}

/** Adds the parameters that a function uses with no field read off them: it calls a method, or passes them on. */
export function withWholeReads(fn: Fn, reads: BehavioralSummary["inputReads"] = []): BehavioralSummary["inputReads"] {
  const words = sourceOf(fn).match(/[\w$]+(\s*\??\.)?/g) ?? [];
  const whole = fn.node.parameters.flatMap(({ target }) => {
    if (target.type !== "name") return [];
    const uses = words.filter((word) => word.replace(/[\s?.]+$/, "") === target.name).slice(1);
    const hasFields = reads.some(({ input }) => input === target.name);
    return uses.some((use) => use === target.name || !hasFields) ? [{ input: target.name, path: [] }] : [];
  });
  return [...reads, ...whole];
}

/** The longest paths that were read off each input, and those that were handed whole to unread code. */
export function inputReads({ reads }: UnitState): BehavioralSummary["inputReads"] {
  const data = [...reads].filter(({ called }) => !called);
  const parents = new Set(data.map(({ parent }) => parent));
  const refs = data.filter((read) => read.escaped || !parents.has(read)).map((read) => read.ref());
  const found = refs.flatMap((ref) => (ref.type === "input" ? [{ input: ref.inputRef, path: ref.path }] : []));
  return [...new Map(found.map((read) => [JSON.stringify(read), read])).values()];
}
