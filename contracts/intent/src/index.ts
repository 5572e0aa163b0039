export { type ChangeListProblem, ChangeListRejected, loadChangeListFile } from "./change-list.js";
export { describeProblems, type IntentDirectory, loadIntentDirectory, readIntentDirectory } from "./directory.js";
export { formatIntent } from "./format.js";
export { type IntentFile, type IntentProblem, readIntentFile } from "./read.js";
