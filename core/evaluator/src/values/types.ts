import type { Predicate, TypeShape, ValueRef } from "@suss/behavioral-ir";
import type { Reply } from "@suss/extractor";
import type { Call, FunctionNode, Module, Node, Primitive, Slot, Span, TypeForm } from "@suss/syntax";
import type { AccessPath } from "../library/access-path.js";
import type { Bdd } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Origin } from "../project/origin.js";
import type { Exit, Frame } from "../run.js";
import type { Known } from "./known.js";

export type Val =
  Literal | Text | Test | Regex | List | Obj | Fn | Native | Class | Mod | Prom | Type | Unknown | Choice;

export interface Args extends Call<Val> {
  /** A spread that was not known may add more arguments. */
  readonly open?: boolean;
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
  module?: Mod;
}

export interface Scope {
  readonly variables: Map<string, Cell>;
  readonly parent?: Scope;
  /** A function, class body or module, as opposed to a block. */
  readonly whole: boolean;
}

interface Holder extends Born {
  fields?: Map<string, Cell>;
}

export interface Literal {
  readonly kind: "literal";
  readonly value: Primitive;
}

export interface Text {
  readonly kind: "text";
  readonly parts: readonly (string | Val)[];
}

export interface Test {
  readonly kind: "test";
  readonly bdd: Bdd;
  predicate(): Predicate;
}

export interface Regex {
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
}

export interface Obj extends Holder {
  readonly kind: "object";
  fields: Map<string, Cell>;
  open: boolean;
  readonly cls?: Class;
  /** It was handed to code that was not read, which may have added to it. */
  lent?: boolean;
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
  readonly mixins: { readonly before: Val[]; readonly behind: Val[]; readonly class: Val[] };
  readonly initialisers: { readonly name: string; readonly value: Node | undefined; readonly frame: Frame }[];
  readonly declared: Slot<Val>[];
  readonly site?: Site;
}

export interface Mod {
  readonly kind: "module";
  readonly file: string;
  readonly isFolder: boolean;
  readonly scope: Scope;
  lowered?: Module;
  state: "new" | "running" | "done";
  /** Uses each statement of its top level. */
  readonly topLevel: Origin;
  /** The functions and instances that its top level made. */
  readonly made: (Fn | Obj)[];
  /** The functions that its classes give to each instance as fields. */
  readonly fieldFunctions: Fn[];
  /** Its constants, which are computed on first use. */
  readonly constants: Cell[];
  lineStarts?: number[];
}

export interface Prom {
  readonly kind: "promise";
  readonly value: Val;
  readonly errors: readonly Exit[];
  /** The path that its code started on, and the part of that on which it did not fail. */
  paths?: { readonly start: Path; readonly fulfilled: Path };
  consumed?: boolean;
}

export interface Type {
  readonly kind: "type";
  readonly form: TypeForm;
  args(): readonly Val[];
  readonly fields?: readonly { readonly name: string; readonly optional?: boolean; type(): Val }[];
  readonly shape?: TypeShape;
}

export interface Unknown extends Holder {
  readonly kind: "unknown";
  known?: Known;
  ref(): ValueRef;
  access?: AccessPath;
  type?: () => Val | undefined;
  /** The value that it is a member of, and its name there. */
  readonly parent?: Val;
  readonly key?: string;
  madeBy?: Args;
  /** It is the result of a pure built-in. */
  isDerived?: boolean;
  /** Known to be an object, so never null or false. */
  present?: boolean;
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
  reply?: Reply & { readonly site?: Site; readonly isError?: boolean };
  /** Told of each member that is read, and handed down to it. */
  watch?: (member: Unknown) => void;
  /** Told of each comparison with a constant. */
  compared?: (test: Test, holds: (value: number) => boolean) => void;
}

/** The first option whose path holds. The last one stands for all remaining paths. */
export interface Choice {
  readonly kind: "choice";
  readonly options: readonly Option[];
  /** How many values it holds, those of nested choices included. */
  readonly size: number;
  /** When it is the result of paths that met: each of them, and the path that they add up to. */
  readonly meeting?: { readonly ways: readonly Option[]; readonly path: Path };
}

export interface Option {
  readonly path: Path;
  readonly value: Val;
}
