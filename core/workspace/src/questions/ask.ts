import path from "node:path";
import { type CheckOptions, checkAll, type Pair } from "@suss/checker";
import { counted } from "@suss/documents";
import { distinct } from "../collections.js";
import { loadFile } from "../files/source-text.js";
import type { SummarySet } from "../summaries/folder.js";
import { type Answer, type Item, NoAnswer, type Reply, type UnknownQuestion } from "./answer.js";
import { declares, provides } from "./answers/declares.js";
import { reachedBy, reaches, whyReaches } from "./answers/reaching.js";
import { whyResolves } from "./answers/resolves.js";
import { usage } from "./answers/usage.js";
import { accesses, callers } from "./answers/users.js";
import { Codebase } from "./codebase.js";
import { parseQuestion, QUESTION_FORMS, type Question } from "./forms.js";
import { findSubject, type Subject } from "./subjects.js";
import type { Unit } from "./units.js";

export interface AskOptions extends Pick<CheckOptions, "hosts" | "services"> {
  /** The folder that the summaries' paths start at. Why questions read source there. */
  project: string;
}

const MOST_CALLEES_NAMED = 3;
const LONGEST_EXCERPT = 160;

/** Answers a question about a run. `load` is called only for a question in a known form. */
export async function ask(
  question: string,
  load: () => SummarySet | Promise<SummarySet>,
  { project, ...options }: AskOptions,
): Promise<Answer | UnknownQuestion> {
  const parsed = parseQuestion(question);
  if (!parsed) {
    const forms = QUESTION_FORMS.map(({ wording }) => wording).join("; ");
    return { question, answer: null, message: `suss does not know this form of question. It answers: ${forms}.` };
  }
  const set = await load();
  const { pairs } = checkAll(set.summaries, options);
  const head = { question, shape: parsed.shape, subject: parsed.subject };
  try {
    const {
      headline,
      items,
      needs = [],
      caveats = [],
      searched,
    } = await reply(parsed, new Codebase(set.summaries, pairs), pairs, project);
    const modules = distinct(items.flatMap(({ module }) => module ?? [])).sort();
    return {
      ...head,
      found: true,
      headline,
      items: parsed.shape.startsWith("why") ? items.map((item) => withSource(item, project)) : items,
      needs,
      caveats: [...caveats, ...unread(set, searched)],
      ...(modules.length > 0 && { modules }),
    };
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    const { message: headline, candidates, searched } = error;
    return { ...head, found: false, headline, items: [], needs: [], caveats: unread(set, searched), candidates };
  }
}

function reply(
  question: Question,
  codebase: Codebase,
  pairs: readonly Pair[],
  project: string,
): Reply | Promise<Reply> {
  const boundary = (): Subject => findSubject(question.subject, codebase, "boundary");
  const unit = (typed = question.subject): Subject => findSubject(typed, codebase, "unit");
  switch (question.shape) {
    case "declares":
      return declares(boundary());
    case "reads":
    case "writes":
    case "invokes":
      return accesses(question.shape, boundary(), codebase, pairs);
    case "calls":
      return callers(unit(), codebase);
    case "reaches":
      return reaches(unit(), codebase);
    case "reachedBy":
      return reachedBy(unit(), codebase);
    case "provides":
      return provides(unit());
    case "usedBy":
      return usage(unit(), codebase);
    case "whyReaches":
      return whyReaches(unit(), unit(question.target), codebase);
    case "whyResolves":
      return whyResolves(question, codebase, project);
  }
}

function unread({ run, skipped, isIncomplete }: SummarySet, searched: Iterable<Unit> = []): string[] {
  const gaps = [...searched].flatMap((unit) => unit.gaps);
  const callees = distinct(gaps.flatMap(({ type, callee }) => (type === "unfollowedCall" && callee) || []));
  const examples = callees.slice(0, MOST_CALLEES_NAMED).join(", ");
  const cutShort = [...searched].filter((unit) => unit.gaps.some(({ type }) => type === "unreadOutcome")).length;
  const problems = [
    ...run.map(({ description }) => description),
    ...skipped.map(({ file, reason }) => `${file}: ${reason}`),
  ];
  return [
    ...problems,
    ...(isIncomplete && problems.length === 0 ? ["Some source files could not be read whole."] : []),
    ...(callees.length > 0 ? [`suss could not follow ${counted(callees.length, "call")}, such as ${examples}.`] : []),
    ...(cutShort > 0 ? [`suss read ${counted(cutShort, "unit")} only in part.`] : []),
  ];
}

function withSource(item: Item, project: string): Item {
  const text = item.file && loadFile(path.join(project, item.file)).text;
  const source = text?.split("\n")[(item.line ?? 0) - 1]?.trim().slice(0, LONGEST_EXCERPT);
  return source ? { ...item, source } : item;
}
