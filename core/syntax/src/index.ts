export type * from "./adapter.js";
export type * from "./evaluation.js";
export * from "./tree.js";
export { ValueMap } from "./value-map.js";
