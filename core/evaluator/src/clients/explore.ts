// Finds the requests of a project by running every function of the files near a client library.

import type { RawCodeStructure } from "@suss/extractor";
import type { FunctionNode, Span } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { countOnStack } from "../interpret/budget.js";
import { callFunction } from "../interpret/calls.js";
import { moduleFrame, runWhole } from "../interpret/modules.js";
import { callbacks, markEscaped } from "../interpret/unknown-calls.js";
import { LIMITS } from "../limits.js";
import { ROOT } from "../logic/path.js";
import { Origin } from "../project/origin.js";
import { contains, siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { partsOf } from "../trials/gives.js";
import { rootArguments } from "../units/inputs.js";
import { type FrameEnd, type Interest, inUnit, type UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import { stringOf } from "../values/make.js";
import type { Fn, Mod, Val } from "../values/types.js";
import type { Lead, Offer } from "./leads.js";
import { basesOf, methodsOf, receiverFor } from "./receivers.js";
import type { Sent } from "./requests.js";
import { Signs } from "./signs.js";
import { clientStructures } from "./summarise.js";
import type { Target } from "./url.js";

export interface FoundCall {
  readonly structure: RawCodeStructure;
  /** Where the request is sent, and the function that owns it. */
  readonly sender: string;
  readonly owner: string;
  /** The owner may be a wrapper, whose callers know more. */
  readonly isOpen: boolean;
  /** The wrappers that it went through. */
  readonly through: readonly string[];
}

export interface ExploredFile {
  readonly calls: FoundCall[];
  readonly offer: Offer;
}

interface Search {
  /** Absent when only the wrappers are wanted. */
  readonly calls: FoundCall[] | undefined;
  readonly wrappers: Set<string>;
  readonly templates: Set<string>;
  readonly signs: Signs;
  readonly functions: readonly Fn[];
  hasClient: boolean;
  steps: number;
  stepsInFunction: number;
  follows(fn: Fn): Interest;
  looksPromising(fn: Fn): boolean;
}

/** Characters of a function elsewhere that is still followed, as it may build a URL. */
const URL_BUILDER = 700;
/** Characters of a function that only hands a URL on to a wrapper. A longer one fetches what its data points to. */
const LONGEST_RELAY = 3_000;

export function exploreFile(
  run: Run,
  module: Mod,
  lead: Lead,
  senders: ReadonlySet<string>,
  listsCalls: boolean,
): { result: ExploredFile; origin: Origin } {
  const origin = new Origin(false);
  origin.files.add(module.file);
  run.origin = origin;
  runWhole(run, module);
  for (const { origin: own } of module.constants) origin.use(own);
  const isNear = ({ file }: Mod): boolean =>
    file === module.file || (senders.has(file) && !lead.closed.has(file)) || lead.through.has(file);
  const wrappers = new Set(run.setUp.clientFunctions.get(module.file));
  const templates = new Set<string>();
  const signs = new Signs(run, module, [lead.wrappers, wrappers, templates]);
  // A function that holds a whole library has paths all over it.
  const looksPromising = (fn: Fn): boolean => {
    const sign = signs.of(fn);
    return sign === "a client" || (sign === "a path" && search.stepsInFunction + run.steps < LIMITS.searchSteps * 6);
  };
  const leadsToClient = ({ node, member, frame: { module: home } }: Fn): boolean =>
    home !== module &&
    (lead.wrappers.has(member ?? node.name ?? "default") || (home === run.frame.module && senders.has(home.file)));
  const follows = (fn: Fn): Interest => {
    const { sideDepth } = run.frame;
    // A wrapper that calls itself after sending tries the same request again.
    if (run.unit?.pending?.length && countOnStack(run.frame, fn) > 0) return "none";
    if (lead.closed.has(fn.frame.module.file) && signs.of(fn) === "a client") return "none";
    if (isNear(fn.frame.module) && sideDepth === 0 && leadsToClient(fn)) return "wrapper";
    if (isNear(fn.frame.module) && (run.steps < LIMITS.searchSteps || looksPromising(fn))) return "near";
    const length = fn.node.end - fn.node.start;
    const isOwnHelper = sideDepth < 4 && fn.frame.module === run.frame.module && length < LIMITS.shortFunction;
    const longest = URL_BUILDER * (/url|uri|path|endpoint/i.test(fn.node.name ?? "") ? 2 : 1);
    return isOwnHelper || (length < longest && sideDepth < 2) ? "aside" : "none";
  };
  const made = [...module.made];
  const functions = made.filter((each) => each.kind === "function");
  const search: Search = {
    calls: listsCalls ? [] : undefined,
    wrappers,
    templates,
    signs,
    functions,
    hasClient: false,
    steps: 0,
    stepsInFunction: 0,
    follows,
    looksPromising,
  };
  const explore = (fn: Fn, self?: Val): void => {
    search.stepsInFunction = run.steps = 0;
    const maySend = (senders.has(fn.frame.module.file) && search.steps < LIMITS.searchSteps) || looksPromising(fn);
    if (maySend && isNear(fn.frame.module)) origin.use(exploreFunction(run, fn, search, self));
  };

  for (const each of made) {
    origin.use(each.origin);
    if (each.kind === "function") explore(each);
    else for (const method of methodsOf(each, senders)) explore(method, each);
  }
  for (const fn of module.fieldFunctions) explore(fn);
  if (run.setUp.requestFiles.has(module.file)) explore(topLevelOf(run, module));
  const { starImports, exports, text } = run.project.lower(module);
  const extendsClient = made.some((each) => basesOf(each).some((home) => home !== module && senders.has(home.file)));
  const handsOn = run.library.contexts.some(({ pack }) => pack.handsOnClient?.test(text));
  const offer = {
    wrappers: [...wrappers],
    templates: [...templates],
    hasClient: search.hasClient || handsOn || extendsClient || run.setUp.clientFiles.has(module.file),
    isBarrel: starImports.length > 0 || !functions.some(({ frame }) => frame.module === module),
    exports: exports === "all" || exports.size + starImports.length === 0 ? undefined : [...exports.keys()],
  };
  return { result: { calls: search.calls ?? [], offer }, origin };
}

function exploreFunction(run: Run, root: Fn, search: Search, self: Val | undefined): Origin {
  const { calls, follows } = search;
  let hasSent = false;
  const focus = siteOf(root);
  const takesRest = root.node.parameters.some(({ kind }) => kind === "rest");
  const found = (sent: Sent, structures: () => RawCodeStructure[]): void => {
    const owner = siteOf(sent.owner.fn as Fn);
    const isOwn = contains(focus, owner.module, owner);
    const isOpen =
      sent.wasReturned || sent.posted.isOpen || sent.targets.some((target) => target.isOpen || target.path === null);
    const handsOnUrl =
      sent.posted.isOpen ||
      sent.targets.some((target) => (target.isOpen || takesRest) && !/\w\/\{/.test(target.path ?? ""));
    hasSent = true;
    if (isOwn && calls ? isOpen : handsOnUrl && focus.end - focus.start < LONGEST_RELAY) {
      const isTemplate = !sent.wasReturned && !sent.posted.isOpen && sent.targets.every(takesOnlySegments);
      const names = isTemplate ? search.templates : search.wrappers;
      names.add(root.member ?? root.node.name ?? "default");
      if (root.owner?.name && root.member) names.add(`${root.owner.name}.${root.member}`);
    }
    if (!isOwn || !calls) return;
    const place = {
      sender: siteKey(sent.site),
      owner: siteKey(owner),
      isOpen,
      through: sent.through.map((each) => siteKey(siteOf(each.fn as Fn))),
    };
    calls.push(...structures().map((structure) => ({ structure: run.project.compact(structure), ...place })));
  };
  const body = (unit: UnitState): void => {
    const pending: Sent[] = [];
    const closures: Fn[] = [];
    Object.assign(unit, {
      closures,
      called: new Set<FunctionNode>(),
      linksCalls: true,
      sideSteps: LIMITS.sideCallSteps,
      matters: looksLikePath,
      follows,
    });
    unit.pending = pending;
    unit.observe = (frame) => watchFrame(run, frame, pending, found);
    unit.ignores = (span: Span): boolean =>
      pending.length === 0 &&
      run.frame.module === focus.module &&
      !search.signs.within(span, [...search.functions, ...closures]);
    const call = (fn: Fn, receiver: Val | undefined): void => {
      Object.assign(run, {
        path: fn.origin.isUnit ? fn.path : ROOT,
        exits: [],
        steps: 0,
        stepLimit: LIMITS.librarySteps,
      });
      unit.segment.sideSteps = 0;
      const result = callFunction(run, fn, { name: "", receiver, ...rootArguments(run, fn) });
      search.hasClient ||=
        unit.hasMadeClient && (!hasSent || root.owner !== undefined || partsOf(result).some(isOfPack));
      search.steps += run.steps;
      search.stepsInFunction += run.steps;
      run.steps = 0;
    };
    call(root, self ?? receiverFor(run, root));
    for (const closure of closures) {
      const isNew = !unit.called?.has(closure.node) && contains(focus, closure.frame.module, closure.node);
      if (isNew && (search.steps < LIMITS.searchSteps || search.looksPromising(closure))) call(closure, undefined);
      unit.called?.add(closure.node);
    }
  };
  return inUnit(run, focus, body, ({ origin }) => origin);
}

function isOfPack(value: Val): boolean {
  return value.kind === "unknown" && value.access?.isOfPack === true;
}

/** In `/users/{id}/posts` a parameter is one segment. In `/api/{path}` it may be many. */
function takesOnlySegments({ path, origin, isPartUnread }: Target): boolean {
  if (path === null || origin === "?" || isPartUnread || !/^\/[\w-]/.test(path)) return false;
  return (
    !/\{[^}]*(path|url|uri|endpoint|route|resource|suffix)[^}]*\}/i.test(path) &&
    /(\w|(id|slug|name|key|token)\})\/?$/i.test(path)
  );
}

