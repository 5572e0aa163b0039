export { FINDING_KINDS, type FindingKind, type KindInfo, RUN_KINDS, type RunKind, type Severity } from "./catalog.js";
export { type BoundaryCounts, checkAll, checkPair, countBoundaries } from "./check.js";
export { resolveDeployedNames } from "./deployed/resolve.js";
export { type Finding, type FindingSide, type RunFinding, runFinding, type Suppressed } from "./finding.js";
export type { CheckOptions, CheckResult, Pair, Service, Unit, UnmatchedUnit } from "./pass.js";
