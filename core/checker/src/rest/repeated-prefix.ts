// A common way to miss a route is to give a prefix such as `/api` twice: in the base URL, and again in the call.
import { fixedSegments } from "./endpoint.js";
import { type Entry, isCatchAll, type RouteTable } from "./route-table.js";

const TWICE = /^((?:\/[\w-]+){0,2}?)((?:\/[\w-]+){1,2})\2(?=\/)/;

/** The route that the call would reach, had its path said that prefix once. */
export function routeWithoutRepeat(method: string, path: string, table: RouteTable): Entry | undefined {
  if (!TWICE.test(path)) return undefined;
  const meant = path.replace(TWICE, "$1$2");
  const { length } = fixedSegments(meant);
  return table
    .covering(method, meant)
    .find((entry) => !isCatchAll(entry.path) && fixedSegments(entry.path).length === length);
}
