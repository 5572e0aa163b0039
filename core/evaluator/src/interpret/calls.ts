import { convertedBody } from "../clients/converters.js";
import { joinedPath } from "../clients/joins.js";
import { Frame } from "../frame.js";
import { callUnknown } from "../library/calls.js";
import { LIMITS } from "../limits.js";
import { withOwnWork } from "../logic/bdd.js";
import { chance } from "../logic/path.js";
import { noteBody } from "../project/parts.js";
import { contains } from "../project/places.js";
import type { Exit, Run } from "../run.js";
import { defer, passOver, throwsItself, unfinished } from "../trials/pass-over.js";
import { innermost } from "../units/functions.js";
import { addGap } from "../units/gaps.js";
import { nameOfFunction } from "../units/structure.js";
import { alternatives, narrow } from "../values/choice.js";
import { ABSENT, callWith, copyOf, object, rebound, unknown } from "../values/make.js";
import { noteBlindCall, noteUnreadCode } from "../values/own-failures.js";
import { Scope } from "../values/scope.js";
import type { Args, Fn, Option, Val } from "../values/types.js";
import { bodyWithOneCall } from "../wrappers/one-call.js";
import { countOnStack, withinBudget } from "./budget.js";
import { isCentral } from "./central.js";
import { allocate, construct, wrappedBy } from "./classes.js";
import { classOf, typedUnknown, withType } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { branch, merge, rejoin, split } from "./flow.js";
import { generated } from "./generators.js";
import { mayGiveUp, unlessExhausting, unlessTooCostly } from "./give-up.js";
import { lend } from "./lend.js";
import { bindParameters } from "./parameters.js";
import { promise } from "./promises.js";
import { readOnce } from "./readers.js";
import { callResult, handOver, runExecutor, watchThunk } from "./unknown-calls.js";

export function callValue(run: Run, callee: Val, call: Args): Val {
  if (run.isDead) return run.nothing;
  run.unit?.calling?.(callee, call);
  switch (callee.kind) {
    case "function":
      if (callee === run.unit?.substitute?.fn) return callFunction(run, run.unit.substitute.by, call);
      if (callee.bound) return callFunction(run, callee, withBound(callee, call));
      return run.semantics.bareCallsAreReads ? readOnce(run, callee, call) : callFunction(run, callee, call);
    case "native":
      if (!run.unit) run.setUp.noteHandedOver(call);
      return noteClass(run, callee.run(withBound(callee, call)) ?? run.nothing);
    case "unknown":
      return callUnknown(run, callee, call);
    case "choice":
      return callEach(run, callee, call);
    default: {
      const special = run.semantics.call?.(callee, call);
      if (special) return special;
      if (callee.kind === "class") return construct(run, callee, call);
      const isRead = run.semantics.bareCallsAreReads && call.args.length === 0 && !call.keywords && !call.block;
      if (isRead && callee !== run.nothing) return callee;
      handOver(run, call, callee);
      return callResult(run, call);
    }
  }
}

function noteClass({ unit }: Run, result: Val): Val {
  if (result === unit?.controller?.cls) unit.questions?.noteClass();
  return result;
}

function callEach(run: Run, callees: Val, call: Args): Val {
  return split(run, callees, (each) => callValue(run, each, withKeywordsOnPath(run, call)));
}

/** The test that picks a callee often also decides which keywords were put into the dictionary that is spread for it. */
function withKeywordsOnPath(run: Run, call: Args): Args {
  const given = [...(call.keywords ?? [])];
  const present = given.filter(([, value]) => narrow(run, value) !== ABSENT);
  return present.length === given.length ? call : { ...call, keywords: new Map(present) };
}

/** A function with its receiver and first arguments fixed. */
export function bind(callee: Val, receiver: Val | undefined, args: readonly Val[] = []): Val {
  if (callee.kind === "unknown" && wrappedBy(callee)) {
    const copy = copyOf(callee);
    const { madeBy } = callee;
    const boundArgs = madeBy?.args.map((arg) => bind(arg, receiver, args));
    copy.madeBy = madeBy && callWith(madeBy, madeBy.name, madeBy.receiver, boundArgs, madeBy.callee);
    return copy;
  }
  if (callee.kind !== "function" && callee.kind !== "native") return callee;
  const bound = { receiver: callee.bound?.receiver ?? receiver, args: callee.bound?.args.concat(args) ?? args };
  return callee.kind === "function"
    ? rebound(callee, bound)
    : Object.assign({}, callee, { bound, known: undefined, tags: undefined });
}

