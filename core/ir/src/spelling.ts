import { normalizePath } from "./route-path.js";
import { type BoundaryBinding, boundaryLabel } from "./semantics/registry.js";

const ROUTE = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT|ANY|\*)\s+(\/\S*)$/i;
/** `<id>`, `<int:id>` and `[id]`, as people copy them from their own routes. */
const FOREIGN_HOLE = /(?<=\/)(?:<(?:\w+:)?(\w+)>|\[(\w+)\])(?=\/|$)/g;

/**
 * Whether what a person typed picks out a boundary. Every typed word must be among the boundary's, so
 * `dynamodb:orders` covers the table and its indexes. A full `METHOD /path` means that route alone.
 */
export function matchesSpelling(typed: string, binding: BoundaryBinding): boolean {
  const { semantics } = binding;
  const route = spelledRoute(typed);
  if (route) {
    if (semantics.name !== "rest" || semantics.path === null) return false;
    const methodFits = semantics.method === "*" || semantics.method?.toUpperCase() === route.method;
    return methodFits && withoutHoleNames(semantics.path) === withoutHoleNames(route.path);
  }
  const offered = new Set(wordsOf(boundaryLabel(binding)).flatMap((word) => [word, ...word.split(".")]));
  const wanted = wordsOf(typed);
  return wanted.length > 0 && wanted.every((word) => offered.has(word));
}

/** The two halves of a spelling such as `GET /orders/:id`. */
export function spelledRoute(typed: string): { method: string; path: string } | undefined {
  const [, method, path] = ROUTE.exec(typed.trim()) ?? [];
  if (!method || !path) return undefined;
  return { method: method.toUpperCase().replace("ANY", "*"), path: path.replace(FOREIGN_HOLE, "{$1$2}") };
}

function withoutHoleNames(path: string): string {
  return normalizePath(path).replace(/\{[^{}?*+]*/g, "{");
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s:#,()/{}]+/)
    .filter(Boolean);
}
