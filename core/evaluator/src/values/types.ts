import type { Predicate, TypeShape, ValueRef } from "@suss/behavioral-ir";
import type { Reply } from "@suss/extractor";
import type { Call, FunctionNode, Node, Primitive, Slot, Span, TypeForm } from "@suss/syntax";
import type { Frame } from "../frame.js";
import type { AccessPath } from "../library/access-path.js";
import type { Bdd } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Union } from "../logic/union.js";
import type { Origin } from "../project/origin.js";
import type { Lowered } from "../project/parts.js";
import type { Exit } from "../run.js";
import type { Known } from "./known.js";
import type { Routed } from "./routed.js";
import type { Scope } from "./scope.js";

export type Val =
  Literal | Text | Test | Regex | List | Obj | Fn | Native | Class | Mod | Prom | Type | Unknown | Choice;

export interface Args extends Call<Val> {
  readonly constructs?: boolean;
}

export interface Site extends Span {
  readonly module: Mod;
}

/** When something mutable was made. */
export interface Born {
  readonly path: Path;
  readonly origin: Origin;
}

export interface Cell {
  value: Val;
  path: Path;
  origin: Origin;
  /** Computes the value on first use. */
  lazy?: () => Val;
  getter?: boolean;
  /** The assignments that set-up ran. Any other in the source may run later. */
  assignedAt?: Set<number>;
  /** Known only for a call at set-up. */
  isParameter?: boolean;
  module?: Mod;
}

/** What is kept on any value. */
interface Noted {
  known?: Known;
  /** Belongs to `ValueMap`. */
  tags?: unknown;
}

interface Holder extends Born, Noted {
  fields?: Map<string, Cell>;
}

export interface Literal extends Noted {
  readonly kind: "literal";
  readonly value: Primitive;
}

export interface Text extends Noted {
  readonly kind: "text";
  readonly parts: readonly (string | Val)[];
}

export interface Test extends Noted {
  readonly kind: "test";
  readonly bdd: Bdd;
  /** How many simple tests it was put together from. */
  readonly parts: number;
  predicate(): Predicate;
}

export interface Regex extends Noted {
  readonly kind: "regex";
  readonly source: string;
  readonly flags: string;
}

export interface Item {
  readonly value: Val;
  /** The paths on which the item is there, when that is not all of them. */
  readonly path?: Path;
}

export interface List extends Holder {
  readonly kind: "list";
  items: Item[];
  open: boolean;
  /** A built-in made it from what another may hold, so its own items may not all be there. */
  isRough?: boolean;
  /** It is open only because a loop fills it, so every item is like one of those listed. */
  isSampled?: boolean;
}

export interface Obj extends Holder {
  readonly kind: "object";
  fields: Map<string, Cell>;
  open: boolean;
  cls?: Class;
  /** The top-level variable that it was made for. */
  name?: string;
  /** It was handed to code that was not read, which may have added to it. */
  lent?: boolean;
  /** It is open only because this was spread into it. */
  spread?: Unknown;
  /** What the constructor of a library base class gave. */
  base?: Val;
  /** Calls on it are followed in depth: it is the controller of the request. */
  central?: boolean;
}

export interface Bound {
  readonly receiver: Val | undefined;
  readonly args: readonly Val[];
}

export interface Fn extends Holder {
  readonly kind: "function";
  readonly node: FunctionNode;
  readonly scope: Scope;
  /** The frame in which it was written. */
  readonly frame: Frame;
  readonly bound?: Bound;
  /** The class that has it as a member, and under which name. */
  owner?: Class;
  member?: string;
  receives?: "class" | "nothing";
  /** The function that a wrapper was given when it returned this one. */
  wraps?: Val;
  handedOver?: boolean;
}

export interface Native extends Holder {
  readonly kind: "native";
  readonly name: string;
  run(call: Args): Val | undefined;
  readonly bound?: Bound;
  /** It passes the request on. */
  central?: boolean;
}

export interface Member {
  readonly value: Val;
  readonly getter: boolean;
  readonly origin: Origin;
}

export interface Class extends Holder {
  readonly kind: "class";
  readonly name: string;
  readonly bases: readonly Val[];
  readonly members: Map<string, Member>;
  readonly mixins: Record<"before" | "behind" | "class", readonly Val[]>;
  /** What its fields start as. A deferred one is set by the constructor. */
  readonly initialisers: {
    readonly name: string;
    readonly value: Node;
    readonly frame: Frame;
    readonly isDeferred: boolean;
  }[];
  readonly declared: Slot<Val>[];
  readonly site?: Site;
  /** Also for a class that the adapter made, and that the source then opened. */
  firstBody?: Site;
}

