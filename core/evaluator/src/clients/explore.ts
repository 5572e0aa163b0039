// Finds the requests of a file by running those of its functions that may send one.

import type { FunctionNode } from "@suss/syntax";
import type { Carrier } from "../bodies/carriers.js";
import { countOnStack } from "../interpret/budget.js";
import { classOf } from "../interpret/declared-types.js";
import { moduleFrame, runWhole } from "../interpret/modules.js";
import { LIMITS } from "../limits.js";
import { ROOT } from "../logic/path.js";
import { Origin } from "../project/origin.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Interest } from "../units/state.js";
import type { Args, Cell, Fn, Mod, Val } from "../values/types.js";
import { Borrowers } from "./borrowers.js";
import { exploreBorrowers, exploreFunction, type Search } from "./explore-function.js";
import type { FoundCall } from "./found-calls.js";
import type { Lead, Offer } from "./leads.js";
import { stackOf, takesNothing } from "./owners.js";
import { basesOf, inheritedRequests, methodsOf, unmadeSubclasses } from "./receivers.js";
import { Signs } from "./signs.js";
import { Worded } from "./worded.js";

export interface ExploredFile {
  readonly calls: FoundCall[];
  readonly carriers: Carrier[];
  readonly offer: Offer;
}

/** Characters of a function elsewhere that is still followed, as it may build a URL. */
const URL_BUILDER = 700;
const FIELD_FOR_SUBCLASSES = /\bprotected (?:readonly )?[\w$]+ *[:=]([^;,\n]*)/g;
/** A hook may give an imported client, alone or as a field. */
const RETURNED = /(?:=>|\breturn)\s*([\w$]+(?=\s*(?:[;}\n]|$))|\(?\{[\w$\s,:.]*\})/g;
/** A wrapper calls these for every request, and they say nothing of its URL or its body. */
const CHORE = /^_?((get|read|pick|load|parse)\w*(token|cookie|jwt|csrf)|(emit|track|record)\w*(telemetry|metrics?))$/i;
const URL_NAME = /url|uri|path|endpoint/i;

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
  // A base class may send through a wrapper of the project's, and import no client itself.
  const sends = ({ file }: Mod): boolean => senders.has(file) || lead.through.has(file);
  const wrappers = new Set(run.setUp.clientFunctions.get(module.file));
  const templates = new Set<string>();
  const callees = new Set<string>();
  const signs = new Signs(run, module, [lead.wrappers, wrappers, templates, callees]);
  const borrowers = new Borrowers(run, isNear, [lead.wrappers, lead.offered, wrappers]);
  // A function that holds a whole library has paths all over it.
  const looksPromising = (fn: Fn): boolean => {
    const sign = signs.of(fn);
    return sign === "a client" || (sign === "a path" && search.stepsInFunction + run.steps < LIMITS.searchSteps * 6);
  };
  const leadsToClient = ({ node, member, frame: { module: home } }: Fn): boolean =>
    home !== module &&
    (lead.wrappers.has(member ?? node.name ?? "default") || (home === run.frame.module && senders.has(home.file)));
  const follows = (fn: Fn, call: Args | undefined): Interest => {
    const { sideDepth } = run.frame;
    // A wrapper that calls itself after sending tries the same request again.
    if (run.unit?.pending?.length && countOnStack(run.frame, fn) > 0) return "none";
    if (run.frame.fn && call && takesNothing(call) && search.errands.has(fn.node)) return "none";
    if (lead.closed.has(fn.frame.module.file) && signs.of(fn) === "a client") return "none";
    if (isReshapingAtLength(run) && !signs.of(fn) && call?.args.every(isData)) return "none";
    if (run.frame.fn && !run.frame.inFocus && CHORE.test(fn.node.name ?? "") && !signs.of(fn)) return "none";
    if (isNear(fn.frame.module) && sideDepth === 0 && leadsToClient(fn)) return "wrapper";
    if (call && sideDepth === 0 && borrowers.isLending(fn, call)) return "wrapper";
    if (isUrlTable(fn)) return "wrapper";
    if (borrowers.has(fn.frame.module)) return "near";
    if (isNear(fn.frame.module) && (run.steps < LIMITS.searchSteps || looksPromising(fn))) return "near";
    const length = fn.node.end - fn.node.start;
    const isOwnHelper = sideDepth < 4 && fn.frame.module === run.frame.module && length < LIMITS.shortFunction;
    const longest = URL_BUILDER * (URL_NAME.test(fn.node.name ?? "") ? 2 : 1);
    const spellsUrl = length < LIMITS.shortFunction && call?.args.some((arg) => classOf(arg)?.name === "URL");
    return isOwnHelper || spellsUrl || (length < longest && sideDepth < 2) ? "aside" : "none";
  };
  const made = [...module.made];
  const functions = made.filter((each) => each.kind === "function");
  const search: Search = {
    calls: listsCalls ? [] : undefined,
    worded: new Worded(run.project),
    carriers: [],
    wrappers,
    templates,
    callees,
    signs,
    borrowers,
    errands: new Set(),
    functions,
    hasClient: false,
    steps: 0,
    stepsInFunction: 0,
    follows,
    looksPromising,
  };
  const classes = [...new Set([...lead.wrappers].flatMap((name) => /^(.+)\./.exec(name)?.[1] ?? []))];
  const mayGiveClient = (fn: Fn): boolean =>
    fn.node.end - fn.node.start < LIMITS.longFunction &&
    (classes.some((name) => sourceOf(fn).includes(name)) || namesOneOf(sourceOf(fn), RETURNED, lead.names));
  const explore = (fn: Fn, self?: Val): void => {
    search.stepsInFunction = run.steps = 0;
    const isMadeByWrapper = fn.frame.fn !== undefined && leadsToClient(fn.frame.fn);
    const maySend =
      isMadeByWrapper ||
      mayGiveClient(fn) ||
      (senders.has(fn.frame.module.file) && search.steps < LIMITS.searchSteps) ||
      (self !== undefined && leadsToClient(fn)) ||
      looksPromising(fn);
    if (maySend && isNear(fn.frame.module)) origin.use(exploreFunction(run, fn, search, self));
  };

  for (const each of made) {
    origin.use(each.origin);
    if (each.kind === "function") explore(each);
    else for (const method of methodsOf(each, sends)) explore(method, each);
  }
  for (const cls of unmadeSubclasses(module))
    for (const method of inheritedRequests(cls, sends))
      if (method.member !== run.semantics.constructorName) explore(method, cls);
  for (const each of made) exploreBorrowers(run, each, search, origin);
  for (const fn of module.fieldFunctions) explore(fn);
  if (run.setUp.requestFiles.has(module.file)) explore(topLevelOf(run, module));
  const { starImports, exports, text } = run.project.lower(module);
  const extendsClient = made.some((each) => basesOf(each).some((home) => home !== module && sends(home)));
  const handsOn = run.library.contexts.some(({ pack }) => pack.handsOnClient?.test(text));
  const offer = {
    wrappers: [...wrappers],
    templates: [...templates],
    hasClient: search.hasClient || handsOn || extendsClient || run.setUp.clientFiles.has(module.file),
    holdsImported: holdsImported(module, isNear) || namesOneOf(text, FIELD_FOR_SUBCLASSES, lead.names),
    isBarrel: starImports.length > 0 || !functions.some(({ frame }) => frame.module === module),
    exports: exports === "all" || exports.size + starImports.length === 0 ? undefined : [...exports.keys()],
  };
  return { result: { calls: search.calls ?? [], carriers: search.carriers, offer }, origin };
}

