export { readProject } from "./read.js";
export type { Problem, ProjectModule, ReadInput, Reading } from "./reading.js";
