export type IntentSeverity = "error" | "warning" | "info";

interface KindInfo {
  severity: IntentSeverity;
  /** What is wrong, in one line. */
  message: string;
  /** When it is reported, and what to do about it. */
  help: string;
}

const kind =
  (severity: IntentSeverity) =>
  (message: string, help: string): KindInfo => ({ severity, message, help });
const [error, warning, info] = [kind("error"), kind("warning"), kind("info")];

/** Each kind with its severity for an authored or curated document. `source: inferred` lowers it one level. */
export const INTENT_KINDS = {
  unimplementedBoundary: error(
    "No code serves a declared boundary",
    "Build it, correct the document's boundary block, or add the code's summaries to the run.",
  ),
  uncoveredOutcome: error(
    "The code never produces a declared outcome",
    "No path has the ending, the condition on a store, or the effect that the outcome states. Build the branch, or remove the outcome.",
  ),
  outcomeShapeMismatch: error(
    "An outcome's body is not the declared one",
    "Every body with this ending lacks a declared property or gives it another type. Change the code or the document. A body that was not fully read is never judged.",
  ),
  renamedBoundary: error(
    "The code uses another store in place of a declared one",
    "One undeclared store is used exactly as the declared one should be. Put the new name in the document, or restore the old one in the code.",
  ),
  pathWithoutEffect: error(
    "A path lacks an effect that every path must have",
    "Add the effect to the path, or list its outcome under `except`.",
  ),
  valueFromElsewhere: error(
    "A column's value does not come from the declared input",
    "The code fills or selects the column from another input or from a literal. Use the declared input, or correct `from`.",
  ),
  undeclaredOutcome: info(
    "The code does something that the document does not list",
    "It sends a status, or uses a boundary, that no outcome mentions. Add an outcome if the team relies on it.",
  ),
  unreadInputField: warning(
    "Nothing reads a field that the boundary is declared to receive",
    "Read the field, or remove it from `receives`. It is info unless the field is required.",
  ),
  undeclaredInputRead: info(
    "The code reads an input that `receives` does not list",
    "Add the field to `receives` if it is part of the promise.",
  ),
  unkeyableBoundary: warning(
    "A document's boundary cannot be paired with code",
    "State the fields that identify it. A store has none: list it under `results` of the boundary that uses it.",
  ),
  unlinkedScenario: warning(
    "A scenario has neither a link nor a test",
    "Link it to an outcome, or list the test that covers it under `coveredBy`.",
  ),
  danglingScenarioLink: warning(
    "A scenario links to an outcome that no document declares",
    "Correct the link. `suss intent outcomes` lists the valid ones.",
  ),
  ambiguousScenarioLink: warning(
    "Several documents have the name that a scenario links to",
    "Give each boundary document a name of its own.",
  ),
  missingCoveringTest: warning(
    "The test that a scenario lists does not exist",
    "It was renamed, moved or deleted, or its file was not read. Correct `coveredBy`, or extract with a test pack and --intent.",
  ),
  coveringTestSkipped: warning(
    "The test that a scenario lists does not run",
    "The test or its suite is marked as skipped, to do, or expected to fail. Switch it on, or list another.",
  ),
  testMissesSubject: warning(
    "The test that a scenario lists never reaches its subject",
    "Its calls do not lead to the subject, or lead there only through a mock. Exercise the real code, or correct `about`.",
  ),
  undescribedOutcome: info(
    "No scenario explains an outcome",
    "Link a scenario to it. `suss infer prd` drafts one for each document that has none.",
  ),
} satisfies Record<string, KindInfo>;
export type IntentKind = keyof typeof INTENT_KINDS;
