// The neutral tree. Every construct is an expression, so a language with statements simply ignores their values.
// An adapter lowers away what it can (switch, unless, decorators, comprehensions, compound assignment) and may
// use one node in several places. Helper variables get a name that no source can spell, starting with `%`.

/** Raise it when a node changes shape or meaning: it is part of the cache key. */
export const TREE_VERSION = 1;

export type Primitive = string | number | boolean | null | undefined;

/** UTF-16 offsets into the module's text. Conditions and callees are quoted from them. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

type NodeOf<Type extends string, Fields = unknown> = Span & { readonly type: Type } & Readonly<Fields>;

export type Node =
  | NodeOf<"literal", { value: Primitive }>
  | NodeOf<"template", { parts: readonly Node[] }>
  | NodeOf<"regex", { source: string; flags: string }>
  | NameNode
  | NodeOf<"self">
  /** As a callee: the overridden version of the running method. As a member's object: look-up past its class. */
  | NodeOf<"super">
  | NodeOf<"list", { items: readonly (Node | Spread)[] }>
  | NodeOf<"record", { entries: readonly (Entry | Spread)[] }>
  | MemberNode
  | IndexNode
  | CallNode
  | FunctionNode
  | ClassNode
  | DefineNode
  | AssignNode
  | ImportNode
  | TypeNode
  | NodeOf<"not", { operand: Node }>
  | NodeOf<"logical", { operator: "and" | "or" | "coalesce"; left: Node; right: Node }>
  | BinaryNode
  /** True for both `null` and `undefined`. */
  | NodeOf<"isNull", { operand: Node }>
  | NodeOf<"instanceOf", { operand: Node; class: Node }>
  | IfNode
  | BlockNode
  | EachNode
  | WhileNode
  | TryNode
  /** `outer` leaves the nearest enclosing function that has its own self, as `return` in a Ruby block does. */
  | NodeOf<"return", { value?: Node; outer?: boolean }>
  /** With no value, throws again what the enclosing handler caught. */
  | NodeOf<"throw", { value?: Node }>
  /** The `value` of a `break` is what the code that it leaves gives. */
  | NodeOf<"break" | "continue", { label?: string; value?: Node }>
  | NodeOf<"await", { value: Node }>
  /** A generator's yield. Calling a generator runs all of it, and gives the list of what it yielded. */
  | NodeOf<"yield", { value?: Node }>
  /** An operation of one language, carried out by its adapter's `intrinsics` on the evaluated arguments. */
  | NodeOf<"intrinsic", { name: string; args: readonly Node[] }>
  /** Syntax that was not understood. Its children are evaluated, its value is unknown, and it leaves a gap. */
  | NodeOf<"opaque", { label: string; children: readonly Node[] }>;

export type NameNode = NodeOf<"name", { name: string }>;
/** `optional` gives undefined for a null object. Every later link of a short-circuiting chain sets it too. */
export type MemberNode = NodeOf<"member", { object: Node; name: string; optional?: boolean }>;
export type IndexNode = NodeOf<"index", { object: Node; key: Node; optional?: boolean }>;
export type Spread = NodeOf<"spread", { value: Node; keywords?: boolean }>;
export type Keyword = NodeOf<"keyword", { name: string; value: Node }>;
export type Entry = NodeOf<"entry", { key: Node; value: Node; getter?: boolean; setter?: boolean }>;

/** Calling a class constructs it. A `member` or `index` callee passes its object as the receiver. */
export type CallNode = NodeOf<
  "call",
  { callee: Node; args: readonly (Node | Spread | Keyword)[]; block?: Node; constructs?: boolean; optional?: boolean }
>;

export interface Parameter {
  readonly target: Target;
  /** `receiver` is bound to the object that a method is called on, and otherwise taken as positional. */
  readonly kind: "positional" | "rest" | "keyword" | "keywordRest" | "block" | "receiver";
  readonly fallback?: Node;
  readonly annotation?: Node;
}

export type FunctionNode = NodeOf<
  "function",
  {
    /** Its own name, or that of the variable or property that it is written into. */
    name: string | undefined;
    parameters: readonly Parameter[];
    /** Lowers on first use and then returns the same node. Only a `return` node gives the function a value. */
    body(): Node;
    /** False for arrows, lambdas and blocks, which keep the `self` around them. */
    ownSelf: boolean;
    /** The call gives a promise that holds its errors. Leave it out where an error always reaches the caller. */
    async?: boolean;
    /** It is written as async, though `async` is left out. */
    coroutine?: boolean;
    generator?: boolean;
    returns?: Node;
  }
>;

/** Evaluates to the class. The body runs in a scope of its own, with the class as `self`. */
export type ClassNode = NodeOf<
  "class",
  {
    name: string;
    bases: readonly Node[];
    /** Gives the class to reopen. When it gives no class, a new one is made. */
    existing?: Node;
    body: Node;
  }
>;

