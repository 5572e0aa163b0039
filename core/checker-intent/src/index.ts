export { type ChangeListResult, checkChangeList, type EntryVerdict, type Unasked } from "./changes/check.js";
export { keptIntents } from "./changes/keep.js";
export { checkIntentAgreement } from "./check.js";
export { type Drafts, draftBoundaryIntents } from "./draft/boundary.js";
export { draftPrds } from "./draft/prd.js";
