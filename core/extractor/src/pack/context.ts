import type {
  BehavioralSummary,
  BoundaryBinding,
  Input,
  Interaction,
  Output,
  Range,
  RenderNode,
  TypeShape,
  UnitKind,
} from "@suss/behavioral-ir";
import type { Call, Evaluation, Value } from "@suss/syntax";
import type { Pick } from "./rows.js";

/** What a hook can do. Every row is built from these methods. */
export interface PackContext extends Evaluation {
  readonly options: Readonly<Record<string, unknown>>;
  /** False at set-up, and true while a unit is evaluated. */
  readonly inUnit: boolean;
  /** Where the running call is written. */
  readonly place: Place;
  /** The registered unit that is being evaluated. */
  readonly evaluating: Unit | undefined;
  /** The tree of the running call, when that is written as markup. */
  readonly markup: RenderNode | undefined;
  /** True while code is run only to see what it reads of response bodies. A hook may then run what leads a body to its readers. */
  readonly tracesBodies: boolean;
  /**
   * Says that the running call makes a piece of state, whose setter is a member of its result. While bodies are traced,
   * it gives the two for the row to return. Otherwise the row should pass.
   */
  state(call: Call): readonly [value: Value, setter: Value] | undefined;
  /** Gives the shape of an unknown, or of what a call will give, for when it is sent as a body. `shape` is only called then. */
  describe(subject: Value | Call, shape: () => TypeShape): void;
  /** A fact of the current route. Unlike reading `current`, it lets routes share a step that only compares it or passes it on. `holes` matches the parts that each request fills in. */
  fromRoute(
    name: string,
    pick: (route: NonNullable<PackContext["current"]>) => string | undefined,
    holes?: RegExp,
  ): Value;
  /** Runs as a piece of set-up of its own, so that an edit to what it reads does not invalidate all that its caller made. */
  atSetUp<Result>(body: () => Result): Result;
  /** An unknown that a method of `from` gives. Asking again gives the same one. */
  derive(from: Value, method: string, args?: readonly Value[], type?: Value): Value;
  /** What can be told of a function without running it. */
  outline(fn: Value): Outline | undefined;
  /** A top-level variable of a module, exported or not. */
  variable(module: Value, name: string): Value | undefined;
  pick(call: Call, pick: Pick | undefined): Value | undefined;
  /** A new library value `<kind>`. Keep what you know about it in a WeakMap, or in its fields with `set`. */
  kind(name: string): Value;
  /** The library value behind an instance of a project class that extends a library class, or the value itself. */
  underlying(value: Value): Value;
  /** The major version of a dependency, from the manifest or Python lock file nearest to the running file. */
  majorVersion(dependency: string): number | undefined;
  /** The number after it, for a library that is still at 0. */
  minorVersion(dependency: string): number | undefined;
  /** A name for a store or channel: known text, with `{NAME}` for an environment variable. */
  resourceName(value: Value | undefined): string | null;

  /** A new `<router>`. */
  router(options?: { prefix?: Value; application?: boolean; kind?: string }): Value;
  isRouter(value: Value | undefined): boolean;
  /** With no router, the path is the whole path. */
  route(router: Value | undefined, route: Route): void;
  /** Adds middleware or an error handler, optionally for one path. */
  use(router: Value, step: Step, path?: Value): void;
  /**
   * `steps` apply to the child's routes alone. An `isolated` child gets no error handler of its parent.
   * With `replacesPrefix`, the path takes the place of the child's own prefix.
   */
  mount(
    router: Value,
    child: Value,
    options?: { path?: Value; steps?: readonly Step[]; isolated?: boolean; replacesPrefix?: boolean },
  ): void;

