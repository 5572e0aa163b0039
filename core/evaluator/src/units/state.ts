import type { Effect, Gap, Input, Output, WrapperRef } from "@suss/behavioral-ir";
import type { Unit } from "@suss/extractor";
import type { FunctionNode, Span } from "@suss/syntax";
import type { Tracing } from "../bodies/tracing.js";
import type { Doubt } from "../clients/doubt.js";
import type { Sent } from "../clients/requests.js";
import type { Frame } from "../frame.js";
import { moduleFrame } from "../interpret/modules.js";
import { Readers } from "../interpret/readers.js";
import { causeOf, LIMITS } from "../limits.js";
import { resetWork, suspendWork } from "../logic/bdd.js";
import { type Path, ROOT } from "../logic/path.js";
import { EMPTY, type Union } from "../logic/union.js";
import { Origin } from "../project/origin.js";
import type { Questions } from "../routes/questions.js";
import type { Validation } from "../routes/validated.js";
import type { Exit, Run } from "../run.js";
import type { RunningTrial } from "../trials/trial.js";
import type { Answers, Args, Cell, Fn, Obj, Prom, Site, Unknown, Val } from "../values/types.js";
import type { Deferral } from "../wrappers/deferral.js";

/** A stretch of a unit that one function answers for: the handler's own, or a wrapper's. */
export interface Segment {
  readonly focus: Site;
  /** The path that it was entered on. Its outcomes list only the conditions below that. */
  base: Path;
  readonly wrapper?: WrapperRef;
  readonly fn?: Fn;
  /** It is the last step: the handler, or a function wrapped around it. */
  readonly isHandler?: boolean;
  sideSteps: number;
  readonly origin?: Origin;
  /** How many callbacks its helpers have handed to unknown code. */
  callbacks?: number;
  /** A callback that it handed to unknown code answers the request whenever it runs. */
  answersInCallback?: boolean;
  /** How many stand-ins had been used when it first answered. Later ones may hide that a path has an answer. */
  approximationsAtAnswer?: number;
  /** For a function around the handler, or a shared helper, the paths on which a `catch` has an error that nothing was seen to throw. */
  guesses?: Path[];
}

export interface Outcome {
  readonly path: Path;
  readonly segment: Segment;
  readonly output: Output;
  readonly site: Site | undefined;
  /** A `catch` that many routes share picked it for some errors, and this route is not seen to have one of those. */
  readonly isGuess?: boolean;
}

export interface NotedEffect {
  readonly path: Path;
  readonly site: Site;
  readonly segment?: Segment;
  /** An interaction counts for the whole unit, wherever it happens. */
  readonly isInteraction?: boolean;
  readonly sources?: { readonly slot: "field" | "selector"; readonly name: string; readonly value: Val }[];
  build(): Effect;
}

export type Metadata = Record<string, Record<string, unknown>>;
export type Interest = "wrapper" | "near" | "aside" | "none";
export type FrameEnd = (returns: readonly Exit[], others: readonly Exit[]) => void;

export class UnitState {
  readonly readers = new Readers();
  segment: Segment;
  readonly segments: Segment[] = [];
  readonly outcomes: Outcome[] = [];
  /** The ways in which the steps of a route pass the request on. */
  readonly passes: Outcome[] = [];
  /** The steps that leave the request to another route. */
  readonly leaves: Segment[] = [];
  /** The paths on which a response has been sent. */
  sent: Union = EMPTY;
  /** How many of the first outcomes `sent` leaves out, since no path that is left can have them. */
  forgotten = 0;
  readonly effects: NotedEffect[] = [];
  readonly gaps = new Map<string, Gap>();
  readonly metadata: Metadata = {};
  readonly roles = new Map<string, Val>();
  /** What the handler calls each role. */
  readonly roleNames = new Map<string, string>();
  readonly inputs: Input[] = [];
  readonly reads = new Set<Unknown>();
  /** Top-level functions and methods that the unit's own code calls. */
  readonly reached = new Map<FunctionNode, Fn>();
  /** Promises that may be rejected. */
  readonly promises: Prom[] = [];
  /** What a pack registered it as. */
  registered: Unit | undefined;
  readonly subUnits: Unit[] = [];
  status: Cell | undefined;
  controller: Obj | undefined;
  /** Set while a step runs that other routes may share. */
  questions: Questions | undefined;
  handling: Exit | undefined;
  current: { readonly method: string; readonly path: string; readonly data: unknown } | undefined;
  /** The running step has called a library, or a function that was not followed. */
  ranUnreadCode = false;
  /** It has added to an unknown, which may be one of the rows that it sends. */
  mayHaveChangedRows = false;
  /** How many calls may have run code of the project's own that was not read. */
  blindCalls = 0;
  /** The fields of the running call's arguments, when those may have been meant for another receiver. */
  guessedFields: readonly string[] = [];
  /** Of the last promise that was awaited and had sent any. */
  awaitedAnswers: Answers | undefined;
  /** The classes that the route's error handlers name. */
  caught: readonly Val[] = [];
  /** Where the running step is mounted. */
  mountPath = "";
  sideSteps: number = LIMITS.sideSteps;
  hasShallowFilters = false;
  /** No call to a function that is written elsewhere is followed. */
  staysInside = false;
  /** No call to one of the function's own closures is followed. */
  skipsClosures = false;
  /** Whether a function can have anything to do with what the unit is evaluated for. */
  follows: ((fn: Fn, call: Args | undefined) => Interest) | undefined;
  /** A call that is cut short is summarised on its own, and so leaves no gap. */
  linksCalls = false;
  /** Set in a trial, which only finds out whether a function is worth following. */
  trial: RunningTrial | undefined;
  /** What its code returns is the response, so a call that is returned is followed in depth. */
  returnsResponse = false;
  /** The same, unless the framework makes a response of it. */
  mayReturnResponse = false;
  /** It is a plain function, where a closure that calls itself walks data and dispatches no request. */
  isLibrary = false;

