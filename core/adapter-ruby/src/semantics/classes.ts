// What a class or module can be told to do: mix in, define methods, and the hooks that Ruby calls in return.
import type { Arguments, Call, Machine, Value } from "@suss/syntax";
import type { Constants } from "./constants.js";
import { type Methods, names } from "./methods.js";

interface Concern {
  readonly blocks: Value[];
  /** Concerns that it includes, which are held back until it is itself included. */
  readonly dependencies: Value[];
}

export class Classes {
  /** The classes whose `class << self` is running. */
  readonly inSingleton = new Set<Value>();
  private readonly concerns = new Map<Value, Concern>();

  constructor(
    private readonly machine: Machine,
    private readonly constants: Constants,
  ) {}

  /** Calls a hook such as `included`, if the project defines it. */
  private notify(target: Value, hook: string, subject: Value): void {
    if (target.kind !== "class" || this.machine.get(target, hook).kind !== "function") return;
    this.machine.callMethod(target, hook, { args: [subject] });
  }

  /** Runs a block as if it were part of the body of a class. */
  evaluateIn(cls: Value, block: Value | undefined, { args, keywords }: Arguments = { args: [cls] }): Value {
    if (block && !this.machine.isNothing(block)) {
      this.machine.defining(cls, () => this.machine.callOn(block, { args, keywords, receiver: cls }));
    }
    return cls;
  }

  /** Defines a method where a `def` at this place would. */
  define(cls: Value, name: string, method: Value): void {
    this.machine.define(cls, name, method, this.inSingleton.has(cls) ? "class" : "instance");
  }

  methods(): Methods {
    const { machine, constants } = this;
    return {
      "include prepend": (cls, call) => this.each(cls, call, (mixin) => this.include(cls, mixin, call.name)),
      extend: (cls, call) => this.each(cls, call, (mixin) => this.extend(cls, mixin)),
      "included prepended": (cls, { block }) => {
        if (block) this.concerns.get(cls)?.blocks.push(block);
        return cls;
      },
      class_methods: (cls, { block }) => this.evaluateIn(this.classMethodsOf(cls), block),
      concerning: (cls, { args, block }) => {
        const concern = machine.makeClass(machine.string(args[0]) ?? "", []);
        this.concerns.set(concern, { blocks: [], dependencies: [] });
        this.include(cls, this.evaluateIn(concern, block), "include");
        return cls;
      },
      "class_eval class_exec module_eval module_exec": (cls, call) =>
        this.evaluateIn(cls, call.block, call.name.endsWith("exec") ? call : undefined),
      instance_methods: (cls) => machine.list(machine.ownMembers(cls).map(([name]) => machine.literal(name))),
      "define_method define_singleton_method": (cls, { name, args, block }) => {
        const [defined, body] = [machine.string(args[0]), block ?? args[1]];
        if (!defined || !body) return cls;
        // A `def self.name` inside a block is a method already, and must stay one for its `super` to work.
        const isMethod = machine.signature(body)?.name === defined;
        const method = isMethod ? body : machine.native(defined, (call) => machine.callOn(body, call));
        if (name === "define_method") this.define(cls, defined, method);
        else machine.define(cls, defined, method, "class");
        return cls;
      },
      alias_method: (cls, { args }) => {
        const [alias, original] = names(machine, args);
        if (!alias || !original) return cls;
        const method = this.inSingleton.has(cls) ? machine.get(cls, original) : machine.method(cls, original);
        const forward = (call: Call): Value => machine.callMethod(call.receiver ?? cls, original, call);
        this.define(cls, alias, method ?? machine.native(alias, forward));
        return cls;
      },
      module_function: (cls, { args }) => {
        for (const name of names(machine, args)) {
          const method = machine.method(cls, name);
          if (method) machine.define(cls, name, method, "class");
        }
        return cls;
      },
      "private public protected private_constant private_class_method public_class_method": (cls) => cls,
      "autoload remove_method undef_method inherited extended": (cls) => cls,
      "new allocate": (cls, call) =>
        call.name === "new" ? machine.call(cls, { ...call, receiver: undefined }) : machine.allocate(cls),
      "name to_s": (cls) => machine.literal(constants.nameOf(cls) ?? null),
      const_get: (cls, { args }) => {
        const name = machine.string(args[0]);
        return name ? (constants.own(cls, name) ?? constants.named(name)) : undefined;
      },
      const_set: (cls, { args: [name, value] }) => {
        const known = machine.string(name);
        if (known && value) constants.set(known, value, cls);
        return value;
      },
    };
  }

  private each(cls: Value, { args }: Call, apply: (mixin: Value) => void): Value {
    for (const mixin of [...args].reverse()) apply(mixin);
    return cls;
  }

  private include(cls: Value, mixin: Value, how: string): void {
    const { machine } = this;
    if (this.inSingleton.has(cls)) {
      machine.mixIn(cls, mixin, "class");
      return;
    }
    if (machine.libraryPath(mixin) === "Singleton") {
      this.makeSingleton(cls);
      return;
    }
    const concern = this.concerns.get(mixin);
    const host = this.concerns.get(cls);
    if (concern && host) {
      host.dependencies.push(mixin);
      return;
    }
    if (concern && machine.ancestors(cls).includes(mixin)) return;
    for (const dependency of concern?.dependencies ?? []) this.include(cls, dependency, how);
    machine.mixIn(cls, mixin, how === "prepend" ? "before" : "behind");
    const classMethods = concern && this.constants.own(mixin, "ClassMethods");
    if (classMethods) machine.mixIn(cls, classMethods, "class");
    for (const block of concern?.blocks ?? []) this.evaluateIn(cls, block);
    this.notify(mixin, how === "prepend" ? "prepended" : "included", cls);
  }

  /** Earlier requests have used the one instance, so only its class is known. */
  private makeSingleton(cls: Value): void {
    const { machine } = this;
    machine.define(
      cls,
      "instance",
      machine.native("instance", ({ receiver }) => machine.unknown(receiver ?? cls)),
      "class",
    );
  }

  private extend(cls: Value, mixin: Value): void {
    if (this.machine.libraryPath(mixin) === "ActiveSupport.Concern") {
      if (!this.concerns.has(cls)) this.concerns.set(cls, { blocks: [], dependencies: [] });
      return;
    }
    if (cls === mixin) {
      for (const [name, method] of this.machine.ownMembers(cls)) this.machine.define(cls, name, method, "class");
    }
    this.machine.mixIn(cls, mixin, "class");
    this.notify(mixin, "extended", cls);
  }

  private classMethodsOf(concern: Value): Value {
    const existing = this.constants.own(concern, "ClassMethods");
    if (existing?.kind === "class") return existing;
    const created = this.machine.makeClass("ClassMethods", []);
    this.constants.set("ClassMethods", created, concern);
    return created;
  }
}
