import type { Value } from "@suss/syntax";
import type { PackContext } from "./context.js";

/** A parameter or a wildcard, and the `?*` that stands for a query. */
const HOLES = /\{[^}]*\}|:\w+(?:\?(?!\*$)|[*+])?|\??\*+/;

/**
 * The path of the request being evaluated: the route's own, with a hole for each parameter. `below` leaves out the
 * segments of a mount path, and `query` adds a hole for a query string.
 */
export function requestPath(context: PackContext, { below = "", query = false } = {}): Value | undefined {
  const skipped = below.split("/").filter(Boolean).length;
  const pick = ({ path }: { path: string }): string =>
    `/${path
      .split("/")
      .slice(skipped + 1)
      .join("/")}${query ? "?*" : ""}`;
  const name = `request.${query ? "url" : "path"}${skipped > 0 ? ` below ${below}` : ""}`;
  return context.current && context.fromRoute(name, pick, HOLES);
}