/** Adds a member to the innermost class being defined. */
export type DefineNode = NodeOf<
  "define",
  {
    name: string;
    value?: Node;
    /** What a `field` is written with, when the constructor is what sets it. */
    deferred?: Node;
    /**
     * A `field` is evaluated for each new instance. A `getter` is a function that reading the member calls, and a `setter`
     * one that assigning to it calls.
     */
    role: "value" | "getter" | "setter" | "field";
    on: "instance" | "class" | "both";
    /** For a function with a `receiver` parameter: it receives the class, or nothing. */
    receives?: "class" | "nothing";
    annotation?: Node;
  }
>;

export type Target =
  | NameNode
  | MemberNode
  | IndexNode
  | NodeOf<"listPattern", { items: readonly (PatternItem | undefined)[] }>
  | NodeOf<"recordPattern", { entries: readonly (PatternItem & { readonly key?: Node })[] }>;

export interface PatternItem {
  readonly target: Target;
  readonly fallback?: Node;
  readonly rest?: boolean;
}

/** Evaluates to the assigned value. */
export type AssignNode = NodeOf<
  "assign",
  {
    target: Target;
    value: Node;
    /**
     * Where a name lives: in the innermost scope, or in the nearest function, class body or module. A name that is
     * already there is overwritten. Without it, the name is searched outwards, and made in the module if not found.
     */
    declares?: "block" | "function";
    /**
     * For a plain name that is never assigned again. An `import` is evaluated on first use. So is a `constant`
     * at the top of a module, unless that module takes part in setting up routes.
     */
    lazy?: "import" | "constant";
    annotation?: Node;
  }
>;

/** Evaluates to a project module or a library value. A module's top level runs when a member is first read. */
export type ImportNode = NodeOf<"import", { specifier: string }>;

export type TypeForm =
  | "text"
  | "integer"
  | "number"
  | "boolean"
  | "null"
  | "undefined"
  | "unknown"
  /** One argument, the literal. */
  | "literal"
  /** One argument, the type of the items or values. */
  | "array"
  | "dictionary"
  | "union"
  /** `fields`, added to those of the types in `args`. */
  | "record"
  /** The first argument is the type. The others are values attached to it. */
  | "annotated";

/** A declared type. Its arguments are evaluated on first use, and may be classes or library values. */
export type TypeNode = NodeOf<
  "type",
  {
    form: TypeForm;
    args: readonly Node[];
    fields?: readonly { readonly name: string; readonly annotation: Node; readonly optional?: boolean }[];
  }
>;

/** `in` asks whether `right` holds `left`: as a key, an item or a substring. Equality is strict. */
export type BinaryOperator =
  "eq" | "neq" | "lt" | "lte" | "gt" | "gte" | "in" | "add" | "subtract" | "multiply" | "divide" | "remainder";
export type BinaryNode = NodeOf<"binary", { operator: BinaryOperator; left: Node; right: Node }>;

/** `text` replaces the test's source text in conditions, for a test that the adapter made up, such as a `case`. */
export type IfNode = NodeOf<"if", { test: Node; whenTrue: Node; whenFalse?: Node; text?: string }>;

/** Evaluates to its last node. A `break` with its label leaves it. */
export type BlockNode = NodeOf<"block", { body: readonly Node[]; scoped?: boolean; label?: string }>;

/** `otherwise` runs when no `break` ended the loop. A `block` target is new in each round. */
export type EachNode = NodeOf<
  "each",
  { target: Target; declares: "block" | "function"; iterable: Node; body: Node; otherwise?: Node; label?: string }
>;

export type WhileNode = NodeOf<
  "while",
  {
    test: Node;
    body: Node;
    update?: Node;
    bodyFirst?: boolean;
    otherwise?: Node;
    label?: string;
    /** The source has no loop here, so a `break` or `continue` with no label is for one around it. */
    labelOnly?: boolean;
  }
>;

export interface Handler extends Span {
  /** The classes that it catches. None means everything. */
  readonly classes: readonly Node[];
  readonly target?: Target;
  readonly body: Node;
}

export type TryNode = NodeOf<
  "try",
  {
    body: Node;
    handlers: readonly Handler[];
    otherwise?: Node;
    finalizer?: Node;
    /** In place of the rest, and evaluated only if the body is seen to throw. If it gives a function, that takes each error. */
    onThrow?: Node;
  }
>;

/** One lowered file. */
export interface Module {
  readonly text: string;
  /** The top level, with hoisted declarations first. */
  readonly body: readonly Node[];
  /** The bodies of outermost functions, in order, where an edit cannot change the top level. It makes such edits cheap. */
  readonly bodies?: readonly Span[];
  /** Exported names and the top-level variables behind them, or `all` when every variable is a member. */
  readonly exports: ReadonlyMap<string, string> | "all";
  /** Specifiers of modules whose members are members of this one. With `all`, they are variables in it too. */
  readonly starImports: readonly string[];
  readonly syntaxErrors: readonly { readonly offset: number; readonly message: string }[];
}
