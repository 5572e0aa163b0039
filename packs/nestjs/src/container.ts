// Modules and dependency injection. Providers are not scoped to their modules: a token means one thing in practice.
import type { PackContext, Value } from "@suss/extractor";
import { dereferenced, markOn, marksOf } from "./decorators.js";

export interface Controller {
  readonly cls: Value;
  readonly module: Value;
}

export class Container {
  readonly modules = new Set<Value>();
  readonly controllers: Controller[] = [];
  /** The prefixes that `RouterModule` gives to modules. */
  readonly modulePaths = new Map<Value, string>();
  /** The providers that are given as a class alone. */
  readonly classes: Value[] = [];
  /** The project's own modules whose source is missing, as in a submodule that is not checked out. */
  readonly unreadModules: Value[] = [];
  private readonly providers: Value[] = [];
  private readonly instances = new Map<Value, Value>();

  constructor(private readonly context: PackContext) {}

  addModule(given: Value): void {
    const { context } = this;
    context.split(dereferenced(given, context), (value) => {
      if (context.is(value, "@nestjs/core.RouterModule.{register,forRoutes}()"))
        this.addPaths(context.madeBy(value)?.args[0], "");
      const cls = context.field(value, "module") ?? value;
      if (cls !== value) this.addMetadata(value, cls);
      if (cls.kind === "unknown" && !context.libraryPath(cls)) this.unreadModules.push(cls);
      if (cls.kind !== "class" || this.modules.has(cls)) return undefined;
      this.modules.add(cls);
      this.addMetadata(markOn(cls, undefined, "Module", context)?.args[0], cls);
      return undefined;
    });
  }

  /** The instances that are provided under a token such as `APP_GUARD`. */
  globals(token: string): Value[] {
    const provided = this.providers.filter((provider) =>
      this.context.is(this.context.field(provider, "provide"), `@nestjs/core.${token}`),
    );
    return provided.map((provider) => this.once(provider, () => this.provide(provider)));
  }

  /** The instance for a token. A value that is already an instance is returned as it is. */
  get(token: Value): Value {
    const { context } = this;
    const provider = this.providers.findLast((each) => isSameKey(context.field(each, "provide"), token, context));
    if (provider) return this.once(provider, () => this.provide(provider));
    return token.kind === "object" ? token : this.once(token, () => this.construct(token));
  }

  /** Like `get`, while a request is served. */
  made(token: Value): Value {
    return this.context.atSetUp(() => this.get(token));
  }

  private addMetadata(metadata: Value | undefined, module: Value): void {
    const list = (name: string): readonly Value[] => this.context.possibleItems(this.context.field(metadata, name));
    this.providers.push(...list("providers").filter(({ kind }) => kind === "object"));
    this.classes.push(...list("providers").filter(({ kind }) => kind === "class"));
    for (const cls of list("controllers")) {
      if (cls.kind !== "class") this.context.gap("A controller of a module could not be read.");
      else if (!this.controllers.some((known) => known.cls === cls)) this.controllers.push({ cls, module });
    }
    for (const imported of list("imports")) this.addModule(imported);
  }

  private addPaths(routes: Value | undefined, parent: string): void {
    const { context } = this;
    for (const route of context.possibleItems(routes)) {
      const path = `${parent}/${context.string(context.field(route, "path")) ?? ""}`;
      this.modulePaths.set(context.field(route, "module") ?? route, path);
      this.addPaths(context.field(route, "children"), path);
    }
  }

  private once(key: Value, create: () => Value): Value {
    const known = this.instances.get(key);
    if (known) return known;
    // In a cycle, the other side gets an instance whose methods are followed and whose fields are unknown.
    this.instances.set(key, this.context.unknown(key.kind === "class" ? key : undefined));
    const instance = create();
    this.instances.set(key, instance);
    return instance;
  }

  private provide(provider: Value): Value {
    const { context } = this;
    const [cls, existing, factory] = ["useClass", "useExisting", "useFactory"].map((name) =>
      context.field(provider, name),
    );
    if (cls) return this.construct(cls);
    if (existing) return this.get(existing);
    if (!factory) return context.get(provider, "useValue");
    const args = context.possibleItems(context.field(provider, "inject")).map((token) => this.get(token));
    return context.awaited(context.call(factory, { args }));
  }

  private unread(type: Value | undefined): Value {
    const path = this.context.libraryPath(type);
    return path ? this.context.library(`${path}()`) : this.context.unknown(type?.kind === "literal" ? undefined : type);
  }

  private construct(cls: Value): Value {
    const { context } = this;
    if (cls.kind !== "class") return this.unread(cls);
    const injected = marksOf(cls, context).filter(({ name }) => name === "Inject");
    const resolve = (token: Value | undefined, annotation: Value | undefined): Value => {
      const key = token ? dereferenced(token, context) : annotation;
      const isProvided =
        key?.kind === "class" || this.providers.some((each) => isSameKey(context.field(each, "provide"), key, context));
      return key && isProvided ? this.get(key) : this.unread(annotation);
    };
    const parameters = context.signature(context.method(cls, "constructor"))?.parameters ?? [];
    const args = parameters.map(({ annotation }, index) =>
      resolve(injected.find(({ member, position }) => member === undefined && position === index)?.args[0], annotation),
    );
    const instance = context.call(cls, { args });
    for (const {
      member,
      args: [token],
    } of injected) {
      const field = context.declaredFields(cls).find(({ name }) => name === member);
      if (member) context.set(instance, member, resolve(token, field?.annotation));
    }
    return instance;
  }
}

export function isSameKey(a: Value | undefined, b: Value | undefined, context: PackContext): boolean {
  return (
    a !== undefined &&
    (a === b || (a.kind === "literal" && b?.kind === "literal" && context.primitive(a) === context.primitive(b)))
  );
}
