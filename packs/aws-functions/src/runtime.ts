import type { PackContext, Value } from "@suss/extractor";

/** What differs between the languages that Lambda runs. */
export interface LambdaRuntime {
  /** Matches the `Runtime` of its functions. */
  readonly name: RegExp;
  /** Matches the ending of its source files. */
  readonly extension: RegExp;
  /** What a handler is called with. The first is `request`, and a `callback` answers. */
  readonly roles: readonly string[];
  /** Matches a line of source that sets variables. */
  readonly setsVariables: RegExp;
  /** Matches source that goes through all of the variables. */
  readonly readsAllVariables: RegExp;
  /** Whether the text of a file offers a handler by this name. */
  offers(text: string, name: string): boolean;
  /** Tells whether a library that the code at `entry` imports may read a variable. */
  librariesOf(entry: string, context: PackContext): (library: string, variable: string) => boolean;
  /** The text of a body or a message, as this handler is given it. Parsing it gives the value back. */
  encode(value: Value, handler: Value, isRequest: boolean, context: PackContext): Value;
  /** Whether the handler only hands each request to a web framework, whose routes are units of their own. */
  isAdapter?(handler: Value, context: PackContext): boolean;
  /** Runs a route's handler inside whatever turns its errors into results. */
  guard?(handler: Value, run: () => Value, context: PackContext): Value;
}
