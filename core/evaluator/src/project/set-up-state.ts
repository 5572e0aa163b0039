import type { PatternPack, Unit } from "@suss/extractor";
import type { CallNode, FunctionNode } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { wrappedBy } from "../interpret/classes.js";
import type { Context } from "../library/context.js";
import { LIMITS } from "../limits.js";
import type { Interacting } from "../memo/stored.js";
import type { Router } from "../routes/registry.js";
import type { Run } from "../run.js";
import type { CallerSearch } from "../units/exports.js";
import type { Args, Born, Class, Fn, Mod, Site, Val } from "../values/types.js";
import { decoratedBy } from "../wrappers/find-wrapped.js";
import type { Origin } from "./origin.js";
import { sourceOf } from "./places.js";
import type { RegistrationTest } from "./registration-signs.js";

/** An uncalled function that was run in case it sets up routes. What it did is dropped if something does call it. */
export interface Speculation {
  readonly of: FunctionNode | Class;
  superseded: boolean;
}

const LOADS_BY_NAME = /\b(import_module|import|require)\(\s*(f["']|`|\w+[\s(.)+])/;
const WIRED = /\w(Controller|Service|Repository)\(/g;

/** What set-up has found so far. */
export class SetUp {
  readonly routers: Router[] = [];
  readonly units: { unit: Unit; context: Context; root?: Speculation; origin: Origin; site: Site }[] = [];
  readonly callerSearches: CallerSearch[] = [];
  /** Every statement, constant and entry that has been run. */
  readonly origins: Origin[] = [];
  /** The functions that units call, by their place. */
  readonly reached = new Map<string, Fn>();
  /** The calls that led to an interaction of a pack with `sites`, at set-up or in a unit. */
  readonly interacting: Interacting[] = [];
  /**
   * The same for the top levels that were run on a unit's demand. Which unit comes first depends on what the memo
   * holds, so they are no unit's.
   */
  private readonly interactingOnLoad = new Map<Mod, Interacting[]>();
  /** Whether a result that the memo may hold next time is being worked out. */
  isMemoising = false;
  /** Files whose constants are computed in order, as they may register routes. */
  readonly eager = new Set<string>();
  /** Files, and the names of functions, in which a router was made or changed. */
  readonly routerFiles = new Set<string>();
  readonly routerFunctions = new Set<string>();
  /** Files that a deployed handler loads. */
  readonly deployedFiles = new Set<string>();
  /** Files that a pack names as entry points. */
  readonly entryFiles = new Set<string>();
  /** Files whose top level sends a request, or makes a client. */
  readonly requestFiles = new Set<string>();
  readonly clientFiles = new Set<string>();
  /** The names of the functions that client packs made for each file, such as one for each route of a contract. */
  readonly clientFunctions = new Map<string, Set<string>>();
  readonly called = new Set<FunctionNode | Class>();
  /** Functions that a pack or a built-in was given, and so are no set-up code of their own. */
  readonly registered = new Set<FunctionNode>();
  readonly speculations = new Map<FunctionNode | Class, Speculation>();
  seemsToRegister: RegistrationTest = () => false;
  private readonly registering = new Map<FunctionNode, boolean>();
  /** For each statement, the step at which it last touched a router. */
  private readonly lastRouterUse = new Map<Origin, number>();
  routerUses = 0;
  root: Speculation | undefined;
  made: Mod["made"] | undefined;
  /** Counts what was added to a router, and what one file changed in the values of another. */
  sharedChanges = 0;

  constructor(private readonly run: Run) {}

  /** Grows with all that set-up does which another file could notice, but for routes that need no router. */
  get otherChanges(): number {
    return this.sharedChanges + this.units.length + this.callerSearches.length + this.deployedFiles.size;
  }

  noteChange({ origin }: Born): void {
    if (origin !== this.run.origin && origin.home !== this.run.origin.home) this.sharedChanges++;
  }

  isEager({ file }: Mod): boolean {
    return this.eager.has(file) || this.entryFiles.has(file);
  }

  /** Whether a function is in a file of routes, or looks as if it makes a router or registers on one. */
  mayRegister(fn: Fn): boolean {
    const { file } = fn.frame.module;
    if (!this.eager.has(file)) return this.entryFiles.has(file);
    if (!this.registering.has(fn.node)) this.registering.set(fn.node, this.seemsToRegister(sourceOf(fn), file));
    return this.registering.get(fn.node) === true;
  }

  /** Whether a function builds the controllers and services that are then handed to the routes. */
  wiresObjects(fn: Fn): boolean {
    const built = sourceOf(fn).match(WIRED) ?? [];
    return built.length > 2;
  }

  /** Whether a function loads files by computed names, to collect their routers for its caller. */
  gathersRouters(fn: Fn): boolean {
    const source = sourceOf(fn);
    return LOADS_BY_NAME.test(source) && /router|blueprint/i.test(source);
  }

  noteCall(callee: Fn | Class, call?: Args): void {
    const key = callee.kind === "class" ? callee : callee.node;
    if (this.run.unit) {
      if (callee.kind === "function") this.run.unit.called?.add(callee.node);
      return;
    }
    this.called.add(key);
    const earlier = this.speculations.get(key);
    if (earlier && earlier !== this.root) earlier.superseded = true;
    for (const arg of call?.args ?? []) if (arg.kind === "function") arg.handedOver = true;
  }

  noteHandedOver({ args }: Args): void {
    for (const arg of args)
      if (arg.kind === "function" && arg.node.parameters.length > 1) this.registered.add(arg.node);
  }

  noteStep(step: Val | undefined): void {
    if (step?.kind === "function") step.wraps ??= decoratedBy(step);
    for (let each = step; each; each = wrappedBy(each)) if (each.kind === "function") this.registered.add(each.node);
  }

  noteClient(): void {
    if (this.run.unit) this.run.unit.hasMadeClient = true;
    else for (const { module } of this.stack()) this.clientFiles.add(module.file);
  }

  noteClientFunction(name: string): void {
    for (const { module } of this.stack())
      this.clientFunctions.set(module.file, (this.clientFunctions.get(module.file) ?? new Set<string>()).add(name));
  }

  noteInteraction(pack: PatternPack): void {
    const frames = [...this.stack()];
    const log = this.run.unit || !this.isMemoising ? this.interacting : this.logOnLoad((frames.at(-1) as Frame).module);
    for (const { module, at } of frames) {
      if (!at) continue;
      module.note(module.file);
      // A function among the arguments may hold calls of its own, which this one says nothing about.
      const inner = "args" in at ? (at as CallNode).args.find(({ type }) => type === "function") : undefined;
      log.push([pack.name, module.file, at.start, inner?.start ?? at.end]);
    }
  }

  logOnLoad(module: Mod): Interacting[] {
    const log = this.interactingOnLoad.get(module) ?? [];
    this.interactingOnLoad.set(module, log);
    return log;
  }

  noteRequest(): void {
    for (const { module, fn } of this.stack()) if (!fn) this.requestFiles.add(module.file);
  }

  private *stack(): Iterable<Frame> {
    for (let frame: Frame | undefined = this.run.frame; frame; frame = frame.caller) yield frame;
  }

  /** Whether the running statement has gone a long way without touching a router, as a program's own work does. */
  get hasStrayed(): boolean {
    return this.run.steps - (this.lastRouterUse.get(this.run.origin) ?? 0) > LIMITS.straySteps;
  }

  noteRouterUse({ provider }: PatternPack): void {
    this.routerUses++;
    this.lastRouterUse.set(this.run.origin, this.run.steps);
    for (const frame of this.stack()) {
      // Following every caller of a caller would end up running most of a large program.
      const source = frame.fn && sourceOf(frame.fn);
      if (source && provider?.registrations?.test(source) === false) continue;
      this.routerFiles.add(frame.module.file);
      const name = frame.call?.constructs ? frame.fn?.owner?.name : frame.fn?.node.name;
      if (name) this.routerFunctions.add(name);
    }
  }
}
