import type { RenderNode } from "@suss/behavioral-ir";
import type { Call, Evaluation, Value } from "./evaluation.js";
import type { Module, Node, Primitive } from "./tree.js";

/** The files of a project. Paths start at its root and use `/`. */
export interface ProjectFiles {
  /** Every file that is not ignored, of any kind, sorted. */
  readonly all: readonly string[];
  has(file: string): boolean;
  /** Undefined for a file that is missing or cannot be read. */
  readText(file: string): string | undefined;
}

/**
 * What a specifier leads to. A `library` is the root of an access path, such as `hono/factory` or
 * `fastapi.responses`. A `folder` is a package with no file of its own. `missing` is a project path with no file.
 */
export type Resolution = { file: string } | { folder: string } | { library: string } | { missing: string };

/** Names that a file's text may change after they were first set, found without parsing. */
export interface Writes {
  /**
   * One entry for each place that assigns to a variable, or to a field of self, outside its declaration. A dot before
   * a name says that it is no variable, and `.*` after one that the place assigns to a field of its value.
   */
  readonly own: readonly string[];
  /** Fields assigned on any other object. Where that is written as a name, each is listed again behind it: `state.isReady`. */
  readonly fields: readonly string[];
  /** Variables and fields whose contents change: an item added, removed or stored by key. `self` is an instance's own. */
  readonly contents: readonly string[];
}

export interface LanguageAdapter {
  readonly language: string;
  isSource(file: string): boolean;
  /** Tests, fixtures and mocks. They are read only when something leads to them. */
  isTest(file: string): boolean;
  /**
   * Whether a file's text shows it to be a suite of tests, or a script that tries the product by hand.
   * Its requests are not the product's.
   */
  isSuite?(text: string, file?: string): boolean;
  /** A pure function of the text and the file's extension. It never throws. */
  lower(file: string, text: string): Module;
  resolve(specifier: string, fromFile: string): Resolution;
  /** What a file depends on, found without parsing, as specifiers for `resolve`. Too many is better than too few. */
  scanImports(text: string, file: string): readonly string[];
  scanWrites(text: string): Writes;
  /** The tree of a node that was written as markup. `text` is its file's. */
  markupOf?(node: Node, text: string): RenderNode | undefined;
  /** For an adapter that reads source to resolve names: all that it takes from one file. An edit that keeps it is cheap. */
  outline?(text: string): string;
  /** Called once for each evaluation, so that the result may hold state. */
  semantics(machine: Machine): Semantics;
}

/** Says that a build gives some files the exports of others, with no import. */
export interface AutoImport {
  /** Matches the paths of the files whose exports are given. */
  readonly from: RegExp;
  /** Matches the paths of the files that get them. */
  readonly into: RegExp;
  /** Keeps to the receiving files whose text matches. */
  readonly mentions?: RegExp;
  /** Keeps to the names that match. Each name that is followed ties the file to another, so name those that matter. */
  readonly names?: RegExp;
}

/** What each adapter package exports as `createAdapter`. */
export type CreateAdapter = (files: ProjectFiles, autoImports?: readonly AutoImport[]) => Promise<LanguageAdapter>;

/** What a language means beyond the neutral tree. A method returns undefined to leave it to the evaluator. */
export interface Semantics<V = Value> {
  /** The method that initialises a new instance. */
  readonly constructorName: string;
  /** What stands between a class and one of its instance methods in a name, if that is not a dot. */
  readonly instanceSeparator?: string;
  /** What a function gives when it returns nothing, and what a missing value reads as. */
  readonly nothing: null | undefined;
  /** Whether `object[key]` and `object.key` are the same place. If not, a record's keys hide no built-in method. */
  readonly keysAreMembers: boolean;
  /** Whether `object[key]` raises an error for a key that is not there, and so never gives nothing for it. */
  readonly missingKeysRaise?: boolean;
  /** Whether what is assigned to a class after its body can be read off its instances too. */
  readonly instancesSeeClassFields?: boolean;
  /** Whether a call without arguments on an unknown is a plain read, which gives the same unknown each time. */
  readonly bareCallsAreReads: boolean;
  /** Whether a keyword argument can fill a positional parameter. If not, spare keywords become one last record. */
  readonly keywordsFillPositionals: boolean;
  readonly emptyCollectionsAreFalse: boolean;
  /** The methods by which a class decides whether its instances are true. */
  readonly truthMethods?: readonly string[];
  /** Methods of a string that give the same text. */
  readonly sameText?: readonly string[];
  /** Whether every value of a type or class is true. */
  isAlwaysTrue?(type: V): boolean;
  /** Whether a class exists to be extended, so that a value declared as one may have other methods than its own. */
  isAbstract?(cls: V): boolean;
  isTruthy(value: Primitive): boolean;
  /** How a known value reads inside a string. */
  toText(value: Primitive): string;
  /** How an object reads inside a string, when it spells itself. */
  objectToText?(value: V): V | undefined;
  /** Variables that every module starts with. */
  moduleVariables?(file: string): Iterable<readonly [string, V]>;
  /** A name that no scope holds: a built-in, or a library value for what the runtime provides. */
  global(name: string): V;
  /** Of the libraries that a module imports whole, those that may give it a name which it does not declare. */
  starCandidates?(name: string, libraries: readonly string[]): readonly string[];
  /**
   * A member that the project does not define: a built-in method of a string, list, promise, function, class or
   * unknown, or what a module has beside its exports. For a library value, the rows of the packs come first.
   * Return natives that take their object from `call.receiver`.
   */
  member(object: V, name: string): V | undefined;
  /** Calling a class, an object or a type, before the evaluator's own reading. */
  call?(callee: V, call: Call<V>): V | undefined;
  /** `object[key]`, before the evaluator's own reading. */
  index?(object: V, key: V): V | undefined;
  /** What `object.name = value` leaves to be read there, when that is not the value. */
  stored?(object: V, name: string, value: V): V | undefined;
  /** An operator that the language overloads, before the evaluator's own reading. */
  binary?(operator: string, left: V, right: V): V | undefined;
  /** The class of the instances that a plain function constructs, if it has one. */
  classBehind?(fn: V): V | undefined;
  /** Whether a value is an instance of a built-in class, before the evaluator's own reading. */
  instanceOf?(value: V, cls: V): V | undefined;
  /** The list that a loop over this value runs through. */
  iterate?(value: V): V | undefined;
  /** The standard library, by access path: what reading it gives, such as a native for `path.join`. */
  library(path: string): V | undefined;
  /** The access path of the built-in class that a built-in class extends. */
  libraryBase?(path: string): string | undefined;
  /** How the language's own functions fail. With it, a `catch` around nothing else meets no library's error. */
  readonly ownFailures?: {
    /** Matches the access paths of those functions, and of their errors. `?` stands for a value that has none. */
    readonly paths: RegExp;
    /** What the fields that tell errors apart may hold. */
    readonly fields: ReadonlyMap<string, RegExp>;
  };
  /** What `throw` makes of a value, such as an instance for a class. */
  thrown?(value: V): V | undefined;
  /** Runs after a class body, for enums, data classes and the like. */
  classDefined?(cls: V): void;
  readonly intrinsics: Readonly<Record<string, (call: Call<V>) => V | undefined>>;
}

