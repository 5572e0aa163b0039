// `withAuth(handler, { role: "admin" })` makes a closure for each route. Those that differ only in their handler do the
// same until they call it, so one copy with a stand-in for the handler speaks for them all.

import { wrappedBy } from "../interpret/classes.js";
import { ROOT } from "../logic/path.js";
import { Origin } from "../project/origin.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { read } from "../values/cells.js";
import { list, object, rebound } from "../values/make.js";
import { describe, identityOf } from "../values/refs.js";
import { Scope } from "../values/scope.js";
import type { Cell, Fn, Val } from "../values/types.js";

const DEPTH = 5;
const HANDLER = "<handler>";

/** Equal for steps that differ only in their handler. Undefined when the handler cannot be taken out. */
export function templateKey(run: Run, step: Val, handler: Fn): string | undefined {
  if (step.kind === "unknown") {
    const inner = wrappedBy(step);
    const key = inner && templateKey(run, inner, handler);
    return key && `${describe(step)}(${key})`;
  }
  const key = step.kind === "function" ? keyOf(run, step, { handler, home: step.origin }, []) : "";
  return key !== HANDLER && key.includes(HANDLER) ? key : undefined;
}

/** Equal for the closures that calls such as `requireRole("admin")` give within one file. */
export function closureKey(run: Run, closure: Fn): string {
  return `${closure.origin.home} ${keyOf(run, closure, { home: closure.origin }, [])}`;
}

/** The copy comes from no route's file, so an edit to one route leaves the others alone. */
export function templateOf(run: Run, wrapper: Fn, handler: Fn, standIn: Val): Fn {
  const origin = new Origin(false);
  const scopes = new Map<Scope, Scope>();
  const copyCell = (held: Cell, depth: number): Cell => ({
    ...held,
    value: copy(held.value, depth),
    path: ROOT,
    origin,
  });
  const copyScope = (scope: Scope, depth: number): Scope => {
    const known = scope.parent ? scopes.get(scope) : scope;
    if (known) return known;
    const made = new Scope(copyScope(scope.parent as Scope, depth), scope.whole);
    scopes.set(scope, made);
    for (const [name, held] of scope.all()) made.set(name, copyCell(held, depth));
    return made;
  };
  const copy = (value: Val, depth: number): Val => {
    if (value === handler) return standIn;
    if (depth > DEPTH || !isCopied(value, wrapper.origin)) return value;
    if (value.kind === "function")
      return Object.assign(rebound(value, undefined), {
        scope: copyScope(value.scope, depth + 1),
        origin,
        wraps: undefined,
      });
    if (value.kind === "list")
      return Object.assign(
        list(
          run,
          value.items.map((item) => copy(item.value, depth + 1)),
        ),
        { origin, path: ROOT },
      );
    const record = Object.assign(object(run), { origin, path: ROOT });
    for (const [name, field] of value.fields ?? []) record.fields.set(name, copyCell(field, depth + 1));
    return record;
  };
  const template = copy(wrapper, 0) as Fn;
  run.origin.use(origin);
  return template;
}

function keyOf(run: Run, value: Val, route: { handler?: Fn; home: Origin }, open: readonly Scope[], depth = 0): string {
  const { handler, home } = route;
  if (value === handler) return HANDLER;
  if (depth > DEPTH || !isCopied(value, home)) return identityOf(value);
  const below = (part: Val, scopes = open): string => keyOf(run, part, route, scopes, depth + 1);
  const cells = (entries: Iterable<[string, Cell]>, scopes = open): string[] =>
    Array.from(entries, ([name, held]) => `${name}=${below(read(run, held), scopes)}`);
  if (value.kind === "list") return JSON.stringify(value.items.map((item) => below(item.value)));
  if (value.kind === "object") return JSON.stringify(cells(value.fields));
  const around: Scope[] = [];
  for (let scope = value.scope; scope.parent && !open.includes(scope); scope = scope.parent) around.push(scope);
  const variables = around.map((scope) => cells(scope.all(), [...open, ...around]));
  return JSON.stringify([siteKey(siteOf(value)), identityOf(value.frame.self), variables]);
}

/** The plain data and the closures that were made for the route. Anything else stands for itself. */
function isCopied(value: Val, home: Origin): value is Extract<Val, { kind: "function" | "list" | "object" }> {
  if (!("origin" in value) || value.origin !== home) return false;
  if (value.kind === "function") return value.frame.fn !== undefined && !value.bound && !value.fields;
  if (value.kind === "list") return !value.open && value.items.length <= 32;
  return value.kind === "object" && !value.cls && !value.open && !value.tags && value.fields.size <= 32;
}