  /** The route being evaluated, with its whole path. */
  readonly current: { readonly method: string; readonly path: string; readonly data: unknown } | undefined;
  /** The start of the route's path at which the running step, or its router, is mounted. */
  readonly mountPath: string;
  /** The one `<name>` value of the request being evaluated. */
  role(name: string): Value;
  /** An instance that answers the request itself, so that calls on it are followed in depth. A request has one. */
  controller(cls: Value): Value;
  /** An input of the unit. `declared` also lists it among the summary's inputs. */
  input(name: string, options?: { path?: readonly string[]; type?: Value; declared?: Input }): Value;
  setStatus(status: Value): void;
  /** Like `setStatus`, and also for what the running step has already answered, where that is sent only later. */
  changeStatus(status: Value): void;
  /** Sends, on the paths where nothing has been sent. The code goes on running. */
  respond(reply: Reply): void;
  /** A `<response>` value, or one with this access path, that is sent when a step returns it. */
  response(reply: Reply, path?: string): Value;
  /** What a `response` or `error` value stands for. */
  replyOf(value: Value | undefined): Reply | undefined;
  /** An instance of the library class at this access path, which the framework answers with `reply`. */
  error(classPath: string, reply: Reply): Value;
  /** A boolean: whether a response has been sent. */
  answered(): Value;
  /** Runs code whose outcomes belong to a wrapper, such as a dependency, on the paths that have no answer yet. */
  wrapper(of: Value | string, run: () => Value | undefined): Value;

  /** Records an interaction of the running unit. `recognition` is the pack's name. */
  effect(binding: Omit<BoundaryBinding, "recognition">, interaction: Interaction, sources?: Sources): void;
  /** Says that the running call was read and is no interaction, so that it is not passed to `sites.unread`. */
  noEffect(): void;
  /** Records that the running unit takes a message, and gives its body. The fields that code reads off it are noted. */
  receive(binding: Omit<BoundaryBinding, "recognition">): Value;
  /** Reads a variable of the deployment. `fallback` is only recorded as its default. */
  environment(name: Value, fallback?: Value): Value;
  /** Runs the top level of a file and of all that it imports. `libraries` also holds the imports that lead nowhere. */
  load(file: string): { files: string[]; libraries: string[] };
  /** Merges fields into one metadata namespace of the running unit. */
  annotate(namespace: string, fields: Readonly<Record<string, unknown>>): void;
  /**
   * Says that `fits` is true when the value has the shape. If that is a part of the request, the route may require it.
   * With `coerces`, text that spells a number or a boolean passes for one.
   */
  validated(value: Value, shape: () => TypeShape, fits: Value, options?: { coerces?: boolean }): void;
  /** Runs `body` as a function of this name that stands where `fn` is written. A request that it sends is listed there. */
  callAs(fn: Value, name: string, body: () => Value | undefined): Value;
  /** Sends a request, and gives its response. */
  request(request: Request): Value;
  /**
   * Registers a unit that is no route, such as a queue handler or a test. It is evaluated after set-up.
   * Inside a `shallow` unit it registers a sub-unit, whose function may be a closure.
   */
  unit(unit: Unit): void;
  /** The functions and methods that can be reached from a module, class or record by public names. */
  exportedFunctions(value: Value): readonly ExportedFunction[];
  /** Gives each function of a file a `caller` summary for every target that it calls. */
  findCallers(file: string, targets: readonly CallTarget[]): void;
  /** Adds a summary of something that the code declares, such as a table. */
  declare(declared: Declared): void;
}

export interface Place {
  readonly file: string;
  readonly range: Range;
}

export interface Outline {
  /** Its offset in its file, which all closures made from one piece of source share. */
  readonly start: number;
  /** The last name of each callee in it, inner functions included. */
  readonly calls: readonly string[];
}

/** Middleware, a filter, a handler or an error handler. */
export interface Step {
  /** Gives the step its name and place, and is called as the provider says, unless there is a `run`. */
  readonly fn?: Value;
  readonly name?: string;
  /** Under `filters`, the step is given `next`. */
  readonly wraps?: boolean;
  /** Under `filters`, it runs before the steps that its router was given earlier. */
  readonly outermost?: boolean;
  /** Set-up may or may not have added it, as with one of two alternatives. The last step of a route always runs. */
  readonly optional?: boolean;
  /** Limits it to the routes of its own router that have this path parameter, and runs it just before them. */
  readonly parameter?: string;
  /** Makes it an error handler, for these classes or with none for all. Nearer and later handlers are tried first. */
  readonly catches?: readonly Value[];
  /**
   * Says that the step is the same on every route where these are identical, so that it is run once for all of them.
   * The first is the class that declares it. `run` must then keep no state of its own, and learn of its route only
   * through `current`, `fromRoute` and `controller`. On a handler, it says that `run` differs only in calling `fn`,
   * so that routes can share what the project wraps around that, and routes with one `fn` the whole step.
   */
  readonly key?: readonly unknown[];
  /** `extra` is `next`, or the error. */
  run?(context: PackContext, extra: Value | undefined): Value | undefined;
}

