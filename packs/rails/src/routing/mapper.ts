import type { PackContext, Value } from "@suss/extractor";
import type { Application } from "../application.js";
import { names, type Options } from "../calls.js";
import { joinPaths } from "./paths.js";

/** Stands for a part of a path that could not be read. */
export const UNREAD = "\0";

const INHERITED = ["controller", "action", "to", "via", "format", "only", "except", "shallow", "concerns"];

export interface Resource {
  readonly collection: string;
  readonly member: string;
  readonly nested: string;
  readonly collectionName: string;
  readonly memberName: string;
  readonly isShallow: boolean;
  readonly isSingular: boolean;
}

export interface Scope {
  readonly path: string;
  readonly shallowPath: string;
  readonly module: string;
  /** What the names of path helpers start with. */
  readonly as: string;
  readonly level?: "resources" | "resource" | "nested" | "member" | "collection" | "new";
  readonly resource?: Resource;
  /** How many of the enclosing resources are shallow. */
  readonly shallowDepth: number;
  readonly pathNames: ReadonlyMap<string, string>;
  /** Options that routes inherit. */
  readonly inherited: Options;
}

/** The receiver of the routing DSL, which holds the scope that its blocks are in. */
export class Mapper {
  scope: Scope;

  constructor(
    readonly context: PackContext,
    readonly application: Application,
    readonly self: Value,
    module: string,
  ) {
    this.scope = {
      path: "",
      shallowPath: "",
      module,
      as: "",
      shallowDepth: 0,
      pathNames: new Map(),
      inherited: new Map(),
    };
  }

  get inResource(): boolean {
    return this.scope.level === "resources" || this.scope.level === "resource";
  }

  within(changes: Partial<Scope>, run: () => void): void {
    const outer = this.scope;
    this.scope = { ...outer, ...changes };
    try {
      run();
    } finally {
      this.scope = outer;
    }
  }

  runBlock(block: Value | undefined, ...args: Value[]): void {
    if (block && !this.context.isNothing(block)) this.context.callOn(block, { args, receiver: this.self });
  }

  /** What `scope` does. */
  scoped(options: Options, run: () => void): void {
    const { scope, context } = this;
    const path = this.text(options.get("path"));
    const shallowPath = this.text(options.get("shallow_path")) ?? (scope.level === "nested" ? undefined : path);
    const renamed = context.entries(options.get("path_names")) ?? [];
    const defaults = context.entries(options.get("defaults")) ?? [];
    const inherited = new Map([...scope.inherited, ...options, ...defaults].filter(([key]) => INHERITED.includes(key)));
    if (options.has("only") !== options.has("except")) inherited.delete(options.has("only") ? "except" : "only");
    const changes = {
      path: joinPaths(scope.path, path ?? ""),
      shallowPath: joinPaths(scope.shallowPath, shallowPath ?? ""),
      module: [scope.module, this.text(options.get("module"))].filter(Boolean).join("/"),
      as: [scope.as, this.text(options.get("as"))].filter(Boolean).join("_"),
      pathNames: new Map([...scope.pathNames, ...renamed.map(([key, name]) => [key, this.text(name) ?? key] as const)]),
      inherited,
    };
    this.within(changes, run);
  }

  /** Enters the member, collection, new or nested routes of the enclosing resource. */
  on(level: "member" | "collection" | "new" | "nested", run: () => void): void {
    const { resource, shallowDepth, shallowPath, path, pathNames } = this.scope;
    if (!resource) return;
    const isShallow = this.isShallow && !resource.isSingular;
    const dropsParents = isShallow && (level === "member" || (level === "nested" && shallowDepth > 0));
    const below = level === "new" ? joinPaths(resource.collection, pathNames.get("new") ?? "new") : resource[level];
    const outerName = dropsParents ? "" : this.scope.as;
    const as = [outerName, level === "nested" && resource.memberName].filter(Boolean).join("_");
    this.within({ level, as, path: joinPaths(dropsParents ? shallowPath : path, below) }, run);
  }

  get isShallow(): boolean {
    return this.context.primitive(this.scope.inherited.get("shallow")) === true;
  }

  concerns(values: readonly (Value | undefined)[], options: Options): void {
    for (const name of names(this.context, ...values)) {
      const concern = this.application.concerns.get(name);
      const args = [this.context.record(options)];
      if (concern?.kind === "function") this.runBlock(concern, ...args);
      else if (concern) this.context.callMethod(concern, "call", { args: [this.self, ...args] });
    }
  }

  /** Notes that routes below a path exist and were not read. */
  unread(below: string): void {
    const known = joinPaths(this.scope.path, below).replace(/[^/]*[\0(].*/, "");
    this.application.unread.push(joinPaths(known, "*"));
  }

  text(value: Value | undefined): string | undefined {
    if (!value || this.context.isNothing(value)) return undefined;
    return this.context
      .parts(value)
      .map((part) => (typeof part === "string" ? part : this.defaultOf(part)))
      .join("");
  }

  /** A setting such as `ENV.fetch("PREFIX", "admin")` is taken to have its default. */
  private defaultOf(setting: Value): string {
    const options = setting.kind === "choice" ? this.context.possibleItems(setting) : [];
    const [known, another] = options.flatMap((each) => this.context.string(each) ?? []);
    return known !== undefined && another === undefined ? known : UNREAD;
  }
}
