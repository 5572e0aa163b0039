import type { PackContext } from "./context.js";

/** The lines of source that hold the running call, for what its values do not show. They may hold other code too. */
export function linesOfCall(context: PackContext): string[] {
  const { file, range } = context.place;
  return (context.readText(file) ?? "").split("\n", range.end).slice(range.start - 1);
}
