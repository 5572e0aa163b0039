// Every hook runs this file. Whatever goes wrong in suss, it exits with 0 so that the agent carries on.
import { json } from "node:stream/consumers";
import { HOW_TO_INSTALL, importFromSuss } from "./locate.mjs";

try {
  const input = await json(process.stdin);
  const projectDir = process.env.CLAUDE_PROJECT_DIR || input.cwd;
  const suss = await importFromSuss("@suss/supervisor/hook", projectDir);
  const output = suss ? await suss.runHook(input, projectDir) : withoutSuss(input);
  if (output) process.stdout.write(`${JSON.stringify(output)}\n`);
} catch (error) {
  process.stderr.write(`suss: ${error?.message ?? error}\n`);
}

function withoutSuss({ hook_event_name: event, source = "startup" }) {
  return event === "SessionStart" && source === "startup" ? { systemMessage: HOW_TO_INSTALL } : undefined;
}
