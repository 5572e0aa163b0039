import type { TypeShape } from "@suss/behavioral-ir";
import type {
  Arguments,
  BinaryOperator,
  Call,
  Machine,
  Native,
  Primitive,
  Signature,
  Slot,
  TypeForm,
} from "@suss/syntax";
import { holdsBody } from "./bodies/hand-offs.js";
import { ancestorsOf, findMember, mixIn } from "./interpret/ancestry.js";
import { bind, callFunction, callValue } from "./interpret/calls.js";
import { allocate, define } from "./interpret/classes.js";
import { index, knownItems, presentEntry, setIndex, takeItem } from "./interpret/collections.js";
import { classOf, declaredFields, typedUnknown } from "./interpret/declared-types.js";
import { enforceType } from "./interpret/enforced-types.js";
import { attempt, intercept, raise } from "./interpret/errors.js";
import { type Arm, branchOn, leave, split } from "./interpret/flow.js";
import { instanceOf, libraryClassesOf, typeTest } from "./interpret/instance-of.js";
import { breakable, each } from "./interpret/loops.js";
import { getMember, ownField, setMember } from "./interpret/members.js";
import { atSetUp, importModule, runFile, variableOf } from "./interpret/modules.js";
import { binary } from "./interpret/operators.js";
import { signatureOf } from "./interpret/parameters.js";
import { editPath, joinSegments, type PathEdit } from "./interpret/path-texts.js";
import { awaited, deferred, promise } from "./interpret/promises.js";
import { copyFields, deepCopy, entriesOf, listEntries } from "./interpret/records.js";
import { libraryValue } from "./library/calls.js";
import { implies, meets } from "./logic/bdd.js";
import type { Run } from "./run.js";
import { environmentVariable, noteDefault, noteFailure } from "./units/environment.js";
import { addGap } from "./units/gaps.js";
import { forget, push } from "./values/cells.js";
import { alternatives, narrow } from "./values/choice.js";
import { derive } from "./values/derive.js";
import { hasEdge } from "./values/edges.js";
import * as make from "./values/make.js";
import { askRoute, settled } from "./values/routed.js";
import { shapeOf, shapeOfType } from "./values/shape.js";
import { asValue, negation, undecided } from "./values/tests.js";
import { isNull, truthOf } from "./values/truth.js";
import type { Args, Val } from "./values/types.js";

type Maybe = Val | undefined;

/** The evaluator as adapters and packs see it. Each method only forwards to the module that does the work. */
export class Evaluator implements Machine<Val> {
  constructor(protected readonly run: Run) {}

  get self(): Val {
    return this.run.frame.self;
  }
  get nesting(): readonly Val[] {
    return this.run.frame.nesting;
  }
  get inUnit(): boolean {
    return this.run.unit !== undefined;
  }
  get file(): string {
    return this.run.frame.module.file;
  }

  literal = (value: Primitive): Val => make.literal(value);
  text = (parts: readonly (string | Val)[]): Val =>
    make.text(
      this.run,
      parts.map((part) => (typeof part === "string" ? part : narrow(this.run, part))),
    );
  list = (items: readonly Val[], open?: boolean): Val => {
    const made = make.list(this.run, items, open);
    if (open && items.length > 0) made.isRough = true;
    return made;
  };
  record = (fields: Iterable<readonly [string, Val]>, open?: boolean): Val => make.record(this.run, fields, open);
  unknown = (type?: Val): Val => typedUnknown(this.run, type);
  library = (path: string, type?: Val): Val =>
    Object.assign(libraryValue(this.run, this.qualified(path)), type && { type: () => type });
  native = (name: string, body: Native<Val>): Val => make.native(this.run, name, body);
  type = (form: TypeForm, args: readonly Val[] = []): Val => ({ kind: "type", form, args: () => args });
  typeFromShape = (shape: TypeShape): Val => ({ kind: "type", form: "unknown", args: () => [], shape });

