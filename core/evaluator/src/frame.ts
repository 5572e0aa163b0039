import type { Span } from "@suss/syntax";
import type { Path } from "./logic/path.js";
import type { Scope } from "./values/scope.js";
import type { Args, Class, Fn, Mod, Option, Val } from "./values/types.js";

export class Frame {
  fn: Fn | undefined;
  call: Args | undefined;
  caller: Frame | undefined;
  /** The class that `define` nodes add to. */
  defining: Class | undefined;
  depth = 0;
  /** Calls below the last one that held the request or a router. Zero in such code itself. */
  sideDepth = 0;
  /** The code is written inside the function being summarised. */
  inFocus = false;
  /** What it returns may be sent as the response. */
  answers = false;
  /** The call or statement that the frame is at. */
  at: Span | undefined;
  /** The call whose result the running `return` gives. */
  returning: Span | undefined;
  caught: Val | undefined;
  /** The path on which it was caught. */
  caughtOn: Path | undefined;
  yielded: Option[] | undefined;

  constructor(
    readonly module: Mod,
    public scope: Scope,
    public self: Val,
    /** The classes whose bodies enclose the code, innermost first. */
    public nesting: readonly Class[],
  ) {}

  /** The call that it is at gives the response. */
  get returnsCall(): boolean {
    return this.answers && this.at !== undefined && this.at === this.returning;
  }

  with(changes?: Partial<Frame>): Frame {
    const copy = new Frame(this.module, this.scope, this.self, this.nesting);
    copy.fn = this.fn;
    copy.call = this.call;
    copy.caller = this.caller;
    copy.defining = this.defining;
    copy.depth = this.depth;
    copy.sideDepth = this.sideDepth;
    copy.inFocus = this.inFocus;
    copy.answers = this.answers;
    copy.at = this.at;
    copy.returning = this.returning;
    copy.caught = this.caught;
    copy.caughtOn = this.caughtOn;
    copy.yielded = this.yielded;
    return changes ? Object.assign(copy, changes) : copy;
  }
}
