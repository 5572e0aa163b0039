export { checkIntentAgreement } from "./check.js";
export { type Drafts, draftBoundaryIntents } from "./draft/boundary.js";
export { draftPrds } from "./draft/prd.js";
