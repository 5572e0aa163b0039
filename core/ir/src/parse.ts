import { z } from "zod";
import { withIds } from "./ids.js";
import { type BehavioralSummary, SummarySchema } from "./schema/summary.js";
import { upgradeSummary } from "./upgrade.js";

const FileSchema = z.array(z.preprocess(upgradeSummary, SummarySchema)).transform(withIds);

/** Validates the parsed JSON of a summary file of any version and upgrades it. Throws a `ZodError`. */
export function parseSummaries(json: unknown): BehavioralSummary[] {
  return FileSchema.parse(json);
}

/** Like `parseSummaries`, but returns `{ success, data }` or `{ success, error }`. */
export function safeParseSummaries(json: unknown): z.ZodSafeParseResult<BehavioralSummary[]> {
  return FileSchema.safeParse(json);
}
