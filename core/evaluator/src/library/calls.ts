import { decoratedClient } from "../clients/given-clients.js";
import { takesNothing } from "../clients/owners.js";
import { ancestorsOf } from "../interpret/ancestry.js";
import { callValue } from "../interpret/calls.js";
import { wrappedBy } from "../interpret/classes.js";
import { inheritedFromLibrary, initialiseBase, unknownMember } from "../interpret/members.js";
import { awaited } from "../interpret/promises.js";
import { callResult, handOver, intercepted, passThrough } from "../interpret/unknown-calls.js";
import { noteServedByLibrary } from "../routes/unread.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import { markOpen } from "../values/cells.js";
import { alternatives } from "../values/choice.js";
import { callWith, isNothing, unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import { noteBlindCall, noteUnknownCall } from "../values/own-failures.js";
import { describe } from "../values/refs.js";
import { ADDERS, noteAddedTo } from "../values/rows.js";
import type { Args, Unknown, Val } from "../values/types.js";
import type { AccessPath } from "./access-path.js";
import type { PackRow } from "./library.js";
import { applyCall, applyRead, applyWrite } from "./rows.js";

const READS = new Set(["constant", "statusCodes", "alias", "middleware", "status", "read"]);
const NEVER_CALLED = new Set(["read", "write", "statusCodes", "extends"]);
const ANY_PROMISE = "global.Promise()";
const STARTERS = new Set(["run", "run!", "call", "call!", "execute", "invoke", "perform", "perform_now"]);

export function libraryValue(run: Run, path: string): Unknown {
  const value = unknown(run, () => ({ type: "dependency", name: path.replace(/^global\./, ""), accessChain: [] }));
  value.access = run.library.path(path);
  return value;
}

/** What an import from outside the project gives. */
export function libraryRoot(run: Run, path: string): Val {
  const read = firstRow(run, run.library.path(path), (each) => applyRead(run, each, undefined, path));
  return read ?? run.semantics.library(path) ?? libraryValue(run, path);
}

/** `readFrom` is the project's class, when that inherits the member. */
export function libraryMember(run: Run, holder: Unknown, name: string, readFrom: Val = holder): Val | undefined {
  const path = (holder.access as AccessPath).member(name);
  const rows = run.library.rowsFor(path);
  if (rows.length === 0) return builtInAt(run, path);
  // A wildcard row is about a library's members, and not about a name that the language gives to the library itself.
  if (!holder.parent && run.semantics.member(holder, name) === holder) return holder;
  const read =
    rows.some(({ row }) => READS.has(row.type)) && firstRow(run, path, (each) => applyRead(run, each, readFrom, name));
  if (read) return read;
  const isCalled = rows.some(({ row }) => !NEVER_CALLED.has(row.type));
  return isCalled ? unknownMember(run, holder, name) : builtInAt(run, path);
}

/** A pack may have a promise stand for its library's pending values, and describe their further methods. */
export function addedToPromises(run: Run, name: string): Val | undefined {
  const isDescribed = run.library.describes(run.library.path(ANY_PROMISE).member(name));
  return isDescribed ? unknownMember(run, libraryValue(run, ANY_PROMISE), name) : undefined;
}

/** What a `read` row gives for a key, in a language where keys are not members. */
export function libraryRead(run: Run, holder: Unknown, key: string): Val | undefined {
  const path = holder.watch && holder.access?.member(key);
  return (
    path && firstRow(run, path, (each) => (each.row.type === "read" ? applyRead(run, each, holder, key) : undefined))
  );
}

/** The middleware that a row says a value is, as for the last link of a chain of calls. */
export function describedMiddleware(run: Run, step: Unknown): Val | undefined {
  const apply = (each: PackRow): Val | undefined => {
    if (each.row.type !== "middleware") return undefined;
    each.row.onStep?.(step, each.context.api);
    return applyRead(run, each, undefined, step.key ?? "middleware");
  };
  return step.access && firstRow(run, step.access, apply);
}

/** Whether rows describe every library wrapper between a value and the project's function inside it. */
export function isKnownWrapper(run: Run, value: Val | undefined): boolean {
  if (value?.kind !== "unknown") return value !== undefined;
  const callee = value.madeBy?.callee;
  const path = callee?.kind === "unknown" ? callee.access : undefined;
  const isDescribed = path && firstRow(run, path, ({ row }) => row.type === "wrapper" || undefined);
  return isDescribed === true && isKnownWrapper(run, wrappedBy(value));
}

export function writeLibraryMember(run: Run, holder: Unknown, name: string, value: Val, path = holder.access): boolean {
  return (
    path !== undefined &&
    firstRow(run, path.member(name), (each) => applyWrite(run, each, holder, name, value)) === true
  );
}

export function callUnknown(run: Run, callee: Unknown, given: Args): Val {
  const name = callee.key ?? callee.access?.lastName ?? given.name;
  const call = callWith(given, name, given.receiver ?? callee.parent ?? (callee.reply && callee), given.args, callee);
  const inherited = name === run.semantics.constructorName ? undefined : callAsBase(run, callee, call);
  if (inherited) return inherited;
  const path = callee.access ?? run.library.path("?").member(name);
  const isRead =
    run.semantics.bareCallsAreReads && call.args.length === 0 && !call.keywords && !call.block && !call.constructs;
  if (!isRead && !callee.called) mark(run, callee, "called", true);
  const described = run.library.describes(path) && callByRows(run, path, call);
  if (described) {
    if (!run.unit) run.setUp.noteHandedOver(call);
    return described;
  }
  // A row may fit by a wildcard and then pass, which leaves the language's own method of that name.
  const isPassedOver = callee.parent && run.library.describes(callee.access);
  const builtIn = isPassedOver && call.receiver && run.semantics.member(call.receiver, name);
  if (builtIn && builtIn.kind !== "unknown") return callValue(run, builtIn, call);
  if (name === run.semantics.constructorName && initialisesBase(run, callee, call)) return run.nothing;
  if (call.receiver && STARTERS.has(name)) noteCodeBelow(run, call.receiver, name);
  if (isRead) return callee;
  if (call.receiver && !callee.access && !run.semantics.keysAreMembers && ADDERS.includes(name))
    noteAddedTo(run, call.receiver);
  const inner = wrappedBy(callee);
  if (inner) return throughWrapper(run, callee, call, callValue(run, inner, fromWrapper(run, inner, given)));
  if (callee.missing) {
    const label = describe(callee);
    addGap(run, { type: "unfollowedCall", callee: label, description: `The code behind ${label} was not found.` });
  }
  if (!callee.anonymous) noteUnknownCall(run, path.text);
  if (!callee.anonymous && !callee.access) noteBlindCall(run);
  const made = passThrough(run, callee, call) ?? intercepted(run, callee, call) ?? decoratedClient(run, callee, call);
  if (made) return made;
  if (!run.unit) noteServedByLibrary(run, call);
  handOver(run, call, callee);
  const result = callResult(run, call);
  result.anonymous = callee.anonymous;
  result.access = callee.access?.result();
  return result;
}

/** A wrapper that is called with nothing, as in `handleSubmit(save)()`, has arguments of its own for the function. */
function fromWrapper(run: Run, inner: Val, given: Args): Args {
  if (!run.unit || run.unit.current || inner.kind !== "function" || !takesNothing(given)) return given;
  const required = inner.node.parameters.filter(({ kind, fallback }) => kind === "positional" && !fallback);
  return { ...given, args: required.map(() => unknown(run)) };
}

/** A library's wrapper may put a helper's record in an envelope, or make a response where the helper gives nothing. */
function throughWrapper(run: Run, callee: Unknown, call: Args, result: Val): Val {
  const { unit, frame } = run;
  if (!unit?.current || !frame.fn || isKnownWrapper(run, callee)) return result;
  const given = alternatives(result.kind === "promise" ? result.value : result);
  if (frame.returnsCall && unit.returnsResponse && given.every(isNothing)) {
    awaited(run, result);
    return callResult(run, call);
  }
  for (const each of frame.returnsCall ? [] : given)
    if (each.kind === "object" && !each.cls && each.origin.isUnit) markOpen(run, each);
  return result;
}

/** Makes a call such as `Base.__init__(self, …)`, where the base is a library's class. */
function initialisesBase(run: Run, callee: Unknown, call: Args): boolean {
  const [self, ...args] = call.args;
  const bases = basesNamedBy(callee, self);
  if (self && bases.length > 0) initialiseBase(run, self, bases, callWith(call, call.name, self, args));
  return bases.length > 0;
}

/** The same for any other method, as in `Blueprint.route(self, "/")`. */
function callAsBase(run: Run, callee: Unknown, call: Args): Val | undefined {
  const [self, ...args] = call.args;
  const bases = run.semantics.keysAreMembers ? [] : basesNamedBy(callee, self);
  const method = self && bases.length > 0 && inheritedFromLibrary(run, self, bases, call.name);
  return method ? callValue(run, method, callWith(call, call.name, self, args)) : undefined;
}

function basesNamedBy({ parent }: Unknown, self: Val | undefined): Val[] {
  const path = parent?.kind === "unknown" ? parent.access : undefined;
  const ancestors = self?.kind === "object" && self.cls && path ? ancestorsOf(self.cls) : [];
  return ancestors.filter((each) => each.kind === "unknown" && each.access === path);
}

/** A command that extends a library's class is started by the library, which then calls the project's method. */
function noteCodeBelow(run: Run, receiver: Val, name: string): void {
  const cls = receiver.kind === "object" ? receiver.cls : receiver;
  if (cls?.kind !== "class" || !cls.site || !run.unit?.current) return;
  if (
    !/\b(raise|throw|fail!?)\s|\.\w+!\s/.test(cls.site.module.lowered?.text.slice(cls.site.start, cls.site.end) ?? "")
  )
    return;
  const callee = `${cls.name}.${name}`;
  addGap(run, {
    type: "unfollowedCall",
    callee,
    description: `${callee} is a library's, and may call code that raises an error.`,
  });
}

function callByRows(run: Run, path: AccessPath, call: Args): Val | undefined {
  return firstRow(run, path, (each) => applyCall(run, each, call, path.text));
}

function builtInAt(run: Run, path: AccessPath): Val | undefined {
  const value = path.isNoBuiltIn ? undefined : run.semantics.library(path.text);
  path.isNoBuiltIn = value === undefined;
  return value;
}

function firstRow<Result>(run: Run, path: AccessPath, apply: (row: PackRow) => Result | undefined): Result | undefined {
  for (const each of run.library.rowsFor(path)) {
    const result = run.library.guard(each.context, () => apply(each));
    if (result === undefined) continue;
    each.uses++;
    return result;
  }
  return undefined;
}