/** `self` replaces the one that the function was written under. */
export function callFunction(run: Run, fn: Fn, call: Args, self?: Val): Val {
  const { node } = fn;
  const caller = run.frame;
  const { module } = fn.frame;
  if (run.unit) run.origin.files.add(module.file);
  else noteBody(fn);
  const foreseen =
    run.unit?.pending && (run.unit.tracing?.standIn(fn, call) ?? joinedPath(fn, call) ?? convertedBody(run, fn, call));
  if (foreseen) return foreseen;
  const instance = call.constructs && !fn.owner && !call.receiver && node.ownSelf ? newInstance(run, fn) : undefined;
  const leaveSegment = run.unit?.enter?.(fn);
  const focus = run.unit?.segment.focus;
  const isOwned = run.unit?.owns?.(fn) === true;
  const own = self ?? instance ?? (node.ownSelf ? (call.receiver ?? someInstance(run, fn)) : fn.frame.self);
  const frame = new Frame(module, new Scope(fn.scope, true), own, fn.frame.nesting);
  frame.fn = fn;
  frame.call = call;
  frame.caller = caller;
  frame.defining = self?.kind === "class" ? self : (caller.defining ?? fn.frame.defining);
  frame.depth = caller.depth + 1;
  frame.inFocus = isOwned || (focus !== undefined && contains(focus, module, node));
  const isDemoted = run.unit?.hasGivenUp === true && !frame.inFocus && caller.fn !== undefined;
  frame.sideDepth = isOwned || (!isDemoted && isCentral(run, fn, call)) ? 0 : caller.sideDepth + 1;
  frame.answers = !caller.fn || fn.handedOver === true || node === run.unit?.segment.fn?.node || caller.returnsCall;
  frame.yielded = node.generator ? [] : undefined;
  const spared = leaveSegment
    ? undefined
    : (defer(run, frame) ?? (frame.sideDepth === 1 ? passOver(run, frame) : undefined));
  if (spared) return spared;
  const start = run.path;
  const thunk = watchThunk(run, call);
  const result = followInTier(run, frame, caller);
  leaveSegment?.();
  const isQueued = thunk && !run.unit?.called?.has(thunk.node) && (!result || result.kind === "promise");
  if (isQueued) return callValue(run, thunk, { name: "", args: [] });
  if (!result) return skip(run, fn, call);
  if (!run.unit) noteWrapping(result, wrappedFirst(fn, call), caller);
  if (frame.yielded) return generated(run, frame.yielded, start);
  const isDefault = result.kind === "object" || (result.kind === "literal" && typeof result.value === "boolean");
  if (isDefault && own.kind === "unknown") return unlessOverridden(run, fn, own, call, result);
  return instance && result.kind === "literal" ? instance : withType(run, result, node.returns, fn);
}

/** What an abstract class gives by default says nothing of the fields or the answer that a subclass would give. */
function unlessOverridden(run: Run, fn: Fn, receiver: Val, call: Args, result: Val): Val {
  if (!fn.owner || fn.owner !== classOf(receiver) || !run.semantics.isAbstract?.(fn.owner)) return result;
  const overridden = (): Val => withType(run, callResult(run, call), fn.node.returns, fn);
  return branch(
    run,
    chance(() => `${call.name} is overridden`),
    overridden,
    () => result,
  );
}

function newInstance(run: Run, fn: Fn): Val {
  const cls = run.semantics.classBehind?.(fn);
  return cls?.kind === "class" ? allocate(run, cls) : object(run);
}

/** A method that is called with no receiver was bound by something that was not read. */
function someInstance(run: Run, { owner, member = "" }: Fn): Val {
  return owner?.members.has(member) ? typedUnknown(run, owner) : unknown(run);
}

function followInTier(run: Run, frame: Frame, caller: Frame): Val | undefined {
  if (frame.sideDepth === 1) return unlessTooCostly(run, frame, follow, followAlone);
  if (mayGiveUp(run, frame, caller)) return unlessExhausting(run, frame, follow, followAsSide);
  // A side call at set-up, such as a script's `main`, may build the whole application.
  const isBelowSide = !run.unit && frame.sideDepth < caller.sideDepth;
  return isBelowSide ? followWithOwnWork(run, frame) : follow(run, frame);
}

function followAsSide(run: Run, frame: Frame): Val | undefined {
  const again = frame.with({ scope: new Scope(frame.fn?.scope, true), sideDepth: 1 });
  return unlessTooCostly(run, again, follow, followAlone);
}

function followWithOwnWork(run: Run, frame: Frame): Val | undefined {
  return withOwnWork(LIMITS.setUpNodes, () => follow(run, frame));
}

function follow(run: Run, frame: Frame): Val | undefined {
  return withinBudget(run, frame, enter);
}

