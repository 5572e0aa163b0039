import type { Machine, Value } from "@suss/syntax";
import { Nesting } from "../nesting.js";
import type { Program } from "../program.js";
import { nameWithin } from "../scan.js";
import { CORE_CLASSES } from "./core-classes.js";

/** The constants of each program by their full names, loaded from the files that declare them on first use. */
export class Constants {
  private readonly values = new Map<string, Value>();
  /** Classes and modules, bare namespaces included. */
  private readonly opened = new Map<string, Value>();
  private readonly libraries = new Map<string, Value>();
  private readonly names = new Map<Value, string>();
  /** The constants that were set inside a class or a module. */
  private readonly nested = new Nesting();
  private readonly loaded = new Set<string>();

  constructor(
    private readonly machine: Machine,
    private readonly programOf: (file: string) => Program,
  ) {}

  /** A constant as code names it: in the enclosing modules, then in what the innermost inherits, then at the top. */
  lexical(name: string): Value {
    const { nesting } = this.machine;
    if (!this.mayNest(name)) return this.absolute(name);
    for (const scope of nesting) {
      const found = this.directlyIn(scope, name);
      if (found) return found;
    }
    return (nesting[0] && this.inherited(nesting[0], name)) ?? this.absolute(name);
  }

  /** `scope::name`. */
  inside(scope: Value, name: string): Value {
    const found = this.own(scope, name);
    if (found) return found;
    const prefix = this.nameOf(scope);
    return prefix ? this.library(`${prefix}::${name}`) : this.machine.derive(scope, name);
  }

  /** What the project defines in a class, a module or their ancestors. */
  own(scope: Value, name: string): Value | undefined {
    return this.directlyIn(scope, name) ?? this.inherited(scope, name);
  }

  absolute(name: string): Value {
    return this.find(name) ?? this.library(name);
  }

  /** A full name that was computed, and whose capitals may differ from the declared ones. */
  named(name: string): Value {
    return this.absolute(this.program.spelling(name.replace(/^::/, "")));
  }

  nameOf(value: Value): string | undefined {
    return this.names.get(value);
  }

  set(written: string, value: Value, scope = this.machine.nesting[0]): void {
    const name = this.qualified(written, scope);
    // An empty hash or array is there to be filled, perhaps by an earlier request.
    const parts = value.kind === "list" ? this.machine.items(value) : this.machine.entries(value);
    if (parts?.length === 0 && value.kind !== "class" && !this.machine.classOf(value)) this.machine.forget(value);
    this.values.set(this.key(name), value);
    this.nested.add(name);
    if (value.kind === "class" && !this.names.has(value)) this.names.set(value, name);
  }

  /** The class that `class NAME` or `module NAME` opens. */
  open(written: string, superclass: Value | undefined): { cls: Value; created: boolean } {
    const name = this.qualified(written, this.machine.nesting[0]);
    const definition = this.program.definition(name, this.machine.file);
    const home = definition?.files[0];
    if (home && home !== this.machine.file && !superclass && !this.opened.has(this.key(name))) {
      if (definition.files.includes(this.machine.file)) this.load(home);
    }
    const existing = this.opened.get(this.key(name)) ?? this.values.get(this.key(name));
    if (existing?.kind === "class") return { cls: existing, created: false };

    // A file that only nests its own class in this one must not be the one to make it, which would leave it no superclass.
    if (home && !superclass && !definition.files.includes(this.machine.file))
      return { cls: this.standIn(name), created: false };

    const mayBePatch = definition !== undefined && !definition.owned;
    const base = superclass ?? (mayBePatch ? this.library(name) : undefined);
    const cls = this.machine.makeClass(name, base ? [base] : []);
    this.opened.set(this.key(name), cls);
    this.names.set(cls, name);
    this.nested.add(name);
    if (!definition || home) this.values.set(this.key(name), cls);
    return { cls, created: true };
  }

  load(file: string): void {
    // Reading it notes that the running unit depends on the file, whoever loaded it.
    this.machine.readText(file);
    if (this.loaded.has(file)) return;
    this.loaded.add(file);
    this.machine.atSetUp(() => this.machine.variable(this.machine.module(file), "%loaded"));
  }

  /** Gives a name to the constants inside a class whose own file has not been loaded. */
  private standIn(name: string): Value {
    const cls = this.machine.makeClass(name, []);
    this.names.set(cls, name);
    this.nested.add(name);
    return cls;
  }

  private get program(): Program {
    return this.programOf(this.machine.file);
  }

  private mayNest(name: string, scope?: string): boolean {
    return this.nested.has(name, scope) || this.program.mayNest(name, this.machine.file, scope);
  }

  private key(name: string): string {
    return this.program.root + name;
  }

  private find(name: string): Value | undefined {
    if (CORE_CLASSES.has(name)) return undefined;
    const definition = this.program.definition(name, this.machine.file);
    for (const file of definition?.files ?? []) this.load(file);
    return this.values.get(this.key(name)) ?? (definition && this.library(name));
  }

  private directlyIn(scope: Value, name: string): Value | undefined {
    const prefix = this.nameOf(scope);
    return prefix && (this.mayNest(name, prefix) || name.includes("::")) ? this.find(`${prefix}::${name}`) : undefined;
  }

  private inherited(scope: Value, name: string): Value | undefined {
    if (scope.kind !== "class") return undefined;
    for (const ancestor of this.machine.ancestors(scope)) {
      const found = ancestor === scope ? undefined : this.directlyIn(ancestor, name);
      if (found) return found;
    }
    return undefined;
  }

  private library(name: string): Value {
    const known = this.libraries.get(name);
    if (known) return known;
    const path = name.replaceAll("::", ".");
    const value = this.machine.atSetUp(() => this.reach(name));
    this.libraries.set(name, value);
    if (this.machine.libraryPath(value) === path) this.names.set(value, name);
    return value;
  }

  /** A nested constant is read from its parent, so that the rows of packs apply to it. */
  private reach(name: string): Value {
    const cut = name.lastIndexOf("::");
    if (cut < 0) return this.machine.library(name);
    return this.machine.get(this.library(name.slice(0, cut)), name.slice(cut + 2));
  }

  private qualified(written: string, scope: Value | undefined): string {
    if (written.startsWith("::")) return written.slice(2);
    const prefix = scope && this.nameOf(scope);
    return prefix ? nameWithin(prefix, written.replace(/^self::/, "")) : written;
  }
}
