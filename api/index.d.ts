export { type BehavioralSummary, parseSummaries, safeParseSummaries } from "@suss/behavioral-ir";
export { checkAll, checkPair, type Finding, type RunFinding } from "@suss/checker";
export { type CheckReport, type Config, openWorkspace, type Workspace, type WorkspaceOptions } from "@suss/workspace";