/** A guard such as `findOr404` must not be lost because what it calls costs too much. */
function followAlone(run: Run, frame: Frame): Val | undefined {
  if (!run.unit?.trial && !throwsItself(run, frame)) return undefined;
  return follow(run, frame.with({ scope: new Scope(frame.fn?.scope, true), sideDepth: LIMITS.sideDepth }));
}

function enter(run: Run, frame: Frame): Val {
  const passedOver = frame.sideDepth > 1 && passOver(run, frame);
  if (passedOver) return passedOver;
  const fn = frame.fn as Fn;
  run.setUp.noteCall(fn, frame.call);
  return fn.node.async && !fn.node.generator ? promiseOf(run, frame) : runInFrame(run, frame);
}

function promiseOf(run: Run, frame: Frame): Val {
  return promise(run, () => runInFrame(run, frame));
}

function runInFrame(run: Run, frame: Frame): Val {
  const outer = run.frame;
  run.frame = frame;
  try {
    return runBody(run, frame.fn as Fn, frame);
  } finally {
    run.frame = outer;
  }
}

/** A call that takes a function and gives a new one, perhaps inside a library's wrapper, wraps the first. */
function noteWrapping(result: Val, args: readonly Val[], caller: Frame): void {
  if (result.kind === "choice") for (const each of alternatives(result)) noteWrapping(each, args, caller);
  const made = result.kind === "unknown" ? wrappedBy(result) : result;
  if (made?.kind === "unknown") noteWrapping(made, args, caller);
  if (made?.kind !== "function" || made.frame.depth <= caller.depth) return;
  made.wraps ??= args.find((arg) => arg.kind === "function" && arg.node !== made.node);
}

/** A function that takes any number of steps has the handler as its last. */
function wrappedFirst({ node }: Fn, { args }: Args): readonly Val[] {
  return node.parameters[0]?.kind === "rest" && args.length > 1 ? args.toReversed() : args;
}

function runBody(run: Run, fn: Fn, frame: Frame): Val {
  const start = run.path;
  const mark = run.exits.length;
  const observe = run.unit?.observe?.(frame);
  bindParameters(run, fn, frame.call as Args);
  const isWrapper = run.unit?.current && fn.frame.fn && frame.sideDepth === 0 && fn.wraps;
  evaluate(run, isWrapper ? bodyWithOneCall(fn.node) : fn.node.body());
  const returns = takeReturns(run, mark, frame);
  observe?.(returns, run.exits.slice(mark));
  // Most functions have one way out.
  if (run.exits.length === mark && returns.length === (run.isDead ? 1 : 0)) {
    run.path = start;
    return returns[0]?.value ?? run.nothing;
  }
  const ways: Option[] = returns.map(({ path, value }) => ({ path, value }));
  if (!run.isDead) ways.push({ path: run.path, value: run.nothing });
  return run.exits.length > mark ? merge(run, start, ways) : rejoin(run, start, ways);
}

function takeReturns({ exits }: Run, mark: number, frame: Frame): Exit[] {
  const returns: Exit[] = [];
  let kept = mark;
  for (let at = mark; at < exits.length; at++) {
    const exit = exits[at] as Exit;
    if (exit.type === "return" && exit.frame === frame) returns.push(exit);
    else exits[kept++] = exit;
  }
  while (exits.length > kept) exits.pop();
  return returns;
}

/** A call that is not followed may do anything with what it is given. */
function skip(run: Run, fn: Fn, call: Args): Val {
  // The gap names the call that a reader of the handler can see.
  let outer = { fn, call };
  for (let frame: Frame | undefined = run.frame; frame?.fn && frame.call && frame.sideDepth > 0; frame = frame.caller)
    outer = { fn: frame.fn, call: frame.call };
  // What a decorator makes goes by the name of the function that it wraps.
  const callee = nameOfFunction(innermost(outer.fn) ?? outer.fn) ?? (outer.call.name || "a function");
  noteUnreadCode(run);
  noteBlindCall(run);
  const isRecursive = countOnStack(run.frame, fn) > 0;
  if (!isRecursive)
    addGap(
      run,
      run.unit?.registered?.shallow
        ? {
            ...unfinished(callee, outer.fn),
            description: `${callee} was not followed: only the unit's own body is read.`,
          }
        : unfinished(callee, outer.fn),
      "budget",
    );
  lend(run, fn, call);
  runExecutor(run, fn, call);
  const result = callResult(run, call);
  // A route that later calls a method of it must say that the method was not read.
  if (!run.unit && !isRecursive) result.missing = true;
  return withType(run, result, fn.node.returns, fn);
}

function withBound({ bound }: { bound?: Fn["bound"] }, call: Args): Args {
  return bound ? callWith(call, call.name, bound.receiver ?? call.receiver, bound.args.concat(call.args)) : call;
}
