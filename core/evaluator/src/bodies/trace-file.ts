// Runs the functions of one file that get a body from a carrier, or give it one.
import type { FunctionNode } from "@suss/syntax";
import { receiverFor } from "../clients/receivers.js";
import { callFunction, callValue } from "../interpret/calls.js";
import { runWhole } from "../interpret/modules.js";
import { LIMITS } from "../limits.js";
import { chance, extend, type Path, ROOT } from "../logic/path.js";
import { Origin } from "../project/origin.js";
import { contains, siteKey, siteOf, sourceOf } from "../project/places.js";
import { Words } from "../project/words.js";
import type { Run } from "../run.js";
import { input, rootArguments } from "../units/inputs.js";
import { type Interest, inUnit, type UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import { openChangedRecords } from "../values/later-writes.js";
import type { Args, Cell, Fn, Mod, Native, Val } from "../values/types.js";
import { type Carrier, loadOf, merged } from "./carriers.js";
import { usesOf } from "./reads.js";
import { Tracing } from "./tracing.js";
import type { Use } from "./uses.js";

export interface TracedFile {
  readonly uses: Use[];
  /** Its functions that hand a body on. */
  readonly carriers: Carrier[];
  /** It only hands on what it imports. */
  readonly isBarrel: boolean;
}

const CALL_OR_FUNCTION = /\w\(|=>/;
/** How many calls deep a body is followed into the functions and components that are given it. */
const DEEPEST_CALL = 4;
const DEEPEST_ALIAS = 3;

export function traceFile(run: Run, file: string, known: readonly Carrier[]): { result: TracedFile; origin: Origin } {
  const origin = new Origin(false);
  origin.files.add(file);
  run.origin = origin;
  const text = run.project.text(file) ?? "";
  const result: TracedFile = { uses: [], carriers: [], isBarrel: !CALL_OR_FUNCTION.test(text) };
  const words = new Words(text);
  const isOwn = ({ site }: Carrier): boolean => site.startsWith(`${file}:`);
  const isUsed = (carrier: Carrier): boolean =>
    carrier.names.length === 0 || carrier.names.some((name) => words.placesOf(name).length > (isOwn(carrier) ? 1 : 0));
  const used = known.filter(isUsed);
  if (used.length === 0) return { result, origin };

  const module = run.project.module(file);
  runWhole(run, module);
  for (const { origin: own } of module.constants) origin.use(own);
  const names = [...new Set(used.flatMap((carrier) => carrier.names))];
  const offsets = used.filter(isOwn).map(({ site }) => Number(site.slice(file.length + 1)));
  const getsBody = (fn: Fn): boolean => {
    const own = new Words(sourceOf(fn));
    const holds = (at: number): boolean => fn.node.start < at && at < fn.node.end;
    return fn.frame.module === module && (offsets.some(holds) || names.some((name) => own.has(name)));
  };
  const carriers = new Map(known.map((carrier) => [carrier.site, carrier]));
  for (const fn of [...module.made, ...module.fieldFunctions]) {
    if (fn.kind !== "function" || !getsBody(fn)) continue;
    origin.use(fn.origin);
    origin.use(traceFunction(run, fn, new Tracing(run, carriers, fn.node), getsBody, result));
  }
  for (const carrier of result.carriers) carriers.set(carrier.site, carrier);
  result.carriers.push(...aliasesIn(ownVariables(module), carriers, DEEPEST_ALIAS));
  return { result, origin };
}

/** Carriers under the names that a file's variables and records give them, as in `api = { users: { list: listUsers } }`. */
function aliasesIn(cells: ReadonlyMap<string, Cell>, carriers: ReadonlyMap<string, Carrier>, depth: number): Carrier[] {
  return [...cells].flatMap(([name, { value, lazy }]) => {
    if (lazy) return [];
    if (value.kind === "object") return depth > 0 ? aliasesIn(value.fields, carriers, depth - 1) : [];
    const carrier = value.kind === "function" ? carriers.get(siteKey(siteOf(value))) : undefined;
    return carrier && !carrier.names.includes(name) ? { ...carrier, names: [name] } : [];
  });
}

function traceFunction(run: Run, root: Fn, tracing: Tracing, getsBody: (fn: Fn) => boolean, found: TracedFile): Origin {
  const focus = siteOf(root);
  const follows = (fn: Fn, call: Args | undefined): Interest => {
    if (contains(focus, fn.frame.module, fn.node)) return "wrapper";
    if (run.frame.depth > DEEPEST_CALL && !fn.frame.fn) return "none";
    const isGiven = call && [...call.args, ...(call.keywords?.values() ?? [])].some((arg) => tracing.holds(arg));
    return isGiven || getsBody(fn) ? "wrapper" : fn.origin.isUnit ? "near" : "none";
  };
  const { givers } = tracing;
  const argumentsOf = (fn: Fn | Native): Args => ({
    name: "",
    ...(fn.kind === "function" ? rootArguments(run, fn) : { args: [input(run, "argument")] }),
  });
  const call = (fn: Fn | Native, args: Args, path: Path): Val => {
    Object.assign(run, { path, exits: [], steps: 0, stepLimit: LIMITS.librarySteps });
    return fn.kind === "function" ? callFunction(run, fn, args) : callValue(run, fn, args);
  };
  const callLater = (fn: Fn | Native, args: Args): Val => {
    if (fn.kind === "function") openChangedRecords(run, fn);
    const runs = chance(() => "a callback runs");
    return call(fn, args, extend(fn.kind === "function" ? fn.path : ROOT, runs, true));
  };
  const body = (unit: UnitState): void => {
    const closures: Fn[] = [];
    const called = new Set<FunctionNode>();
    const setting = { closures, called, follows, tracing, addedFields: tracing.added };
    Object.assign(unit, { ...setting, pending: [], hasSent: true, linksCalls: true } satisfies Partial<UnitState>);
    const isUncalled = (fn: Fn): boolean => !called.has(fn.node) && contains(focus, fn.frame.module, fn.node);
    const own = { receiver: receiverFor(run, root), ...argumentsOf(root) };
    const returned = givers.probe(own.args, undefined, () => call(root, own, ROOT));
    // A hook gives its callers the functions that send.
    for (const [name, { value }] of returned.kind === "object" && !returned.cls ? returned.fields : []) {
      if (value.kind !== "native" && !(value.kind === "function" && isUncalled(value))) continue;
      if (value.kind === "function") called.add(value.node);
      const given = argumentsOf(value);
      givers.probe(given.args, name, () => callLater(value, given));
    }
    for (const closure of closures) {
      if (!isUncalled(closure)) continue;
      called.add(closure.node);
      callLater(closure, argumentsOf(closure));
    }
    const slotsAt = tracing.settle();
    found.uses.push(...usesOf(tracing.reads, slotsAt, tracing.added), ...givers.uses);
    const name = root.member ?? root.node.name;
    const { slots, added } = loadOf([returned], (value) => slotsAt(value).find(({ at }) => at.length === 0));
    const isAsync = alternatives(returned).some(({ kind }) => kind === "promise");
    const load = { slots, added: [...added, ...tracing.added], intakes: givers.intakes };
    if (name) found.carriers.push(...merged([{ site: siteKey(focus), names: [name], isAsync, ...load }]));
  };
  return inUnit(run, focus, body, ({ origin }) => origin);
}

/** An import is a variable too, and whether it has been looked up depends on what else was read. */
function ownVariables({ scope, constants }: Mod): Map<string, Cell> {
  const own = new Set(constants);
  return new Map([...scope.all()].filter(([, cell]) => own.has(cell)));
}
