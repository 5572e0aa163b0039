import { type Node, parseSync } from "libpg-query";

/** A helper's statement is met again for each route that reaches it. */
const parsed = new Map<string, Node[] | undefined>();
const MOST_KEPT = 2_000;

/** Undefined for text that is no SQL. */
export function parse(text: string): Node[] | undefined {
  if (parsed.size >= MOST_KEPT) parsed.clear();
  if (!parsed.has(text)) parsed.set(text, statementsOf(text));
  return parsed.get(text);
}

function statementsOf(text: string): Node[] | undefined {
  try {
    return parseSync(text).stmts?.flatMap(({ stmt }) => stmt ?? []);
  } catch {
    return undefined;
  }
}
