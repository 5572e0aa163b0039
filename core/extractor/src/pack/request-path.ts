import type { Value } from "@suss/syntax";
import type { PackContext } from "./context.js";

/** The path of the request being evaluated: the route's own, with a hole for each parameter. */
export function requestPath(context: PackContext): Value | undefined {
  return context.current && context.fromRoute("request.path", ({ path }) => path, /\{[^}]*\}|:\w+[?*+]?|\*/);
}
