import { definePack, type Row } from "@suss/extractor";
import { z } from "zod";
import { macroRows } from "./macros.js";
import { queryRows, transaction } from "./queries.js";
import { recordRows } from "./records.js";
import { findInUnknown } from "./relation.js";
import { sqlRows } from "./sql.js";
import { startRecording } from "./store.js";

/** How models behave: what they return and raise. A framework's pack includes them, since statuses depend on it. */
export const modelRows: Row[] = [
  ...macroRows,
  ...queryRows,
  ...recordRows,
  // These raise when they fail, also on a record whose model is not known.
  { type: "call", on: "**.{save!,update!,discard!,undiscard!}", run: (_call, context) => context.literal(true) },
  { type: "call", on: "**.{find,find_by!,find_sole_by}", run: findInUnknown },
  { type: "call", on: "**.{transaction,with_lock}", run: ({ block }, context) => block && transaction(block, context) },
];

export default definePack({
  name: "activerecord",
  language: "ruby",
  options: z.strictObject({ storageSystem: z.string().optional() }),
  entries: [{ files: /(^|\/)Gemfile$/, run: startRecording }],
  rows: [...sqlRows, ...modelRows],
});
