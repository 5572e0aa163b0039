import type { VariableUse } from "../project/origin.js";
import type { Run } from "../run.js";
import type { Val } from "./types.js";

/**
 * That any unit tests an environment variable of the top level makes it optional. The unit may later come from the memo,
 * so this is a note of its own and no change to the value. False for any other value.
 */
export function noteVariableUse(run: Run, value: Val, use?: Pick<VariableUse, "default" | "isRequired">): boolean {
  if (value.kind !== "unknown" || !value.variable || value.origin.isUnit) return false;
  const variable = { file: value.origin.home, name: value.variable, ...use };
  run.origin.notes.push(() => ({ variable }));
  return true;
}
