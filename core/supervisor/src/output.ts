import type { Result, SessionRecord } from "./record.js";

/** What Claude Code reads from a hook's stdout. */
export interface HookOutput {
  decision?: "block";
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: { hookEventName: string; additionalContext: string };
}

/** Claude Code shows only a preview of a string that is over 10,000 characters. */
const LONGEST_TEXT = 9500;

export function outputFor(event: string, results: readonly Result[], record: SessionRecord): HookOutput | undefined {
  const textOf = (chosen: readonly Result[]): string => {
    const text = chosen.flatMap((result) => result.text || []).join("\n\n");
    if (text.length <= LONGEST_TEXT) return text;
    return `${text.slice(0, LONGEST_TEXT)}\n... The rest is in the newest files of ${record.shown("delivered/")}`;
  };
  const blocks = (event === "PostToolUse" || event === "Stop") && stillBlock(results);
  // Context from a Stop hook would make the agent go on, so a stop that passes tells the user everything.
  const forUser = results.filter(({ to }) => to === "user" || (event === "Stop" && !blocks));
  const [systemMessage, context] = [textOf(forUser), textOf(results.filter((result) => !forUser.includes(result)))];
  if (!systemMessage && !context) return undefined;
  return {
    ...(blocks && { decision: "block", reason: context }),
    ...(!blocks && context && { hookSpecificOutput: { hookEventName: event, additionalContext: context } }),
    ...(systemMessage && { systemMessage }),
  };
}

function stillBlock(results: readonly Result[]): boolean {
  const open = new Set<string>();
  for (const { blocksOn = [], resolved = [] } of results) {
    for (const identity of resolved) open.delete(identity);
    for (const identity of blocksOn) open.add(identity);
  }
  return open.size > 0;
}
