// The resident process. Its arguments are the project's root and the session that started it.
import { lowerHelperThreads } from "@suss/workspace/engine";
import { SessionRecord } from "../record.js";
import { request } from "./client.js";
import { serveHooks } from "./server.js";

const [root = ".", session = ""] = process.argv.slice(2);
const record = new SessionRecord(root, session);
lowerHelperThreads();

if (!record.hasEnded) {
  const server = await serveHooks({ root });
  if (server) {
    process.once("SIGTERM", server.close);
    server.closed.then(() => process.exit(0));
  }
  // The hook may have run out of time before it could ask. Where another process was first, that one is asked.
  await request(record, "catchUp", 0);
}
