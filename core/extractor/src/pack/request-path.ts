import type { Value } from "@suss/syntax";
import type { PackContext } from "./context.js";

/** The path of the request being evaluated: the route's own, with a hole for each parameter. */
export function requestPath(context: PackContext): Value | undefined {
  const pieces = context.current?.path.split(/(\{[^}]*\}|:\w+[?*+]?|\*)/);
  return pieces && context.text(pieces.map((piece, index) => (index % 2 === 0 ? piece : context.unknown())));
}