export interface Mod extends Noted {
  readonly kind: "module";
  readonly file: string;
  readonly isFolder: boolean;
  readonly scope: Scope;
  lowered?: Lowered;
  /** What code that loads it depends on. */
  skeleton: string;
  /** Some text that units may share has quoted a body from outside, so the skeleton does not cover it. */
  isQuotedWhole: boolean;
  /** Adds to what the running code has read. */
  readonly note: (name: string) => void;
  state: "new" | "running" | "done";
  /** Another file has added variables to it. */
  wasGivenNames: boolean;
  /** Uses each statement of its top level. */
  readonly topLevel: Origin;
  /** The functions and instances that its top level made. */
  readonly made: (Fn | Obj)[];
  /** The functions that its classes give to each instance as fields. */
  readonly fieldFunctions: Fn[];
  /** Its constants, which are computed on first use. */
  readonly constants: Cell[];
  lineStarts?: number[];
  /** The environment variables that its top level has read. */
  environment?: Map<string, Unknown>;
  /** Its text looks as if it exports all of another file. */
  passesAllOn?: boolean;
  /** What it gets from its star imports, by name. */
  stars?: {
    readonly all: readonly Mod[];
    readonly libraries: readonly string[];
    readonly byName: Map<string, readonly Mod[]>;
    readonly origin: Origin;
  };
}

export interface Prom extends Noted {
  readonly kind: "promise";
  readonly value: Val;
  readonly errors: readonly Exit[];
  /** The path that its code started on, and the part of that on which it did not fail. */
  paths?: { readonly start: Path; readonly fulfilled: Path };
  consumed?: boolean;
  /** The responses that its code, or that of a promise which it awaited, has sent. */
  answers?: Answers;
}

export interface Answers {
  /** Positions among the unit's outcomes. */
  readonly from: number;
  readonly to: number;
  readonly sentBefore: Union;
}

export interface Type extends Noted {
  readonly kind: "type";
  readonly form: TypeForm;
  args(): readonly Val[];
  readonly fields?: readonly { readonly name: string; readonly optional?: boolean; type(): Val }[];
  readonly shape?: TypeShape;
}

export interface Unknown extends Holder {
  readonly kind: "unknown";
  ref(): ValueRef;
  access?: AccessPath;
  type?: () => Val | undefined;
  /** The value that it is a member of, and its name there. */
  parent?: Val;
  key?: string;
  madeBy?: Args;
  routed?: Routed;
  /** It is the result of a pure built-in. */
  isDerived?: boolean;
  /** Known to be an object, so never null or false. */
  present?: boolean;
  /** A library has checked its fields against their declared types. */
  isEnforced?: boolean;
  /** The error of a call that might fail. */
  anonymous?: boolean;
  /** Project code that could not be found. */
  missing?: boolean;
  /** A request's own value, such as its response. */
  central?: boolean;
  /** The value at set-up, which something may change later. */
  initial?: Val;
  /** The name of the environment variable that it is. */
  variable?: string;
  /** The code fails when that variable is missing. */
  required?: boolean;
  /** It was handed whole to code that was not read. */
  escaped?: boolean;
  /** The number that this text spells. */
  numeric?: Val;
  /** It was called, so it is a method and no data. */
  called?: boolean;
  /** The code gives a value to use when it is missing. */
  fallback?: Val;
  /** Its truth, when its class defines one. */
  truth?: () => Test;
  /** The code asks whether it holds anything. */
  tested?: boolean;
  /** The collection whose size it is. */
  sizeOf?: Val;
  /** `maker` is the access path of what was called to make it. */
  reply?: Reply & { readonly site?: Site; readonly isError?: boolean; readonly maker?: string };
  /** Told of each member that is read, and handed down to it. */
  watch?: (member: Unknown) => void;
  /** Told of each comparison with a constant. */
  compared?: (test: Test, holds: (value: number) => boolean) => void;
}

/** The first option whose path holds. The last one stands for all remaining paths. */
export interface Choice extends Noted {
  readonly kind: "choice";
  readonly options: readonly Option[];
  /** How many values it holds, those of nested choices included. */
  readonly size: number;
  /** When it is the result of paths that met: each of them, and the path that they add up to. */
  readonly meeting?: { readonly ways: readonly Option[]; readonly path: Path };
  /** The id of the path that it was last narrowed on, and what that gave. The path itself would keep its unit alive. */
  seenOn: number;
  seenBy: Origin | undefined;
  seenAs: Val | undefined;
}

export interface Option {
  readonly path: Path;
  readonly value: Val;
}