  primitive = (value: Maybe): Primitive => this.as("literal", value)?.value;
  string = (value: Maybe): string | undefined => make.stringOf(this.as("literal", value));
  number = (value: Maybe): number | undefined => make.numberOf(this.as("literal", value));
  isNothing = (value: Maybe): boolean => make.isNothing(value && narrow(this.run, value));
  truth = (value: Maybe): boolean | undefined => {
    const { bdd } = truthOf(this.run, value ?? this.run.nothing);
    return implies(this.run.path.bdd, bdd) || (meets(this.run.path.bdd, bdd) ? undefined : false);
  };
  parts = (value: Val): readonly (string | Val)[] => {
    const joined = this.text([settled(this.run, narrow(this.run, value))]);
    return joined.kind === "text" ? joined.parts : [make.stringOf(joined) ?? joined];
  };
  pattern = (source: string, flags: string): Val => ({ kind: "regex", source, flags });
  regex = (value: Maybe): RegExp | undefined => {
    const regex = this.as("regex", value);
    try {
      return regex && new RegExp(regex.source, regex.flags);
    } catch {
      return undefined;
    }
  };
  items = (value: Maybe): readonly Val[] | undefined => knownItems(this.run, this.as("list", value));
  possibleItems = (value: Maybe): readonly Val[] =>
    (value ? alternatives(narrow(this.run, value)) : []).flatMap((one) =>
      one.kind === "list" ? one.items.map((item) => item.value) : make.isNothing(one) ? [] : [one],
    );
  entries = (value: Maybe): readonly (readonly [string, Val])[] | undefined =>
    entriesOf(this.run, value && narrow(this.run, value));
  listEntries = (value: Val, item: (name: string, held: Val, classKey?: Val) => Maybe): Val =>
    listEntries(this.run, narrow(this.run, value), item);
  isOpen = (value: Val): boolean => (this.as("list", value) ?? this.as("object", value))?.open ?? true;
  shape = (value: Val): TypeShape => shapeOf(this.run, value);
  shapeOfType = (type: Val): TypeShape => shapeOfType(this.run, type);
  typeOf = (value: Val): Maybe => this.as("unknown", value)?.type?.();
  enforceType = (value: Val, only?: "fields"): Val => {
    if (value.kind === "unknown") enforceType(this.run, value, only === "fields");
    return value;
  };
  typeParts = (value: Maybe): { form: TypeForm; args: readonly Val[] } | undefined => {
    const type = this.as("type", value);
    return type && { form: type.form, args: type.args() };
  };

  get = (holder: Val, name: string): Val => getMember(this.run, holder, name);
  field = (holder: Maybe, name: string): Maybe => holder && ownField(this.run, narrow(this.run, holder), name);
  set = (holder: Val, name: string, value: Val): void => setMember(this.run, holder, name, value);
  index = (holder: Val, key: Val): Val => index(this.run, holder, key);
  presentEntry = (holder: Val, key: Val): Val => presentEntry(this.run, holder, key);
  remove = (holder: Val, name: string): void => {
    if (holder.kind === "object" && holder.fields.has(name)) setMember(this.run, holder, name, make.ABSENT);
  };
  setIndex = (holder: Val, key: Val, value: Val): void => setIndex(this.run, holder, key, value);
  push = (target: Val, item: Val): void =>
    void this.split(target, (one) => void (one.kind === "list" && push(this.run, one, item)));
  take = (target: Val, position: number | undefined): Val =>
    this.split(target, (one) => (one.kind === "list" ? takeItem(this.run, one, position) : this.unknown()));
  forget = (target: Val): void =>
    void this.split(target, (one) => void ((one.kind === "list" || one.kind === "object") && forget(this.run, one)));
  assign = (target: Val, source: Val): void => void this.split(target, (one) => void copyFields(this.run, one, source));
  deepCopy = (value: Val): Val => deepCopy(this.run, value);
  hasEdge = (text: Val, side: "startsWith" | "endsWith", affixes: readonly Maybe[]): Maybe => {
    const written = affixes.map((affix) => this.string(affix));
    const answer = hasEdge(this.parts(text), side, written);
    return answer === undefined ? undefined : make.literal(answer);
  };
  editPath = (path: Val, edit: PathEdit): Maybe => editPath(this, path, edit);
  joinSegments = (list: Val): Maybe => joinSegments(this, this.run, list);
  derive = (from: Val, method: string, args: readonly Val[] = [], type?: Val): Val =>
    derive(this.run, narrow(this.run, from), method, args, type);
  askRoute = (value: Val, question: string, test: (text: string) => boolean): Maybe => {
    if (value.kind !== "unknown" || !value.routed) return undefined;
    const answer = askRoute(this.run, value.routed, question, (fact) => {
      const text = make.stringOf(fact);
      return text === undefined ? undefined : test(text);
    });
    return answer === undefined ? derive(this.run, value, question, [], undefined) : make.literal(answer);
  };
  environment = (name: Val, fallback?: Val): Val => {
    const value = environmentVariable(this.run, name);
    if (fallback) noteDefault(this.run, value, fallback);
    return value;
  };

