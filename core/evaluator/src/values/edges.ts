import type { Val } from "./types.js";

/** Whether a text starts or ends with one of some strings. Undefined when that depends on one of its holes. */
export function hasEdge(
  parts: readonly (string | Val)[],
  side: "startsWith" | "endsWith",
  affixes: readonly (string | undefined)[],
): boolean | undefined {
  const edge = parts.at(side === "startsWith" ? 0 : -1) ?? "";
  if (typeof edge !== "string") return undefined;
  if (affixes.some((affix) => affix !== undefined && edge[side](affix))) return true;
  const isOpen = (affix: string | undefined): boolean => affix === undefined || (parts.length > 1 && affix[side](edge));
  return affixes.some(isOpen) ? undefined : false;
}
