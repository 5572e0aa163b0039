import type { AutoImport, Value } from "@suss/syntax";
import type { z } from "zod";
import type { PackContext } from "./context.js";
import type { Row } from "./rows.js";

/** Describes one library. It is the default export of its package. */
export interface PatternPack {
  readonly name: string;
  readonly language: string;
  /** The packages that it covers. A file that imports one, or anything below it, is where reading starts. */
  readonly modules?: readonly string[];
  /** Also starts from the files whose text matches, for a library that needs no import. */
  readonly mentions?: RegExp;
  /** Validates the pack's entry in the project's config. The result is `context.options`. */
  readonly options?: z.ZodType;
  /** Present when the library serves routes. */
  readonly provider?: Provider;
  /** True when the library sends requests, so that every function near it is searched for them. */
  readonly client?: boolean;
  /** Its URLs are never relative, so one that is read without a host has a host that was not read. */
  readonly needsHost?: boolean;
  /** Matches a file that may hand a client to its importers by other means than exporting it. */
  readonly handsOnClient?: RegExp;
  /** Matches a file that puts a client into something that it imports. The first group is that import's name. */
  readonly suppliesClient?: RegExp;
  /** The names that the library's build imports by itself. TypeScript only. */
  readonly autoImports?: readonly AutoImport[];
  /** Files that a convention makes into entry points. */
  readonly entries?: readonly Entry[];
  /** Runs once at set-up, with the project's source files, for entry points that a manifest names. */
  start?(sources: readonly string[], context: PackContext): void;
  /**
   * How the library's calls look in source text. A function that holds one is read even when no unit reaches it.
   * A match that still gives no interaction goes to `unread`, which may record that it could be one.
   */
  readonly sites?: {
    readonly pattern: RegExp;
    /** Passes over the files whose text matches, such as migrations, which speak of an earlier schema. */
    readonly except?: RegExp;
    /** Searches only the files that a deployed handler loads. */
    readonly deployed?: boolean;
    unread?(match: RegExpMatchArray, context: PackContext): void;
  };
  /** The module that a path of the project stands for, when a tool generates a copy of the library there. */
  generated?(path: string, context: PackContext): string | undefined;
  /** What `this` is in a function that the library calls. Asked while that function is searched for requests. */
  receiver?(fn: Value, context: PackContext): Value | undefined;
  /** The first row that fits an access path is used. A hook that returns undefined passes to the next. */
  readonly rows: readonly Row[];
}

export interface Entry {
  /** Tested against each file's path, source or not. Tests are offered only when `tests` is set. */
  readonly files: RegExp;
  readonly mentions?: RegExp;
  readonly tests?: boolean;
  /** `run` only adds routes with no router, and keeps nothing for other files. An unchanged file is then not run again. */
  readonly isIndependent?: boolean;
  /**
   * Runs at set-up. `context.module(file)` gives the file's exports. A client pack may keep what it finds for any
   * request, so a change to such a file reads the project again.
   */
  run(file: string, context: PackContext): void;
}

/** How a framework takes a request through its steps. */
export interface Provider {
  /**
   * - `chain`: each step passes the request on by calling `next`, or an error by `next(error)`. A step that takes
   *   `errorParameters` handles the errors of the steps before it.
   * - `nested`: each step wraps the later ones, which run inside `next`.
   * - `filters`: steps run in turn until one answers or throws. Only a step marked `wraps` gets `next`.
   */
  readonly dispatch: "chain" | "nested" | "filters";
  /**
   * Matches the source of a function that may build an application, which is run at set-up even if nothing calls it.
   * By default it is a call by any name that the rows cover.
   */
  readonly registrations?: RegExp;
  /** What a step is called with. `next` and `error` are built in; any other name is one `<name>` value per request. */
  readonly parameters?: readonly string[];
  readonly errorParameters?: readonly string[];
  /** Where the request's method is, such as `request.method`. It is bound to the route's. */
  readonly method?: string;
  /** What a handler's return value is: nothing, a value that a `response` row made, or either that or the body. */
  readonly returned?: "ignored" | "response" | "body";
  /** Middleware applies to every route of its router, not only to those registered after it. */
  readonly hoistsMiddleware?: boolean;
  /** A route cannot pass a request on, so a later one with the same method and path is never reached. */
  readonly firstRouteWins?: boolean;
  /** A middleware's path covers everything below it, with no wildcard. */
  readonly prefixPaths?: boolean;
  /** Error handlers run before a wrapping step sees the error. */
  readonly catchesInside?: boolean;
  /** Every route has many filters, which answer by themselves. Side calls are followed only a little way. */
  readonly shallowFilters?: boolean;
  /** An error goes to the handler that lists its status in `catches`, or else to the one for its nearest class. */
  readonly closestCatch?: boolean;
  /** The fields in which any uncaught error may carry its status. */
  readonly errorStatus?: readonly string[];
  /** False when an async step's rejection is lost. */
  handlesRejections?(context: PackContext): boolean;
  /** Turns the framework's spelling of a path into `:id`, `{id}`, `{id?}`, `{id*}` and `*`. It may give several. */
  path?(written: string): string | readonly string[];
  /** Calls a step in place of `parameters`, for injection. `extra` is `next` or the error, when the step takes one. */
  invoke?(step: Value, context: PackContext, extra: Value | undefined): Value | undefined;
  /** Answers with a handler's return value, when `returned` is not enough. Unanswered paths are left to `returned`. */
  answer?(returned: Value, context: PackContext): void;
  /** Answers for an error that no handler caught. Unanswered paths get the error's own status, or 500. */
  uncaught?(error: Value, context: PackContext): void;
  /** Answers on the paths where the handler ended and nothing was sent. */
  unanswered?(context: PackContext): void;
}

export function definePack(pack: PatternPack): PatternPack {
  return pack;
}