  libraryPath = (value: Maybe): string | undefined => this.as("unknown", value)?.access?.text;
  is = (value: Maybe, pattern: string): boolean => {
    const one = value && narrow(this.run, value);
    if (one?.kind !== "unknown" && one?.kind !== "object" && one?.kind !== "class") return false;
    const wanted = this.qualified(pattern);
    const fits = (path: string | undefined): boolean => path !== undefined && this.run.library.fits(path, wanted);
    return fits(this.libraryPath(one.kind === "object" ? one.base : one)) || libraryClassesOf(this.run, one).some(fits);
  };
  madeBy = (value: Maybe): Call<Val> | undefined => this.as("unknown", value)?.madeBy;
  signature = (value: Maybe): Signature<Val> | undefined => {
    const fn = this.as("function", value);
    return fn && signatureOf(this.run, fn);
  };
  nameOf = (value: Maybe): string | undefined =>
    (this.as("class", value) ?? this.as("native", value) ?? this.as("function", value)?.node)?.name ??
    this.libraryPath(value)?.replace(/^.*\./, "");

  classOf = (value: Maybe): Maybe => classOf(value && narrow(this.run, value));
  ancestors = (cls: Val): readonly Val[] => (cls.kind === "class" ? ancestorsOf(cls) : [cls]);
  declaredFields = (cls: Val): readonly Slot<Val>[] => (cls.kind === "class" ? declaredFields(cls) : []);
  method = (cls: Val, name: string): Maybe => findMember(this.run, this.ancestors(cls), name)?.value;
  ownMembers = (cls: Val): readonly (readonly [string, Val])[] =>
    [...(this.as("class", cls)?.members ?? [])].map(([name, { value }]) => [name, value]);
  makeClass = (name: string, bases: readonly Val[]): Val => make.makeClass(this.run, name, bases);
  allocate = (cls: Val): Val => (cls.kind === "class" ? allocate(this.run, cls) : this.unknown(cls));
  define = (cls: Val, name: string, value: Val, on: "instance" | "class" | "both", role?: "value" | "getter"): void => {
    if (cls.kind === "class") define(this.run, cls, name, value, on, role === "getter");
  };
  mixIn = (cls: Val, mixin: Val, where: "behind" | "before" | "class"): void => {
    if (cls.kind === "class") mixIn(this.run, cls, mixin, where);
  };
  defining = (cls: Val, body: () => void): void =>
    this.run.inFrame(this.run.frame.with({ defining: this.as("class", cls) }), body);

  call = (fn: Val, call: Arguments<Val>): Val =>
    callValue(
      this.run,
      fn,
      make.callWith(call, (call as Args).name ?? "", call.receiver, call.args, (call as Args).callee),
    );
  callOn = (fn: Val, call: Arguments<Val>): Val =>
    this.split(fn, (one) =>
      one.kind === "function" && !one.bound
        ? callFunction(
            this.run,
            make.rebound(one, undefined, true),
            make.callWith(call, "", call.receiver),
            call.receiver,
          )
        : this.call(one, call),
    );
  callMethod = (holder: Val, name: string, call: Arguments<Val> = { args: [] }): Val =>
    this.split(holder, (receiver) =>
      callValue(this.run, this.get(receiver, name), make.callWith(call, name, receiver)),
    );
  bind = (fn: Val, receiver: Maybe, args?: readonly Val[]): Val => bind(narrow(this.run, fn), receiver, args);