function watchFrame(
  run: Run,
  frame: Frame,
  pending: Sent[],
  found: (sent: Sent, structures: () => RawCodeStructure[]) => void,
): FrameEnd {
  const unit = run.unit as UnitState;
  const start = run.path;
  const promisesBefore = unit.promises.length;
  return (returns, others) => {
    if (pending.length === 0) return;
    for (const sent of pending.filter(({ owner }) => owner === frame)) {
      const { response } = sent.watched;
      const given = returns
        .flatMap(({ value }) => alternatives(value))
        .flatMap((value) => alternatives(value.kind === "promise" ? value.value : value));
      const isReturned = given.some(
        (value) =>
          value === response ||
          (value.kind === "object" && [...value.fields.values()].some((field) => field.value === response)),
      );
      sent.wasReturned ||= isReturned;
      const leavesSight = !frame.inFocus && frame.call && callbacks.has(frame.call);
      if (isReturned && frame.caller?.fn && !leavesSight) {
        sent.through.push(frame);
        sent.owner = frame.caller;
        continue;
      }
      pending.splice(pending.indexOf(sent), 1);
      if (isReturned || response.escaped) Object.assign(sent, { wasReturned: true }).watched.isUsed = false;
      for (const value of given) markEscaped(run, value);
      const floating = unit.promises
        .slice(promisesBefore)
        .filter(({ consumed }) => !consumed)
        .flatMap(({ errors }) => errors);
      const errors = [...others.filter(({ type }) => type === "throw" || type === "end"), ...floating];
      found(sent, () => clientStructures(run, sent, { start, end: run.path, returns, errors }));
    }
  };
}

function topLevelOf(run: Run, module: Mod): Fn {
  const { text, body } = run.project.lower(module);
  const span = { start: 0, end: text.length };
  const node: FunctionNode = {
    type: "function",
    ...span,
    name: "module",
    parameters: [],
    ownSelf: false,
    body: () => ({ type: "block", ...span, body }),
  };
  return {
    kind: "function",
    node,
    scope: module.scope,
    frame: moduleFrame(run, module),
    path: ROOT,
    origin: run.origin,
  };
}

function looksLikePath(value: Val): boolean {
  const texts = value.kind === "text" ? value.parts : [stringOf(value)];
  return texts.some((text) => typeof text === "string" && text.includes("/") && !/\s/.test(text));
}
