import { Args } from "@oclif/core";
import type { ChangeList } from "@suss/intent-ir";
import { ChangeListRejected, loadChangeListFile } from "@suss/workspace";

export const listArg = { list: Args.string({ required: true, ignoreStdin: true, description: "The change list." }) };

/** The list, or its rejection with the file called as the user typed it. */
export function changeListAt(path: string, typed: string): ChangeList | ChangeListRejected {
  try {
    return loadChangeListFile(path);
  } catch (error) {
    if (!(error instanceof ChangeListRejected)) throw error;
    return new ChangeListRejected(typed, error.problems);
  }
}
