export { readProject } from "./read.js";
export type { Problem, ReadInput, Reading } from "./reading.js";