  /** The environment variables that it has read. */
  environment: Map<string, Unknown> | undefined;
  /** The schemas that parts of the request were checked against. */
  validations: Map<string, Validation> | undefined;
  /** In a search for requests, those whose function has not ended yet. */
  pending: Sent[] | undefined;

  /** What names the method of the request that is being sent, in place of the call's own name. */
  unreadMethod: Val | undefined;
  closures: Fn[] | undefined;
  /** In a search for requests, one has been found. */
  hasSent = false;
  doubt: Doubt | undefined;
  called: Set<FunctionNode> | undefined;
  /** While the template of a wrapper runs: the calls to the handler, and the function that it runs in place of. */
  deferrals: Deferral[] | undefined;
  substitute: { readonly fn: Fn; readonly by: Fn } | undefined;
  /** Told of each call. It may start a segment, and gives what ends it. */
  enter: ((fn: Fn) => (() => void) | undefined) | undefined;
  /** Told of each function body that starts, and gives what to tell when it ends. */
  observe: ((frame: Frame) => FrameEnd | undefined) | undefined;
  /** Told of every call, at any depth, before it is made. */
  calling: ((callee: Val, call: Args) => void) | undefined;
  /** Whether a function outside the focus is part of the unit all the same, as a test's helpers are. */
  owns: ((fn: Fn) => boolean) | undefined;
  /** Whether markup or a callback has no bearing on what the unit is evaluated for. */
  ignores: ((span: Span) => boolean) | undefined;
  hasMadeClient = false;
  /** In a search for requests, the keys by which a URL was taken from a table. */
  urlKeys: Set<Val> | undefined;
  /** A helper of its handler had too many paths, so that no further one is followed in depth. */
  hasGivenUp = false;
  /** In a search for requests, the fields that the code has put into a response's body, at any depth. */
  addedFields: Set<string> | undefined;
  /** Set while code is run to see what it reads of the bodies that it gets. */
  tracing: Tracing | undefined;
  /** Whether an argument is reason to follow a call in depth. */
  matters: ((value: Val) => boolean) | undefined;

  constructor(
    focus: Site,
    public origin: Origin,
  ) {
    this.segment = { focus, base: ROOT, sideSteps: 0 };
  }
}

/** Evaluates one unit and then undoes whatever it did to the values of set-up. */
export function inUnit<Result>(
  run: Run,
  focus: Site,
  body: (unit: UnitState) => void,
  finish: (unit: UnitState) => Result,
): Result {
  const origin = new Origin(true);
  origin.files.add(focus.module.file);
  const unit = new UnitState(focus, origin);

  const resume = run.suspend();
  const journalled = run.journal.length;
  const restoreWork = suspendWork();
  const tryTo = <Value>(step: () => Value): { value: Value } | undefined => {
    resetWork();
    run.startAfresh(unit.origin, unit, LIMITS.unitSteps);
    run.frame = moduleFrame(run, focus.module);
    try {
      return { value: step() };
    } catch (error) {
      const description = `It was not read to its end, because ${causeOf(error)}.`;
      unit.gaps.set(description, { type: "unreadOutcome", conditions: [], consequence: "unknown", description });
      return undefined;
    }
  };
  try {
    tryTo(() => body(unit));
    const finished = tryTo(() => finish(unit));
    if (finished) return finished.value;
    unit.outcomes.length = 0;
    resetWork();
    return finish(unit);
  } finally {
    run.journal.undoTo(journalled);
    restoreWork();
    resume();
  }
}

export function inSegment<Result>(run: Run, segment: Segment, body: () => Result): Result {
  const unit = run.unit as UnitState;
  const outer = unit.segment;
  if (!unit.segments.includes(segment)) unit.segments.push(segment);
  if (segment.origin !== run.origin) run.journal.save(segment, ["base", "sideSteps", "callbacks"]);
  unit.segment = segment;
  const result = body();
  unit.segment = outer;
  return result;
}

export function annotate(
  metadata: Metadata,
  added: Readonly<Record<string, Readonly<Record<string, unknown>>>> = {},
): void {
  for (const [namespace, fields] of Object.entries(added)) {
    const before = metadata[namespace];
    // Several validators each say what one part of a request must hold.
    const accepts = before?.accepts && fields.accepts ? { accepts: { ...before.accepts, ...fields.accepts } } : {};
    const mocks = before?.mocks && fields.mocks ? { mocks: [...new Set([before.mocks, fields.mocks].flat())] } : {};
    metadata[namespace] = { ...before, ...fields, ...accepts, ...mocks };
  }
}
