// A client may take a segment of every path from its environment, as in `/${API_VERSION}/notes`. That is one fixed word
// and no parameter.
import { normalizePath } from "@suss/behavioral-ir";
import type { RouteTable } from "./route-table.js";

const SETTING = /^\{[A-Z\d_]*(VERSION|PREFIX|BASE|NAMESPACE|API)[A-Z\d_]*\}$/;

/** The path with the words that its settings must hold, where the routes leave one choice. */
export function withSettings(method: string, path: string, table: RouteTable): string {
  const segments = path.split("/");
  if (!segments.some((segment) => SETTING.test(segment))) return path;
  const filledFrom = (route: string): string => {
    const words = normalizePath(route).split("/");
    return segments.map((segment, at) => (SETTING.test(segment) ? words[at] : segment)).join("/");
  };
  const named = table.meeting(method, path).filter((entry) => !entry.path.includes("*"));
  const [only, another] = new Set(named.map((entry) => filledFrom(entry.path)));
  return only && !another ? only : path;
}
