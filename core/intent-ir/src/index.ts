export { type IntentBoundary, toBinding } from "./boundary.js";
export { INTENT_KINDS, type IntentKind, type IntentSeverity } from "./catalog.js";
export {
  CHANGE_VERBS,
  type Change,
  type ChangeList,
  ChangeListSchema,
  type ChangeVerb,
  type ExplainedChange,
  type ListedOutcome,
} from "./change-list.js";
export { describeClause, describeEffect, describeOutcome } from "./describe.js";
export {
  type BoundaryDoc,
  type IntentDoc,
  IntentDocSchema,
  type IntentOrigin,
  type IntentSummary,
  type PrdDoc,
  type Scenario,
} from "./document.js";
export { type EffectLine, type ResultLine, targetOf, type Verb } from "./effect.js";
export { type Clause, hasEnding, type Outcome } from "./outcome.js";
export type { CheckedIntent, IntentFinding, IntentResult, UncheckedIntent } from "./result.js";
export { listOf } from "./rules.js";
export { type BodyShape, type InputField, toTypeShape } from "./shape.js";
export { parseTestName, type TestName } from "./test-name.js";
