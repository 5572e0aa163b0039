import { realpathSync } from "node:fs";
import path from "node:path";
import { unlessGone } from "./files.js";
import { limit } from "./limits.js";
import { type HookOutput, outputFor } from "./output.js";
import { MAIN_AGENT, type Result, SessionRecord } from "./record.js";
import { leave, request } from "./resident/client.js";

/** What Claude Code writes to a hook's stdin. */
export interface HookInput {
  hook_event_name?: string;
  session_id?: string;
  agent_id?: string;
  prompt?: string;
  tool_input?: { file_path?: string; notebook_path?: string };
}

/** A stop compares the findings, the behaviour and the change list. */
const COMPARISONS = 3;
const SLACK_MS = 5000;

/** Handles one event for the project at `projectDir`, and gives the object to print, if any. */
export async function runHook(input: HookInput, projectDir: string): Promise<HookOutput | undefined> {
  const { hook_event_name: event = "", session_id: id, agent_id: agent = MAIN_AGENT } = input;
  if (typeof id !== "string") return undefined;
  const record = new SessionRecord(realpathSync(projectDir), id);
  if (event === "SessionEnd") {
    await end(record);
    return undefined;
  }
  const own = record.state().isOff ? [] : await handle(event, input, record);
  return outputFor(event, [...record.claimResults(agent), ...own], record);
}

async function handle(event: string, input: HookInput, record: SessionRecord): Promise<Result[]> {
  const at = Date.now();
  if (event === "UserPromptSubmit") return takePrompt(input.prompt, record);
  if (event === "SessionStart") {
    record.enqueue({ kind: "start", at });
    await request(record, "catchUp", limit("START"));
  }
  const file = event === "PostToolUse" && editedFile(input, record.root);
  if (file) {
    record.enqueue({ kind: "edit", at, file, agent: input.agent_id ?? MAIN_AGENT });
    await request(record, "catchUp", limit("EDIT"));
  }
  if (event === "Stop") {
    record.enqueue({ kind: "stop", at, readBy: at + limit("STOP"), compareMs: limit("COMPARE") });
    const isRead = await request(record, "catchUp", limit("STOP"));
    if (isRead) await request(record, "stop", COMPARISONS * limit("COMPARE") + SLACK_MS);
  }
  return [];
}

async function takePrompt(prompt: unknown, record: SessionRecord): Promise<Result[]> {
  if (typeof prompt === "string") record.addPrompt(prompt);
  // Edits are still waiting if the resident process died with them.
  if (record.state().done < record.queue().length) await request(record, "catchUp", 0);
  if (record.hasChangeList) return [];
  const text =
    `suss: this request has no change list yet. If it changes code, the list belongs in ${record.shown("intent.yaml")} ` +
    "under the project's root, before the first edit. The suss:intent skill has the format.";
  return [{ to: "agent", text }];
}

async function end(record: SessionRecord): Promise<void> {
  if (record.queue().length > 0) record.enqueue({ kind: "end", at: Date.now() });
  await leave(record);
  record.removeSummaries();
}

/** The edited file from the root, unless it is outside the project or one of suss's own. */
function editedFile({ tool_input: tool }: HookInput, root: string): string | undefined {
  const given = tool?.file_path ?? tool?.notebook_path;
  if (typeof given !== "string") return undefined;
  const absolute = path.resolve(root, given);
  const folder = unlessGone(() => realpathSync(path.dirname(absolute))) ?? path.dirname(absolute);
  const relative = path.relative(root, path.join(folder, path.basename(absolute)));
  const parts = relative.split(path.sep);
  return path.isAbsolute(relative) || parts[0] === ".." || parts[0] === ".suss" ? undefined : parts.join("/");
}
