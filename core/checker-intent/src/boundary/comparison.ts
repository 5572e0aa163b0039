import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { BoundaryDoc } from "@suss/intent-ir";
import type { Code } from "../code/index.js";
import type { Report } from "../report.js";

/** One document beside one unit that serves its boundary. */
export interface Comparison {
  intent: BoundaryDoc;
  key: string;
  unit: BehavioralSummary;
  code: Code;
  report: Report;
}
