// The error of a call that might fail is anybody's guess only if code that was not read has run. Otherwise it is one
// of the language's own: every other error is seen where it is thrown.
import { ValueMap } from "@suss/syntax";
import type { Run } from "../run.js";
import type { Literal, Unknown, Val } from "./types.js";

const own = new ValueMap<true>();

export function noteUnreadCode({ unit }: Run): void {
  if (unit) unit.ranUnreadCode = true;
}

/** A call that is neither followed nor a library's. */
export function noteBlindCall({ unit }: Run): void {
  if (unit) unit.blindCalls++;
}

export function noteUnknownCall({ unit, semantics }: Run, path: string): void {
  if (unit?.ranUnreadCode === false && !semantics.ownFailures?.paths.test(path)) unit.ranUnreadCode = true;
}

/** Takes the error with which a `catch` is about to be entered. */
export function limitToOwnFailures({ unit, semantics }: Run, error: Unknown): Unknown {
  if (unit?.current && !unit.ranUnreadCode && semantics.ownFailures) own.set(error, true);
  return error;
}

export function cannotHold({ semantics }: Run, { parent, key }: Unknown, { value }: Literal): boolean {
  const possible = parent && key && value && own.has(parent) ? semantics.ownFailures?.fields.get(key) : undefined;
  return possible !== undefined && !possible.test(String(value));
}

export function cannotBe({ semantics }: Run, error: Unknown, cls: Val): boolean {
  const library = cls.kind === "unknown" ? cls.access?.text : undefined;
  return library !== undefined && own.has(error) && !semantics.ownFailures?.paths.test(library);
}
