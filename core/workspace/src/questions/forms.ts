export type Shape =
  | "declares"
  | "reads"
  | "writes"
  | "invokes"
  | "calls"
  | "reaches"
  | "reachedBy"
  | "provides"
  | "usedBy"
  | "whyReaches"
  | "whyResolves";

export interface Question {
  shape: Shape;
  subject: string;
  /** Of a why question. */
  target: string;
  /** Of `whyResolves`. */
  file: string;
  line: number;
}

interface Form {
  shape: Shape;
  /** B stands for a boundary, U for a unit and T for either. */
  wording: string;
  short?: string;
  answer: string;
  /** In a pattern, S is the subject and T the target. */
  patterns: string[];
}

/** In the order in which they are tried. */
const FORMS: Form[] = [
  {
    shape: "declares",
    wording: "what does B declare",
    answer: "its fields, statuses or variables",
    patterns: ["what does S declare", "what can i project from S"],
  },
  {
    shape: "reads",
    wording: "what reads B",
    short: "r<- B",
    answer: "each place that reads it",
    patterns: ["(?:what|who) reads S", "r<- ?S"],
  },
  {
    shape: "writes",
    wording: "what writes B",
    short: "w<- B",
    answer: "each place that writes it",
    patterns: ["(?:what|who) writes (?:to )?S", "w<- ?S"],
  },
  {
    shape: "invokes",
    wording: "what invokes B",
    answer: "the callers of a deployed unit",
    patterns: ["(?:what|who) invokes S"],
  },
  {
    shape: "calls",
    wording: "what calls T",
    short: "<- T",
    answer: "its direct callers",
    patterns: ["(?:what|who) calls S", "<- ?S"],
  },
  {
    shape: "reaches",
    wording: "what does U reach",
    short: "U ->",
    answer: "the boundaries behind it, at any depth",
    patterns: ["what does S reach", "S ?->"],
  },
  {
    shape: "reachedBy",
    wording: "what reaches T",
    answer: "the served boundaries that lead to it",
    patterns: ["(?:what|who) reaches S"],
  },
  {
    shape: "provides",
    wording: "what does U provide",
    answer: "the boundaries of a file, module or package",
    patterns: ["what does S (?:provide|export)"],
  },
  { shape: "usedBy", wording: "how is T used", answer: "its calls, grouped by use", patterns: ["how is S used"] },
  {
    shape: "whyResolves",
    wording: "why does NAME at FILE:LINE resolve to U",
    answer: "each import and alias on the way",
    patterns: ["why does S at (?<file>.+):(?<line>\\d+) resolve to T"],
  },
  {
    shape: "whyReaches",
    wording: "why does U reach T",
    short: "U -> T ?",
    answer: "the shortest chain of calls",
    patterns: ["why does S reach T", "S ?-> ?T"],
  },
];

export const QUESTION_FORMS: readonly Pick<Form, "wording" | "short" | "answer">[] = FORMS;

export function parseQuestion(question: string): Question | undefined {
  const text = question.trim().replace(/\s+/g, " ").replace(/ ?\?$/, "");
  for (const { shape, patterns } of FORMS) {
    for (const pattern of patterns) {
      const source = pattern.replace("S", "(?<subject>.+?)").replace("T", "(?<target>.+)");
      const parts = new RegExp(`^${source}$`, "i").exec(text)?.groups;
      if (!parts) continue;
      const { subject, target, file, line } = parts;
      return { shape, subject: unquoted(subject), target: unquoted(target), file: unquoted(file), line: Number(line) };
    }
  }
  return undefined;
}

function unquoted(text = ""): string {
  return text.trim().replace(/^(["'`])(.+)\1$/, "$2");
}
