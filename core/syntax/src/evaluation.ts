// What adapters and pack hooks can do with values. The evaluator follows all paths at once: a value may be a
// `choice` between alternatives, and after `raise` the current path is dead, so that later calls do nothing.
// Nothing here throws, and a hook needs no care beyond `split` for an argument that may be a choice.
import type { TypeShape } from "@suss/behavioral-ir";
import type { BinaryOperator, Primitive, TypeForm } from "./tree.js";

export type ValueKind =
  | "literal"
  /** A string with holes. */
  | "text"
  /** A boolean that depends on the path. */
  | "test"
  | "regex"
  | "list"
  /** A record, or an instance of a project class. */
  | "object"
  | "function"
  /** A function implemented by an adapter or a pack. */
  | "native"
  | "class"
  | "module"
  | "promise"
  | "type"
  /** An input, a library value, or the result of something that was not followed. */
  | "unknown"
  | "choice";

/** A handle on an evaluated value. Objects, functions, classes and unknowns keep their identity. */
export interface Value {
  readonly kind: ValueKind;
}

export interface Arguments<V = Value> {
  readonly args: readonly V[];
  readonly keywords?: ReadonlyMap<string, V>;
  readonly block?: V;
  readonly receiver?: V;
  /** A spread that was not known may add more arguments. */
  readonly open?: boolean;
  /** The callee is a class, and the call makes an instance of it. */
  readonly constructs?: boolean;
}

export interface Call<V = Value> extends Arguments<V> {
  /** The last name of the callee, such as `get`. */
  readonly name: string;
  /** What is called, when that is a library value. */
  readonly callee?: V;
}

export type Native<V = Value> = (call: Call<V>) => V | undefined;

/** A parameter or a declared field. `annotation` and `fallback` are evaluated when read. */
export interface Slot<V = Value> {
  readonly name: string;
  readonly kind: "positional" | "rest" | "keyword" | "keywordRest" | "block" | "receiver" | "field";
  readonly annotation: V | undefined;
  readonly fallback: V | undefined;
  /** The fields that a destructured parameter takes, when it takes no others. */
  readonly keys?: readonly string[];
}

export interface Signature<V = Value> {
  readonly name: string | undefined;
  readonly file: string;
  readonly parameters: readonly Slot<V>[];
  readonly returns: V | undefined;
  readonly generator: boolean;
  readonly async?: boolean;
  /** The class in whose body the function was written. */
  readonly owner: V | undefined;
}

export interface Evaluation<V = Value> {
  /** Whether a value may be a part of a response's body. While bodies are traced, its fields count too. */
  holdsBody(value: V): boolean;
  literal(value: Primitive): V;
  /** Joins strings and values. It is a literal when every part is known. */
  text(parts: readonly (string | V)[]): V;
  /** `open` says that it may hold more than is given. */
  list(items: readonly V[], open?: boolean): V;
  record(fields: Iterable<readonly [string, V]>, open?: boolean): V;
  /** A new unknown, named after the running call. With a class or type, its methods are followed. */
  unknown(type?: V): V;
  /** A new library value with this access path, such as `express.Router()` or `<pack:kind>`. */
  library(path: string, type?: V): V;
  native(name: string, run: Native<V>): V;
  /** A declared type. Literal arguments, classes and other types are all valid `args`. */
  type(form: TypeForm, args?: readonly V[]): V;
  /** A declared type with exactly this shape. */
  typeFromShape(shape: TypeShape): V;

  /** Undefined unless the value is one known string, number or boolean on the current path. */
  primitive(value: V | undefined): Primitive;
  string(value: V | undefined): string | undefined;
  number(value: V | undefined): number | undefined;
  /** Whether it is absent, null or undefined for certain. */
  isNothing(value: V | undefined): boolean;
  /** Its truth, when the current path decides it. */
  truth(value: V | undefined): boolean | undefined;
  /** A value as the parts of a string: known text and holes. */
  parts(value: V): readonly (string | V)[];
  regex(value: V | undefined): RegExp | undefined;
  /**
   * A test of a fact of the route, such as its path. Unlike reading the text, it lets the routes that answer alike share
   * a step. Undefined for any other value.
   */
  askRoute(value: V, question: string, test: (text: string) => boolean): V | undefined;
  /** The items of a list, when all of them are known. */
  items(value: V | undefined): readonly V[] | undefined;
  /** Every item that a list is known to hold on some path. Any other value, nothing aside, is a list of itself. */
  possibleItems(value: V | undefined): readonly V[];
  /** The known own fields of an object, or the exports of a module. */
  entries(value: V | undefined): readonly (readonly [string, V])[] | undefined;
  /** A list with an item for each of those fields, on the paths that have the field. `item` may leave one out. */
  listEntries(value: V, item: (name: string, held: V, classKey?: V) => V | undefined): V;
  /** Whether an object or list may hold more than is known. */
  isOpen(value: V): boolean;
  shape(value: V): TypeShape;
  /** The shape of the values that a type or class describes. */
  shapeOfType(type: V): TypeShape;
  /** The type that an unknown is declared with. */
  typeOf(value: V): V | undefined;
  /**
   * Says that a library has checked a new unknown against its type, so that tests which the type rules out fail.
   * With `fields`, the value itself may still be missing.
   */
  enforceType(value: V, only?: "fields"): V;
  typeParts(type: V | undefined): { readonly form: TypeForm; readonly args: readonly V[] } | undefined;

