export { parseSummaries, safeParseSummaries } from "@suss/behavioral-ir";
export { checkAll, checkPair } from "@suss/checker";
export { openWorkspace } from "@suss/workspace";
