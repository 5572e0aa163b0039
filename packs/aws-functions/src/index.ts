export { eventRows, finish } from "./events.js";
export { registerHandlers } from "./handlers.js";
export type { LambdaRuntime } from "./runtime.js";
