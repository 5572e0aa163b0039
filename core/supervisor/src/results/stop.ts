import vm from "node:vm";
import { diffSummaries, resolveDeployedNames } from "@suss/checker";
import { counted, describeCause, indent, paragraphs, printable } from "@suss/documents";
import {
  ChangeListRejected,
  type ChangeListReport,
  checkChanges,
  diffLines,
  loadChangeListFile,
} from "@suss/workspace";
import type { Result, SessionRecord, State } from "../record.js";
import { type Change, compare, filesOf } from "./change.js";
import { findingBlocks, findingList, kindsAndPlaces } from "./findings.js";

const DIFF_BUDGET = 5000;

type Attempt<Value> = { value: Value; failure?: undefined } | { value?: undefined; failure: string };

/** A reason to block a stop. Each does so once. */
interface Objection {
  keys: string[];
  lines: string[];
}

/** The report at the end of a turn. Its text is empty when nothing changed and there is no change list. */
export function stopResult(
  change: Change,
  record: SessionRecord,
  { blocked, hasReported }: State,
  { compareMs, mayBlock }: { compareMs: number; mayBlock: boolean },
): { result: Result; details: object } {
  const { before, after } = change;
  if (before === after && !record.hasChangeList) return { result: { to: "user", text: "" }, details: {} };
  const since = `since ${hasReported ? "the last report" : "the session started"}`;
  const isNew = (key: string): boolean => mayBlock && !blocked.includes(key);

  const comparison = attempt(compareMs, () => compare(change));
  const { findings = [], resolved = [] } = comparison.value ?? {};
  const errors = findings.filter(({ severity, identity }) => severity === "error" && isNew(identity));
  const list = record.hasChangeList ? checkList(change, record, compareMs) : undefined;
  const listed = list instanceof ChangeListRejected ? undefined : list?.value;
  const diff = listed
    ? undefined
    : attempt(compareMs, () =>
        diffSummaries(resolveDeployedNames(before.summaries), resolveDeployedNames(after.summaries)),
      );
  const objections: Objection[] = [
    list instanceof ChangeListRejected ? rejection(list, isNew) : disagreement(listed, change, record, isNew),
    {
      keys: errors.map(({ identity }) => identity),
      lines: paragraphs(
        [`suss: ${counted(errors.length, "new error")} to deal with before stopping.`],
        findingBlocks(errors, change),
      ),
    },
  ].filter(({ keys }) => keys.length > 0);

  const others = findings.filter((finding) => !errors.includes(finding));
  const listFailure = list instanceof ChangeListRejected ? "it is not valid" : list?.failure;
  const isQuiet = !list && diff?.value?.changed === 0 && findings.length + resolved.length === 0;
  const title = `${objections.length > 0 ? "What" : "suss: what"} changed ${since}${listed ? ", against the change list:" : "."}`;
  const lines = paragraphs(
    ...objections.map((objection) => objection.lines),
    [title],
    listed ? listed.text.split("\n").map(printable) : [],
    diff?.value ? diffLines(diff.value, { budget: DIFF_BUDGET }) : [],
    others.length > 0 ? ["New findings:", ...indent(findingList(others))] : [],
    resolved.length > 0 ? [`Resolved: ${kindsAndPlaces(resolved)}.`] : [],
    [
      ...(diff?.failure ? [`The changes are not listed: ${diff.failure}.`] : []),
      ...(comparison.failure ? [`The findings were not compared: ${comparison.failure}.`] : []),
      ...(listFailure ? [`The change list was not checked: ${listFailure}.`] : []),
    ],
  );
  const blocksOn = objections.flatMap(({ keys }) => keys);
  return {
    result: { to: blocksOn.length > 0 ? "agent" : "user", text: isQuiet ? "" : lines.join("\n"), blocksOn },
    details: { ...comparison.value, diff: diff?.value, changeList: listed },
  };
}

function checkList(
  { before, after }: Change,
  record: SessionRecord,
  compareMs: number,
): Attempt<ChangeListReport> | ChangeListRejected {
  try {
    const list = loadChangeListFile(record.path("intent.yaml"));
    const prompts = record.prompts();
    return attempt(compareMs, () => checkChanges(list, { before: before.summaries, after: after.summaries }, prompts));
  } catch (error) {
    if (error instanceof ChangeListRejected) return new ChangeListRejected(record.shown("intent.yaml"), error.problems);
    return { failure: printable(describeCause(error)) };
  }
}

function rejection({ message }: ChangeListRejected, isNew: (key: string) => boolean): Objection {
  return { keys: ["invalid list"].filter(isNew), lines: `suss: ${message}\nFix the list.`.split("\n").map(printable) };
}

function disagreement(
  report: ChangeListReport | undefined,
  change: Change,
  record: SessionRecord,
  isNew: (key: string) => boolean,
): Objection {
  const notDone = (report?.entries ?? [])
    .filter(({ verdict }) => verdict === "notDone")
    .map(({ said }) => `not done ${said}`);
  const notAsked = (report?.notAsked ?? [])
    .filter(({ units }) => !change.isAnotherSessions(filesOf(units)))
    .map(({ identity }) => identity);
  const explain = `For each boundary marked not asked, revert the change, or add an entry under explained: in ${record.shown("intent.yaml")} that says why it stays.`;
  return {
    keys: [...notDone, ...notAsked].filter(isNew),
    lines: [
      "suss: the code and the change list do not agree yet.",
      ...(notDone.length > 0 ? ["Finish each entry marked not done."] : []),
      ...(notAsked.length > 0 ? [explain] : []),
    ],
  };
}

/** Runs a comparison within a time limit. It is synchronous, so only the engine itself can interrupt it. */
function attempt<Value>(milliseconds: number, work: () => Value): Attempt<Value> {
  try {
    return { value: vm.runInNewContext("work()", { work }, { timeout: Math.max(1, milliseconds) }) };
  } catch (error) {
    const isLate = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    return {
      failure: isLate
        ? `it took more than ${milliseconds} ms (SUSS_SUPERVISOR_COMPARE_MS)`
        : printable(describeCause(error)),
    };
  }
}
