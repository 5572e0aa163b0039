import { type BehavioralSummary, boundaryLabel, readMetadata } from "@suss/behavioral-ir";
import { type IntentKind, parseTestName, type UncheckedIntent } from "@suss/intent-ir";
import type { Code } from "../code/index.js";
import { type CallGraph, callGraph, reachOf } from "./reach.js";
import { endsWithPath, reachTest, type Subject } from "./subjects.js";

type Verdict = "covered" | (({ kind: IntentKind } | { unchecked: UncheckedIntent["reason"] }) & { reason: string });

/** Says whether the test with this name runs, and reaches one of the subjects. */
export type CoverageJudge = (coveredBy: string, subjects: readonly Subject[]) => Verdict;

export function coverageJudge(code: Code): CoverageJudge {
  const tests = code.units.filter(({ kind }) => kind === "test");
  let graph: CallGraph | undefined;
  return (coveredBy, subjects) => {
    const { workspace, file, name } = parseTestName(coveredBy);
    const inWorkspace = tests.filter(({ location }) => workspace === undefined || location.workspace === workspace);
    const inFile = inWorkspace.filter(
      ({ location }) => endsWithPath(location.file, file) || endsWithPath(file, location.file),
    );
    const named = inFile.filter(({ identity }) => identity.name === name);
    if (named.length === 0) return missing(file, inFile);

    const running = named.filter((test) => !readMetadata(test, "test").skipped);
    if (running.length === 0) return { kind: "coveringTestSkipped", reason: "that test is marked not to run" };
    graph ??= callGraph(code);
    const known = graph;
    const verdicts = running.map((test) => judgeReach(test, subjects, code, known));
    return verdicts.find((verdict) => verdict === "covered") ?? verdicts[0] ?? "covered";
  };
}

function missing(file: string, inFile: readonly BehavioralSummary[]): Verdict {
  if (inFile.some((test) => readMetadata(test, "test").unresolvedTitle)) {
    return { unchecked: "unreadValue", reason: `no test has that title, but a title in ${file} could not be read` };
  }
  const reason = inFile.length > 0 ? `${file} has no test with that title` : `no test was read from ${file}`;
  return { kind: "missingCoveringTest", reason };
}

function judgeReach(test: BehavioralSummary, subjects: readonly Subject[], code: Code, graph: CallGraph): Verdict {
  const wanted = subjects
    .map((subject) => (typeof subject === "string" ? subject : boundaryLabel(subject)))
    .join(" or ");
  const tests = subjects.flatMap((subject) => reachTest(subject, code, test) ?? []);
  if (tests.length === 0) {
    return { kind: "testMissesSubject", reason: `no code that was read is ${wanted || "linked from this PRD"}` };
  }
  const hits = (units: readonly BehavioralSummary[]): boolean => tests.some((isReached) => isReached(units));
  const { certain, throughMocks, possible } = reachOf(test, graph);
  if (hits(certain)) return "covered";
  if (hits(throughMocks))
    return { kind: "testMissesSubject", reason: `that test reaches ${wanted} only through a mock` };
  if (hits(possible)) return { unchecked: "possibleCall", reason: `only a call chosen at run time leads to ${wanted}` };

  const gap = certain
    .flatMap(({ gaps }) => gaps)
    .find(({ type }) => type === "unfollowedCall" || type === "unreadOutcome");
  if (!gap) return { kind: "testMissesSubject", reason: `that test never reaches ${wanted}` };
  const call = gap.callee ? `the call to ${gap.callee}` : "a call";
  return { unchecked: "unfollowedCall", reason: `${call} was not followed, and may lead to ${wanted}` };
}