  compare = (operator: BinaryOperator, left: Val, right: Val): Val => binary(this.run, operator, left, right, false);
  not = (value: Val): Val => asValue(this.run, negation(truthOf(this.run, value)));
  isNull = (value: Val): Val => asValue(this.run, isNull(this.run, value));
  instanceOf = (value: Val, cls: Val): Val => asValue(this.run, instanceOf(this.run, value, cls));
  holdsBody = (value: Val): boolean => holdsBody(this.run, value);
  typeTest = (value: Val, typeName: string): Val => asValue(this.run, typeTest(this.run, value, typeName));
  undecided = (text: string): Val => undecided(text);

  branch = (test: Val, whenTrue: Arm, whenFalse?: Arm): Val => branchOn(this.run, test, whenTrue, whenFalse);
  split = (value: Val, body: (alternative: Val) => Maybe): Val => split(this.run, value, body);
  each = (iterable: Val, body: (item: Val, index: Val) => void): void => each(this.run, iterable, body);
  raise = (error: Val): Val => raise(this.run, error);
  attempt = (body: Arm, recover: (error: Val) => Maybe): Val => attempt(this.run, body, (error) => recover(error));
  intercept = (body: Arm, recover: (error: Val) => Maybe): Val => intercept(this.run, body, () => recover);
  attemptThen = (body: Arm, recover: (error: Val) => Maybe, next: (value: Val) => Maybe): Val =>
    attempt(this.run, body, (error) => recover(error), next);
  breakable = (body: Arm): Val => breakable(this.run, body);
  exit = (code: Maybe): Val => {
    noteFailure(this.run);
    return leave(this.run, { type: "end", value: code ?? this.run.nothing });
  };
  promise = (body: Arm): Val => promise(this.run, body);
  deferred = (body: (resolve: Val, reject: Val) => void): Val => deferred(this.run, body);
  awaited = (value: Val): Val => awaited(this.run, value);

  gap = (description: string): void => addGap(this.run, { type: "unfollowedCall", description });
  filesUnder = (folder: string): readonly string[] => {
    const prefix = folder === "" || folder === "." ? "" : `${folder.replace(/\/$/, "")}/`;
    this.run.origin.files.add(`\0under\0${prefix}`);
    return this.run.project.filesUnder(prefix);
  };
  fileExists = (file: string): boolean => {
    this.run.origin.files.add(`\0has\0${file}`);
    return this.run.project.files.has(file);
  };
  readText = (file: string): string | undefined => {
    this.run.origin.files.add(file);
    return this.run.project.text(file);
  };
  module = (file: string): Val => this.run.project.module(file);
  import = (specifier: string, fromFile: string): Val => importModule(this.run, specifier, fromFile);
  pathOf = (module: Val): string | undefined => this.as("module", module)?.file;
  variable = (module: Val, name: string): Maybe =>
    module.kind === "module" ? variableOf(this.run, module, name) : undefined;
  runFile = (file: string, self: Val): void => runFile(this.run, this.run.project.module(file), self);
  global = (name: string): Val => this.run.semantics.global(name);
  atSetUp = <Result>(body: () => Result): Result =>
    atSetUp(this.run, () => {
      // What it makes serves every file, and does not depend on the one that asked first.
      this.run.origin.files.clear();
      return body();
    }) as Result;

  /** Spells out the kinds of a pack's own values. */
  protected qualified(path: string): string {
    return path;
  }

  private as<Kind extends Val["kind"]>(kind: Kind, value: Maybe): Extract<Val, { kind: Kind }> | undefined {
    const one = value && narrow(this.run, value);
    const narrowed = one && kind === "literal" ? settled(this.run, one) : one;
    return narrowed?.kind === kind ? (narrowed as Extract<Val, { kind: Kind }>) : undefined;
  }
}