export interface Route {
  /** `*` is any method. */
  readonly methods: readonly string[];
  readonly path: Value;
  /** The last one that is no error handler is the handler. A function is called for each request, after set-up. */
  readonly steps: readonly Step[] | ((context: PackContext) => readonly Step[]);
  /** The pending status at the start. */
  readonly status?: Value;
  readonly metadata?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** Comes back as `context.current.data`. */
  readonly data?: unknown;
}

export interface Reply {
  /** Without it, the pending status, or 200. */
  readonly status?: Value | number;
  readonly body?: Value;
  /** Replaces the shape of `body`. */
  readonly shape?: TypeShape;
  /** For `respond`: it is sent when the code sends nothing. It is left out where the code has more likely answered unseen. */
  readonly isLastResort?: boolean;
}

/** The values behind the columns of a store access. */
export interface Sources {
  readonly fields?: readonly (readonly [string, Value])[];
  readonly selector?: readonly (readonly [string, Value])[];
}

/** How a client library hands over a response. Names ending in `()` are methods. */
export interface ResponseAccess {
  /** The call and the body's methods give promises. */
  readonly async?: boolean;
  readonly status?: readonly string[];
  /** The status as a string. */
  readonly statusText?: readonly string[];
  /** True for a status from 200 to 299. */
  readonly success?: readonly string[];
  /** The response itself is true only for such a status. */
  readonly truthy?: boolean;
  /** The parsed body. With `itself`, the call gives the body and no response. */
  readonly body: readonly string[] | "itself";
  /** Methods that throw for a status of 400 or more. */
  readonly raisers?: readonly string[];
  /** Any status outside 200 to 299 throws. */
  readonly throws?: boolean;
  /** The class of what is thrown, and its fields that hold the response and the status. */
  readonly error?: { readonly class: string; readonly response?: string; readonly status?: readonly string[] };
}

export interface Request {
  /** Nothing means GET. */
  readonly method: Value | undefined;
  readonly url: Value;
  /** Joined with the URL, unless that is absolute. */
  readonly baseUrl?: Value;
  readonly body?: Value;
  readonly query?: Value;
  /** All the headers that the code sets, as a record or as nothing. Leave it out if the client may add others. */
  readonly headers?: Value;
  readonly response: ResponseAccess;
  /** Something that was not read may change the URL. */
  readonly urlUnread?: boolean;
  /** Replaces the REST binding, for a protocol on top of HTTP. */
  readonly semantics?: BoundaryBinding["semantics"];
  readonly metadata?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

export interface Unit {
  readonly kind: UnitKind;
  /** Gives the unit its place, and its name unless there is one. With no `run`, it is called with inputs. */
  readonly fn: Value;
  readonly name?: string;
  /** For a test that is written in another file than the one that runs it. */
  readonly place?: Place;
  readonly binding: Omit<BoundaryBinding, "recognition"> | null;
  /** The roles of its parameters, by position. Each is then a `<role>` value. */
  readonly roles?: readonly string[];
  readonly exportPath?: readonly string[];
  readonly deployableUnit?: BehavioralSummary["identity"]["deployableUnit"];
  readonly metadata?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /** Only its own body is read. The functions that it calls are not followed, and get no summary. */
  readonly shallow?: boolean;
  /** It may `respond`. Other paths end in `return` or `throw`. */
  run?(context: PackContext): Value | undefined;
  /** Describes a returned value, in place of a `return` output. */
  output?(returned: Value, context: PackContext): Output | undefined;
}

export interface ExportedFunction {
  readonly path: readonly string[];
  readonly fn: Value;
  readonly isInstanceMethod: boolean;
}

export interface CallTarget {
  readonly fn: Value;
  readonly binding: Omit<BoundaryBinding, "recognition">;
}

export interface Declared {
  readonly kind: UnitKind;
  readonly name: string;
  readonly binding: Omit<BoundaryBinding, "recognition">;
  readonly metadata: Readonly<Record<string, unknown>>;
  readonly deployableUnit?: Unit["deployableUnit"];
  /** By default, the running call's. */
  readonly place?: Place;
}
