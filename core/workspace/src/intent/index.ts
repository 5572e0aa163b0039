export { ChangeListRejected, loadChangeListFile, loadIntentDirectory } from "@suss/contract-intent";
export { type ChangeListReport, checkChanges, keepChanges, readPrompts } from "./changes.js";
export { type Destination, inferIntent, inferPrds, type Written } from "./infer.js";
export { withListedTests } from "./listed-tests.js";
export { listOutcomes, type OutcomeListing, type OutcomeRow } from "./outcomes.js";
export { readIntents } from "./read.js";