  /** Reads a member the way the language does: getters, inherited methods and built-ins included. */
  get(object: V, name: string): V;
  /** Reads an own field of an object, with no other look-up. */
  field(object: V | undefined, name: string): V | undefined;
  set(object: V, name: string, value: V): void;
  /** Reads `object[key]`. */
  index(object: V, key: V): V;

  /** The access path of a library value. */
  libraryPath(value: V | undefined): string | undefined;
  /** Whether a library value, or a library class that the value or its class extends, fits a pattern. */
  is(value: V | undefined, pattern: string): boolean;
  /** The call that an unknown or library value is the result of. */
  madeBy(value: V | undefined): Call<V> | undefined;
  signature(fn: V | undefined): Signature<V> | undefined;
  /** The project class of an instance or of a typed unknown. */
  classOf(value: V | undefined): V | undefined;
  /** The name of a class, function or library value. */
  nameOf(value: V | undefined): string | undefined;
  /** A class, then what it inherits from in look-up order, library classes included. */
  ancestors(cls: V): readonly V[];
  /** The annotated fields of a class, inherited ones first. */
  declaredFields(cls: V): readonly Slot<V>[];
  /** An instance method that the project defines on a class or its ancestors. */
  method(cls: V, name: string): V | undefined;

  call(fn: V, call: Arguments<V>): V;
  /** A function with its receiver and first arguments fixed. It keeps the name and place of the original. */
  bind(fn: V, receiver: V | undefined, args?: readonly V[]): V;
  /** Calls a function or block with `receiver` as its self, whatever self it was written under. */
  callOn(fn: V, call: Arguments<V>): V;
  callMethod(receiver: V, name: string, call?: Arguments<V>): V;
  /** An instance whose constructor has not run. */
  allocate(cls: V): V;
  /** The value of a promise, raising its errors. Any other value is returned as it is. */
  awaited(value: V): V;
  /** A promise that settles as `body` ends: with its value or its errors. The current path goes on either way. */
  promise(body: () => V | undefined): V;

  compare(operator: BinaryOperator, left: V, right: V): V;
  not(value: V): V;
  isNull(value: V): V;
  instanceOf(value: V, cls: V): V;
  /** A new boolean that nothing decides. `text` is how conditions show it. */
  undecided(text: string): V;

  branch(test: V, whenTrue: () => V | undefined, whenFalse?: () => V | undefined): V;
  /** Runs once for each alternative of a choice, on the paths where it holds. */
  split(value: V, run: (alternative: V) => V | undefined): V;
  /** Runs for each item of a list, and once more with an unknown item if there may be others. */
  each(iterable: V, run: (item: V, index: V) => void): void;
  raise(error: V): V;
  /** Runs `recover` for each error that `body` raises, and for an unknown error from a call that might fail. */
  attempt(body: () => V | undefined, recover: (error: V) => V | undefined): V;
  /** Runs `recover` only for the errors that `body` is seen to raise. One that it raises again keeps its place. */
  intercept(body: () => V | undefined, recover: (error: V) => V | undefined): V;
  /** Like `attempt`, with a third step that runs on success only, and whose errors are not caught. */
  attemptThen(body: () => V | undefined, recover: (error: V) => V | undefined, next: (value: V) => V | undefined): V;

  /** Records that something could not be read, on the unit being evaluated. */
  gap(description: string): void;
  /** The file whose code is running. */
  readonly file: string;
  /** The project's files below a folder, at any depth. Paths start at the project's root. */
  filesUnder(folder: string): readonly string[];
  fileExists(file: string): boolean;
  readText(file: string): string | undefined;
  /** The module of a source file. */
  module(file: string): V;
  /** Runs a file's top level again, here and now, with this self. The file's own module as self keeps its variables. */
  runFile(file: string, self: V): void;
  /** Looks up a global name the way the language does, such as a Ruby constant's full name. */
  global(name: string): V;
}
