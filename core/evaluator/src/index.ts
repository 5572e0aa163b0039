export type { Memo } from "./memo/stored.js";
export { readProject } from "./read.js";
export type { Problem, ProjectModule, ReadInput, Reading } from "./reading.js";
