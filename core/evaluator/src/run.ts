import type { Semantics } from "@suss/syntax";
import type { Frame } from "./frame.js";
import { Journal } from "./journal.js";
import type { Library } from "./library/library.js";
import { UNLIMITED } from "./limits.js";
import { DEAD, type Path, ROOT } from "./logic/path.js";
import { Origin } from "./project/origin.js";
import type { Project } from "./project/project.js";
import type { SetUp } from "./project/set-up-state.js";
import type { Segment, UnitState } from "./units/state.js";
import type { Cell, Literal, Site, Val } from "./values/types.js";

/** A way out of the code being run, waiting for the construct that takes it. */
export interface Exit {
  readonly type: "return" | "throw" | "break" | "continue" | "end";
  readonly path: Path;
  readonly value: Val;
  readonly frame?: Frame;
  readonly label?: string;
  /** How many side calls below its step an error was thrown. */
  readonly sideDepth?: number;
  readonly site?: Site;
  readonly segment?: Segment;
}

/** The whole state of one evaluation. All paths run at once: `path` says which of them the code is on. */
export class Run {
  path: Path = ROOT;
  exits: Exit[] = [];
  origin = new Origin(false);
  unit: UnitState | undefined;
  readonly journal = new Journal();
  /** How often a member of each name was given to a class or taken back, for look-ups that keep their answers. */
  readonly memberChanges = new Map<string, number>();

  steps = 0;
  stepLimit = UNLIMITED;
  /** The step count at which side calls stop being followed. */
  sideLimit = UNLIMITED;
  /** How many enclosing loops run an unknown number of times. */
  repeats = 0;
  /** How many enclosing `try` blocks have a handler. */
  guarded = 0;
  /** Counts assignments to variables, to see whether a loop carries anything from round to round. */
  reassignments = 0;
  /** The variables that were empty or off before the running round of such a loop, with what it gave them. */
  filled: Map<Cell, Val> | undefined;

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
    const { module, at, fn } = this.frame;
    // Before its first call, a function is at its own start.
    const start = at?.start ?? fn?.node.start ?? 0;
    return { module, start, end: at?.end ?? start };
  }

  /** The innermost place inside the function being summarised. */
  get focusSite(): Site | undefined {
    let frame: Frame | undefined = this.frame;
    while (frame && !(frame.inFocus && frame.at)) frame = frame.caller;
    return frame?.at && { module: frame.module, start: frame.at.start, end: frame.at.end };
  }

  startAfresh(origin: Origin, unit: UnitState | undefined, stepLimit: number): void {
    this.path = ROOT;
    this.exits = [];
    this.origin = origin;
    this.unit = unit;
    this.filled = undefined;
    this.steps = this.repeats = this.guarded = 0;
    this.stepLimit = stepLimit;
    this.sideLimit = UNLIMITED;
  }

  /** Gives what goes back to the code that is running now. */
  suspend(): () => void {
    const { path, exits, origin, unit, steps, stepLimit, sideLimit, repeats, guarded, reassignments, filled, frame } =
      this;
    return () => {
      this.startAfresh(origin, unit, stepLimit);
      this.path = path;
      this.exits = exits;
      this.steps = steps;
      this.sideLimit = sideLimit;
      this.repeats = repeats;
      this.guarded = guarded;
      this.reassignments = reassignments;
      this.filled = filled;
      this.frame = frame;
    };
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
