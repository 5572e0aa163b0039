import { type Call, type Machine, type Value, ValueMap } from "@suss/syntax";
import type { Resolver } from "../resolve.js";

export type Builtin = (call: Call, python: Runtime) => Value | undefined;
export type Method = (self: Value, call: Call, python: Runtime) => Value | undefined;

/** The state that Python's built-ins share during one evaluation. */
export class Runtime {
  /** The values of each enum's members. A member is represented by its value. */
  readonly enums = new Map<Value, ReadonlyMap<string, Value>>();
  /** The enums that define a method, by its name. */
  readonly enumMethods = new Map<string, readonly Value[]>();
  /** The class of each list that stands for a tuple or a set. */
  readonly listClasses = new ValueMap<string>();
  private readonly natives = new Map<string, Value>();
  private readonly paths = new Map<Value, string>();
  private readonly keyNames = new Map<Value | string, string>();
  private readonly keyValues = new Map<string, Value>();

  constructor(
    readonly machine: Machine,
    readonly resolver: Resolver,
  ) {}

  get none(): Value {
    return this.machine.literal(null);
  }

  /** The one native at an access path. */
  native(path: string, run: Builtin): Value {
    const known = this.natives.get(path);
    if (known) return known;
    const native = this.machine.native(path.slice(path.lastIndexOf(".") + 1), (call) => run(call, this));
    this.natives.set(path, native);
    this.paths.set(native, path);
    return native;
  }

  /** One that is handed on, as in `to_thread(store.get, key)`, is called without its receiver. */
  method(owner: string, methods: ReadonlyMap<string, Method>, name: string): Value | undefined {
    const run = methods.get(name);
    return run && this.native(`${owner}.${name}`, (call) => run(call.receiver ?? this.machine.unknown(), call, this));
  }

  /** The access path of a library value, or of the native that stands for one. */
  pathOf(value: Value | undefined): string | undefined {
    return value && (this.paths.get(value) ?? this.machine.libraryPath(value));
  }

  isDictionary(value: Value | undefined): boolean {
    return value?.kind === "object" && !this.machine.classOf(value);
  }

  /** What a dictionary files a value under: a name for a class or function, and otherwise the value. */
  toKey(value: Value): Value {
    const path = this.machine.madeBy(value) ? undefined : this.pathOf(value);
    const isNamed =
      value.kind === "class" || value.kind === "function" || /^[\w.]+\.[A-Z]\w*[a-z]\w*$/.test(path ?? "");
    if (!isNamed) return value;
    const name = this.keyNames.get(path ?? value) ?? this.freeName(`<${this.machine.nameOf(value)}>`);
    this.keyNames.set(path ?? value, name);
    this.keyValues.set(name, value);
    return this.machine.literal(name);
  }

  fromKey(key: Value): Value {
    return this.keyValues.get(this.machine.string(key) ?? "") ?? key;
  }

  private freeName(name: string): string {
    return this.keyValues.has(name) ? this.freeName(`${name}'`) : name;
  }
}

export const argument = (call: Call, position: number, keyword: string): Value | undefined =>
  call.args[position] ?? call.keywords?.get(keyword);

export const table = <Entry>(entries: Record<string, Entry>): ReadonlyMap<string, Entry> =>
  new Map(Object.entries(entries).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry] as const)));
