// A URL such as `notes/add` is below the page that sends it, and nothing says which page that is.
import { normalizePath } from "@suss/behavioral-ir";
import { type Endpoint, fixedSegments, methodsMeet } from "./endpoint.js";
import type { RouteTable } from "./route-table.js";
import { topBy } from "./services.js";

/** The whole paths that the call may stand for. Those below a folder that its file is named after are preferred. */
export function pathsBelowPages({ http, method, path, summary }: Endpoint, table: RouteTable): string[] {
  if (!http.pageRelative || !path || fixedSegments(path).length === 0) return [];
  const end = plain(path);
  const pages = table.entries
    .filter((entry) => methodsMeet(entry.provider.method, method) && plain(entry.path).endsWith(end))
    .map((entry) =>
      normalizePath(entry.path)
        .split("/")
        .slice(0, 1 - end.split("/").length)
        .join("/"),
    );
  const words = summary.location.file.toLowerCase().split(/[^a-z]+/);
  const likeness = (page: string): number => fixedSegments(page).filter((segment) => words.includes(segment)).length;
  return topBy([...new Set(pages)], likeness).map((page) => page + path);
}

function plain(path: string): string {
  return normalizePath(path).replace(/\{[^}]*\}/g, "{}");
}
