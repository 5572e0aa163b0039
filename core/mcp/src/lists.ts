export const LIST_LIMIT = 20;

/** Cuts each list to the limit. `omitted` then counts what is gone, and `note` says from where. */
export function shortened(lists: Record<string, readonly unknown[]>, limit = LIST_LIMIT): Record<string, unknown> {
  const entries = Object.entries(lists);
  const long = entries.filter(([, { length }]) => length > limit);
  return {
    ...Object.fromEntries(entries.map(([name, list]) => [name, list.slice(0, limit)])),
    ...(long.length > 0 && {
      omitted: long.reduce((sum, [, { length }]) => sum + length - limit, 0),
      note: `Shown: ${long.map(([name, { length }]) => `${limit} of ${length} ${name}`).join(", ")}.`,
    }),
  };
}
