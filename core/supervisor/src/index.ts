export { type HookServer, serveHooks } from "./resident/server.js";
