export type { Problem, ReadInput, Reading } from "./reading.js";