function namesOneOf(text: string, place: RegExp, names: ReadonlySet<string>): boolean {
  return [...text.matchAll(place)].some(([, found = ""]) => found.match(/[\w$]+/g)?.some((word) => names.has(word)));
}

/** Whether a wrapper has long been at work on its response, as one is that normalises every kind of record. */
function isReshapingAtLength({ unit, steps, frame }: Run): boolean {
  const sent = unit?.pending?.at(-1);
  if (!sent || steps - sent.stepsBefore < LIMITS.reshapingSteps) return false;
  return stackOf(frame).some((each) => sent.through.includes(each));
}

function isData(value: Val): boolean {
  return value.kind !== "function" && !("central" in value && value.central);
}

/** A function such as `getUrls()`, which is long only because it lists them all. */
function isUrlTable({ node }: Fn): boolean {
  if (node.parameters.length > 0 || node.end - node.start < URL_BUILDER || !URL_NAME.test(node.name ?? ""))
    return false;
  const body = node.body();
  const [first] = body.type === "block" ? body.body : [body];
  return (first?.type === "return" ? first.value : first)?.type === "record";
}

/** As in `App = { api, start() {} }`, where `api` is an imported object with methods. */
function holdsImported(module: Mod, isNear: (module: Mod) => boolean): boolean {
  const fieldsOf = ({ value }: Cell): Cell[] => (value.kind === "object" ? [...value.fields.values()] : []);
  const isImported = ({ value }: Cell): boolean =>
    value.kind === "function" && value.frame.module !== module && isNear(value.frame.module);
  return [...module.scope.all().values()].flatMap(fieldsOf).some((field) => fieldsOf(field).some(isImported));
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
