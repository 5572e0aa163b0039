import type { Call, Primitive, Value } from "@suss/syntax";
import type { PackContext, ResponseAccess } from "./context.js";

/**
 * An access path, such as `express.Router` or `<router>.{get,post}`. `()` is a call's result, with or without `new`.
 * `*` is one name, `**` is any run of names and calls, and `{a,b}` is a choice. `<kind>` is a value of a kind that
 * this pack makes, and `<pack:kind>` one of another pack.
 */
export type Pattern = string;

/**
 * Selects a value of a call: a position (`0`, `-1`), a keyword's name, `$receiver`, `$block` or `$name` (the callee's
 * last name), then any fields (`1.status`). Among alternatives (`1|status_code`) the first that is present is taken.
 */
export type Pick = string;

type RowOf<Type extends string, Fields = unknown> = { readonly type: Type; readonly on: Pattern } & Readonly<Fields>;

interface ReplyFields {
  /** A pick that finds no number is passed over. */
  status?: Pick | number;
  /** The status when the call gives none. Without it, the pending status is used, or 200. */
  default?: number;
  body?: Pick;
  /** The body is text, whatever is passed. */
  text?: boolean;
}

export type Row = ValueRow | RouterRow | ReplyRow | ClientRow | HookRow;

type ValueRow =
  /** Reading it gives this value. */
  | RowOf<"constant", { value: Primitive }>
  /** Reading it gives the status that its last name spells: `NOT_FOUND`, `NotFound` or `HTTP_404_NOT_FOUND`. */
  | RowOf<"statusCodes">
  /** Reading it gives the same as reading another access path, or the request's own `<role>`. */
  | RowOf<"alias", { to: string }>
  /** The class extends the library class at another access path. It may have several such rows. */
  | RowOf<"extends", { base: string }>
  /** Reading an environment variable is a `config-read`. It is `<environment>` in `on`. */
  | RowOf<"environment">
  /** The call gives one of its own values, or a new value of a kind, with `fields` picked from the call. */
  | RowOf<"returns", { value?: Pick; kind?: string; fields?: Readonly<Record<string, Pick>> }>
  /** The call reads the request: the field that `name` picks, below `path`. */
  | RowOf<"input", { path: readonly string[]; name?: Pick }>;

type RouterRow =
  /** The call makes a `<router>`. An `application` is served even when nothing mounts it. */
  | RowOf<"router", { prefix?: Pick; application?: boolean }>
  /**
   * Registers a route on the receiver. `method` defaults to `$name`, where `all` is any method. The arguments after
   * the path are its steps. With `decorates`, the call gives a decorator that takes the handler.
   */
  | RowOf<"route", { method?: Pick; path?: Pick; decorates?: boolean }>
  /** Takes an optional path, then middleware and routers to mount. */
  | RowOf<"use">
  /** Gives a router that registers on the receiver, below a path. With `kind`, its routes take no path. */
  | RowOf<"scope", { path: Pick; kind?: string }>
  /** The call wraps the step that it is given. It passes the step's errors on, and adds no outcome of its own. */
  | RowOf<"wrapper">
  | RowOf<"catch", { handler: Pick; classes?: Pick }>
  /**
   * The call, or with `itself` the value, is library middleware that passes the request on. It may also answer with
   * one of `responds`, or fail with an error that has one of the statuses of `raises`.
   * With `serves`, it answers paths that are listed nowhere, as a proxy does. A folder serves `"files"`, so only reads.
   */
  | RowOf<
      "middleware",
      {
        responds?: readonly number[];
        raises?: readonly number[];
        error?: string;
        itself?: boolean;
        serves?: boolean | "files";
        /** With `itself`, it is given the value each time that a route runs it as a step. */
        onStep?(middleware: Value, context: PackContext): void;
      }
    >;

type ReplyRow =
  /** Sets the pending status and gives the receiver. With no `status`, it is a member that holds it. */
  | RowOf<"status", { status?: Pick }>
  /** Sends the response. */
  | RowOf<"send", ReplyFields>
  /** Makes a response, which is sent when a step returns it. */
  | RowOf<"response", ReplyFields>
  /** Makes an error that the framework answers with its status, which it also holds in `fields`. */
  | RowOf<"error", { status: Pick | number; default?: number; fields?: readonly string[]; raises?: boolean }>;

type ClientRow =
  /** The call makes a `<client>`, which starts with the receiver's base URL. `hooks` picks what sees each response first, and `query` what it adds to each request. */
  | RowOf<"client", { baseUrl?: Pick; hooks?: Pick; query?: Pick }>
  /** Sends a request. `method` defaults to `$name`, and to GET when its pick finds nothing. */
  | RowOf<"request", { url: Pick; method?: Pick; baseUrl?: Pick; body?: Pick; query?: Pick; response: ResponseAccess }>;

type HookRow =
  | RowOf<"call", { run(call: Call, context: PackContext, path: string): Value | undefined }>
  | RowOf<"read", { run(object: Value | undefined, name: string, context: PackContext): Value | undefined }>
  | RowOf<"write", { run(object: Value, name: string, value: Value, context: PackContext): void }>;
