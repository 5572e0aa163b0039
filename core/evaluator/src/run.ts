import type { Semantics, Span } from "@suss/syntax";
import type { Library } from "./library/library.js";
import { DEAD, type Path, ROOT } from "./logic/path.js";
import { Origin } from "./project/origin.js";
import type { Project } from "./project/project.js";
import type { SetUp } from "./project/set-up-state.js";
import type { Segment, UnitState } from "./units/state.js";
import type { Args, Class, Fn, Literal, Mod, Scope, Site, Val } from "./values/types.js";

export interface Frame {
  readonly module: Mod;
  scope: Scope;
  readonly self: Val;
  readonly fn?: Fn;
  readonly call?: Args;
  readonly caller?: Frame;
  /** The classes whose bodies enclose the code, innermost first. */
  readonly nesting: readonly Class[];
  /** The class that `define` nodes add to. */
  readonly defining?: Class;
  readonly depth: number;
  /** Calls below the last one that held the request or a router. Zero in such code itself. */
  readonly sideDepth: number;
  /** The code is written inside the function being summarised. */
  readonly inFocus: boolean;
  /** The call or statement that the frame is at. */
  at?: Span;
  /** The call whose result the running `return` gives. */
  returning?: Span;
  caught?: Val;
  yielded?: Val[];
}

/** A way out of the code being run, waiting for the construct that takes it. */
export interface Exit {
  readonly type: "return" | "throw" | "break" | "continue" | "end";
  readonly path: Path;
  readonly value: Val;
  readonly frame?: Frame;
  readonly label?: string;
  /** An error from far below the code that holds the request. */
  readonly isDeep?: boolean;
  readonly site?: Site;
  readonly segment?: Segment;
}

/** The whole state of one evaluation. All paths run at once: `path` says which of them the code is on. */
export class Run {
  path: Path = ROOT;
  exits: Exit[] = [];
  origin = new Origin(false);
  unit: UnitState | undefined;
  /** Undoes what the running unit did to set-up values. */
  journal: (() => void)[] = [];

  steps = 0;
  stepLimit = Number.POSITIVE_INFINITY;
  /** The step count at which side calls stop being followed. */
  sideLimit = Number.POSITIVE_INFINITY;
  /** How many enclosing loops run an unknown number of times. */
  repeats = 0;
  /** How many enclosing `try` blocks have a handler. */
  guarded = 0;
  /** Counts assignments to variables, to see whether a loop carries anything from round to round. */
  reassignments = 0;

  frame!: Frame;
  semantics!: Semantics<Val>;
  library!: Library;
  setUp!: SetUp;
  nothing!: Literal;

  constructor(readonly project: Project) {}

  get isDead(): boolean {
    return this.path === DEAD;
  }

  /** The call or statement being run. */
  get site(): Site {
    const { module, at } = this.frame;
    return { module, start: at?.start ?? 0, end: at?.end ?? 0 };
  }

  /** The innermost place inside the function being summarised. */
  get focusSite(): Site | undefined {
    let frame: Frame | undefined = this.frame;
    while (frame && !(frame.inFocus && frame.at)) frame = frame.caller;
    return frame?.at && { module: frame.module, start: frame.at.start, end: frame.at.end };
  }

  inFrame<Result>(frame: Frame, body: () => Result): Result {
    const outer = this.frame;
    this.frame = frame;
    try {
      return body();
    } finally {
      this.frame = outer;
    }
  }
}
