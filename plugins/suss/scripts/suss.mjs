// Runs a suss command for the MCP server and the slash commands, with the same suss that the hooks use.
import { HOW_TO_INSTALL, importFromSuss } from "./locate.mjs";

const cli = await importFromSuss("@suss/cli", process.env.CLAUDE_PROJECT_DIR || process.cwd());
if (cli) {
  await cli.main();
} else {
  process.stderr.write(`${HOW_TO_INSTALL}\n`);
  process.exitCode = 1;
}
