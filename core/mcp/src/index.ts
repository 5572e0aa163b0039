import { realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { describeCause, UserError } from "@suss/documents";
import { serveHooks } from "@suss/supervisor";
import { Project } from "./project.js";
import { registerTools } from "./tools.js";

const INSTRUCTIONS = `suss reads this project's source without running it. It knows each route's outcomes, who calls it, \
and which tables, queues and variables it reaches. Before you change a route, a table or a shared function, use suss_ask \
to find what depends on it. After a change, use suss_check. Answers come from the files as they are now. An answer's \
caveats say what suss could not read, so an empty list with caveats proves nothing.`;

/** Serves MCP on stdin and stdout, until the client goes away. */
export async function serveMcp({ root, cacheDir }: { root: string; cacheDir?: string }): Promise<void> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError("is not a folder.", { file: root });
  const project = new Project(realpathSync(root), cacheDir);
  const { version } = createRequire(import.meta.url)("../package.json");
  const server = new McpServer({ name: "suss", version }, { instructions: INSTRUCTIONS });
  registerTools(server, project);

  const hooks = await serveHooks({ root: project.root, cacheDir, project: project.live }).catch((error) => {
    process.stderr.write(`suss: hooks cannot share this process: ${describeCause(error)}\n`);
  });
  const ended = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.once("SIGTERM", resolve);
  });
  await server.connect(new StdioServerTransport());
  project.readInBackground();
  await ended;
  hooks?.close();
  await Promise.all([server.close(), project.close()]);
}