/** What an adapter can do beyond a pack. */
export interface Machine<V = Value> extends Evaluation<V> {
  /** The `self` of the running code. */
  readonly self: V;
  /** The classes whose bodies enclose the running code, innermost first. */
  readonly nesting: readonly V[];
  /** False at set-up, and true while a unit is evaluated. */
  readonly inUnit: boolean;

  /** Whether a text starts or ends with one of `affixes`. Undefined when that depends on what is not known. */
  hasEdge(text: V, side: "startsWith" | "endsWith", affixes: readonly (V | undefined)[]): V | undefined;

  import(specifier: string, fromFile: string): V;
  /** The file or folder of a module. */
  pathOf(module: V): string | undefined;
  /** A top-level variable of a module, after running its top level. */
  variable(module: V, name: string): V | undefined;
  /** Runs code as if at set-up, so that what it defines outlives the current unit and path. For autoloading. */
  atSetUp<Result>(run: () => Result): Result;

  /** A class with no body. */
  makeClass(name: string, bases: readonly V[]): V;
  /** Adds a member to a class, as a `define` node does. */
  define(cls: V, name: string, value: V, on: "instance" | "class" | "both", role?: "value" | "getter"): void;
  /** Puts the instance members of `mixin` behind those of a class's instances, before them, or on the class. */
  mixIn(cls: V, mixin: V, where: "behind" | "before" | "class"): void;
  /** The instance members that a class itself defines, in order. */
  ownMembers(cls: V): readonly (readonly [string, V])[];
  /** Runs code with `cls` as the class that `define` nodes add to. */
  defining(cls: V, run: () => void): void;

  /** What a regular expression literal with this text would give. */
  pattern(source: string, flags: string): V;
  /** Reads a key whose absence would raise an error. */
  presentEntry(object: V, key: V): V;
  setIndex(object: V, key: V, value: V): void;
  /** Takes a field out of a record or an instance, on the current path. */
  remove(object: V, name: string): void;
  push(list: V, item: V): void;
  /** Takes an item out of a list, and gives it. A negative position counts from the end. */
  take(list: V, position: number | undefined): V;
  /** Says that a list or object changed in a way that was not followed, so its contents are unknown. */
  forget(collection: V): void;
  /** Copies the fields of `source` to `target`, which becomes open if some are unknown. */
  assign(target: V, source: V): void;
  /** A copy of a list or a record, and of those inside it. */
  deepCopy(value: V): V;
  /** An unknown computed from `from` by a pure built-in. The same inputs give the same unknown. */
  derive(from: V, method: string, args?: readonly V[], type?: V): V;
  /**
   * Runs an edit of plain text on a URL or a path, in which each hole is one character. `spell` writes another value
   * in the same way. Undefined for a text with no slash, and when the edit takes a hole away.
   */
  editPath(
    path: V,
    edit: (text: string, spell: (value: V) => string) => string | readonly string[] | undefined,
  ): V | undefined;
  /** Joins a list with slashes, when a few of its items are there on some paths only. */
  joinSegments(list: V): V | undefined;
  /** Whether a value has a type that the language names, such as `string`. For an unknown, a `typeCheck`. */
  typeTest(value: V, typeName: string): V;
  /** The value of an environment variable. `name` may be unknown. `fallback` is only recorded as its default. */
  environment(name: V, fallback?: V): V;

  /** A promise that `body` settles by calling one of the two functions. */
  deferred(body: (resolve: V, reject: V) => void): V;
  /** Calls the running method's block or a function, and lets a `break` inside it end `run`. */
  breakable(run: () => V | undefined): V;
  /** Ends the current path, as leaving the process does. */
  exit(code: V | undefined): V;
}
