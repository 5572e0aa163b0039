// Runs one function, and the closures that it makes, to see which requests it sends and which it only hands on.

import type { RawCodeStructure } from "@suss/extractor";
import type { FunctionNode } from "@suss/syntax";
import type { Carrier } from "../bodies/carriers.js";
import { carriersOf } from "../bodies/hand-offs.js";
import type { Frame } from "../frame.js";
import { callFunction } from "../interpret/calls.js";
import { isCalledAs } from "../library/call-as.js";
import { Exhausted, LIMITS } from "../limits.js";
import { withOwnWork } from "../logic/bdd.js";
import { chance, extend, type Path, ROOT } from "../logic/path.js";
import type { Origin } from "../project/origin.js";
import { calleeText, contains, siteKey, siteOf, sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { partsOf } from "../trials/gives.js";
import { rootArguments } from "../units/inputs.js";
import { type FrameEnd, type Interest, inUnit, type UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import { forgetFlags, openChangedRecords } from "../values/later-writes.js";
import type { Args, Fn, Val } from "../values/types.js";
import type { Borrowers } from "./borrowers.js";
import { withSecondLook } from "./doubt.js";
import type { FoundCall } from "./found-calls.js";
import { watchFrame } from "./frame-ends.js";
import { hasNoWordOfItsOwn, mayBeAnyPath, takesOnlySegments } from "./open-paths.js";
import { takesNothing } from "./owners.js";
import { isPrepared, preparedFields, variablesHolding } from "./prepared.js";
import { receiverFor } from "./receivers.js";
import type { Sent } from "./requests.js";
import type { Signs } from "./signs.js";
import { clientStructures } from "./summarise.js";
import { looksLikePath } from "./url.js";
import type { Worded } from "./worded.js";

/** The search of one file. */
export interface Search {
  /** Absent when only the wrappers are wanted. */
  readonly calls: FoundCall[] | undefined;
  readonly worded: Worded;
  readonly carriers: Carrier[];
  readonly wrappers: Set<string>;
  readonly templates: Set<string>;
  /** What the file has been seen to send by, such as a wrapper under another name or one that a hook gave. */
  readonly callees: Set<string>;
  readonly signs: Signs;
  readonly borrowers: Borrowers;
  /** The functions that take nothing and send a request for their own ends, as one that renews a token does. */
  readonly errands: Set<FunctionNode>;
  readonly functions: readonly Fn[];
  hasClient: boolean;
  steps: number;
  stepsInFunction: number;
  follows(fn: Fn, call: Args | undefined): Interest;
  looksPromising(fn: Fn): boolean;
}

/** Characters of a function that only hands a URL on to a wrapper. A longer one fetches what its data points to. */
const LONGEST_RELAY = 3_000;
const COMMENT = /^[ \t]*(\/\/|\/?\*|# ).*\n/gm;

/** What has been seen to send by one of these sends by the others too. */
const VERB = /(?<!^this|^self)\.(get|post|put|patch|delete)$/;
const OPTIONS = /^base$|config$|^(\w*o|\w+O)ptions$|^opts$/i;

/** A class as `self` stands for a new instance of it. */
export function exploreFunction(run: Run, root: Fn, search: Search, self: Val | undefined): Origin {
  const { calls, follows } = search;
  /** The functions that a request was sent in or through. */
  const senders = new Set<FunctionNode | undefined>();
  const focus = siteOf(root);
  const takesRest = root.node.parameters.some(({ kind }) => kind === "rest");
  // Once options are merged or copied, the URL in them no longer shows that it came from a parameter.
  const takesOptions = root.node.parameters.some(({ target }) => target.type === "name" && OPTIONS.test(target.name));
  const found = (sent: Sent, structures: () => RawCodeStructure[]): void => {
    const owner = siteOf(sent.owner.fn as Fn);
    // A helper elsewhere may be given the function that sends, and keep the response.
    const isInFocus = contains(focus, owner.module, owner) || sent.through.some(({ inFocus }) => inFocus);
    const isOwn = isInFocus || search.borrowers.has(owner.module) || isCalledAs(sent.owner.fn as Fn);
    const isOpen =
      sent.wasReturned ||
      sent.posted.isOpen ||
      sent.targets.some((target) => target.isOpen || target.path === null || target.method === null);
    const handsOnUrl =
      sent.posted.isOpen ||
      (takesOptions && sent.targets.some(({ path }) => path === null)) ||
      // A subclass may say where the method of a base class sends.
      (!isOwn && root.owner !== undefined && sent.targets.some(hasNoWordOfItsOwn)) ||
      sent.targets.some((target) => (target.isOpen || takesRest) && mayBeAnyPath(target));
    // Wording the outcomes may use up the work that is left, and the function must then be run again by itself.
    const own = isOwn && calls && !belongsToField(sent) ? search.worded.of(sent, isOpen, structures) : [];
    // A hook may hold the calls of a whole API, where a library has paths and sends to none.
    if (own.length > 0 && !handsOnUrl && sent.targets.every(({ path }) => path !== null)) search.stepsInFunction = 0;
    for (const { fn } of [sent.owner, ...sent.through]) senders.add(fn?.node);
    if (isOwn && calls ? isOpen : handsOnUrl && sourceOf(root).replace(COMMENT, "").length < LONGEST_RELAY) {
      const isTemplate = !sent.wasReturned && !sent.posted.isOpen && sent.targets.every(takesOnlySegments);
      const names = isTemplate ? search.templates : search.wrappers;
      names.add(root.member ?? root.node.name ?? "default");
      if (root.owner?.name && root.member) names.add(`${root.owner.name}.${root.member}`);
    }
    const { fn, call } = sent.owner;
    if (fn && call && !fn.frame.fn && !sent.wasReturned && takesNothing(call)) search.errands.add(fn.node);
    if (sent.ownCall && owner.module === search.signs.module)
      search.callees.add(calleeText(owner.module, sent.ownCall).replace(VERB, ""));
    const place = {
      sender: siteKey(sent.site),
      owner: siteKey(owner),
      body: `${siteKey(owner)} ${sent.ownCall?.start}`,
      isOpen,
      handsOnUrl,
      definition: contains(focus, owner.module, owner) ? nameForCallers(run, root) : undefined,
      through: sent.through.map((each) => siteKey(siteOf(each.fn as Fn))),
    };
    calls?.push(...own.map((structure) => ({ structure, ...place })));
    if (own.length > 0 && !handsOnUrl) search.carriers.push(...carriersOf(sent, place.body, run.unit?.addedFields));
  };
  /** What helpers gave this function to send with later, as in `const save = handlerFor({ url })`. */
  const prepared = new Set<Val>();
  /** Whoever is given such a function may call it: this function's markup, or its own callers. */
  const notePrepared = (frame: Frame, result: Val): void => {
    const isFromHelper = !frame.inFocus && frame.caller?.inFocus && isPrepared(result, frame.caller);
    if (isFromHelper && search.signs.of(result)) prepared.add(result);
    // So may a function that is handed what a hook gave, as in `loadNotes(request)`.
    const given = !frame.inFocus && frame.caller?.inFocus ? partsOf(result, 1) : [];
    for (const part of given) if (part.kind === "function" && search.borrowers.sends(part)) prepared.add(part);
    const names = preparedFields(result, frame, search.signs);
    if (frame.caller?.fn) for (const name of names) search.signs.mark(name);
    else if (frame.fn === root && names.length > 0) search.wrappers.add(root.member ?? root.node.name ?? "default");
  };
  const body = (unit: UnitState): void => {
    const pending: Sent[] = [];
    /** The requests whose functions were given up before their end. */
    const unfinished: Sent[] = [];
    const closures: Fn[] = [];
    Object.assign(unit, {
      closures,
      called: new Set<FunctionNode>(),
      addedFields: new Set<string>(),
      linksCalls: true,
      sideSteps: LIMITS.sideCallSteps,
      matters: looksLikePath,
      follows,
      pending,
      observe(frame: Frame): FrameEnd {
        const settle = watchFrame(run, frame, pending, found);
        return (returns, others) => {
          if (!frame.caller?.fn || frame.caller.inFocus) for (const { value } of returns) notePrepared(frame, value);
          settle(returns, others);
        };
      },
      ignores(span) {
        if (pending.length > 0 || run.frame.module !== search.signs.module) return false;
        if (prepared.size > 0) for (const name of variablesHolding(run, prepared)) search.signs.mark(name);
        return !search.signs.within(span, [...search.functions, ...closures]);
      },
    } satisfies Partial<UnitState>);
    let wasCutShort = false;
    // A component may have a hundred callbacks, and one that is too large must not hide the others.
    const call = (fn: Fn, receiver: Val | undefined, path = fn.origin.isUnit ? fn.path : ROOT): void => {
      const resume = run.suspend();
      try {
        withOwnWork(LIMITS.logicNodes, () => callOnPath(fn, receiver, path));
      } catch (error) {
        if (!(error instanceof Exhausted)) throw error;
        resume();
        search.steps += LIMITS.searchSteps;
        wasCutShort = true;
      }
      unfinished.push(...pending.splice(0));
    };
    const callOnPath = (fn: Fn, receiver: Val | undefined, path: Path): void => {
      Object.assign(run, {
        path,
        exits: [],
        steps: 0,
        stepLimit: LIMITS.librarySteps,
      });
      unit.segment.sideSteps = 0;
      const result = callFunction(run, fn, { name: "", receiver, ...rootArguments(run, fn) });
      search.hasClient ||=
        unit.hasMadeClient && (senders.size === 0 || root.owner !== undefined || partsOf(result).some(isOfPack));
      // A hook such as `useApi()` gives a client that was made elsewhere, or an instance of the project's own class.
      const isGiven = (part: Val): boolean =>
        (senders.size === 0 || (part.kind === "object" && part.cls !== undefined)) && search.borrowers.sends(part);
      search.hasClient ||= [...alternatives(result), ...partsOf(result)].some(isGiven);
      search.steps += run.steps;
      search.stepsInFunction += run.steps;
      const isConstructor = receiver && fn.member === run.semantics.constructorName;
      const made = [...(isConstructor ? [receiver] : partsOf(result)), ...search.borrowers.takeBuilt()];
      for (const part of made) exploreBorrowers(run, part, search, run.origin);
      run.steps = 0;
    };
    const explore = (fn: Fn, receiver?: Val, path?: Path): void =>
      withSecondLook(
        unit,
        fn,
        () => call(fn, receiver, path),
        () => !senders.has(fn.node) && search.signs.sendsItself(fn, closures),
      );
    const rootReceiver = !self || self.kind === "class" ? receiverFor(run, root, self) : self;
    explore(root, rootReceiver);
    // The callbacks that it runs may have used up its steps before it made the others.
    if (wasCutShort && closures.some(({ node }) => unit.called?.has(node))) {
      unit.skipsClosures = true;
      call(root, rootReceiver);
      unit.skipsClosures = false;
    }
    const seen = new Set<FunctionNode>();
    for (const closure of closures) {
      const { node, frame, path } = closure;
      if (seen.has(node) || !contains(focus, frame.module, node)) continue;
      seen.add(node);
      // The call that was met may have left before the request, or have run out of steps.
      const isRead = unit.called?.has(node) && (senders.has(node) || !search.signs.sendsItself(closure, closures));
      if (isRead || !(search.steps < LIMITS.searchSteps || search.looksPromising(closure))) continue;
      forgetFlags(run, closure);
      openChangedRecords(run, closure);
      unit.called?.delete(node);
      // It may not have run before the next one does, so what it changes is not certain.
      const runs = chance(() => `${node.name ?? "a callback"} runs`);
      explore(closure, undefined, extend(path, runs, true));
      unit.called?.add(node);
    }
    for (const sent of unfinished) found(sent, () => clientStructures(run, sent, undefined));
  };
  return inUnit(run, focus, body, ({ origin }) => origin);
}

/** Explores what a value holds that was handed a client. That is not the file's own code, and spends none of its steps. */
export function exploreBorrowers(run: Run, value: Val, search: Search, origin: Origin): void {
  search.borrowers.forEachIn(value, ({ fn, receiver }) => {
    const own = { ...search, wrappers: new Set<string>(), templates: new Set<string>(), steps: 0 };
    origin.use(exploreFunction(run, fn, own, receiver));
  });
}

/** The constructor sets some fields. Each of those is explored by itself, and its requests are listed under its name. */
function belongsToField({ owner: { fn }, ownCall }: Sent): boolean {
  if (!fn?.owner || !ownCall || (fn.node.start <= ownCall.start && ownCall.end <= fn.node.end)) return false;
  return fn.frame.module.fieldFunctions.some(({ node }) => node.start <= ownCall.start && ownCall.end <= node.end);
}

/** A default export, a constructor and a method that a library's base class calls need no name where they are used. */
function nameForCallers({ semantics }: Run, { member, node, owner, frame }: Fn): string | undefined {
  const name = member ?? node.name ?? "";
  const exports = frame.module.lowered?.exports;
  const isDefault = exports !== "all" && exports?.get("default") === name;
  const isImplied = isDefault || name === semantics.constructorName || (owner?.bases.length ?? 0) > 0;
  return !isImplied && !frame.fn && /^(?!default$|module$)[a-z]\w*$/i.test(name) ? name : undefined;
}

function isOfPack(value: Val): boolean {
  return value.kind === "unknown" && value.access?.isOfPack === true;
}
