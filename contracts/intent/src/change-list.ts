import { type Document, problemsOf, readDocument, UserError } from "@suss/documents";
import { type ChangeList, ChangeListSchema } from "@suss/intent-ir";

export interface ChangeListProblem {
  /** Such as `changes[0].outcomes`. Empty when the fault is in the file as a whole. */
  path: string;
  message: string;
  line?: number;
}

/** A list that its author has to fix, as opposed to any other failure. */
export class ChangeListRejected extends Error {
  override readonly name = "ChangeListRejected";
  readonly file: string;
  readonly problems: ChangeListProblem[];

  constructor(file: string, problems: ChangeListProblem[]) {
    const lines = problems.map(({ path, message, line }) =>
      [line ? `${file}:${line}` : file, path, message].filter(Boolean).join(": "),
    );
    super([`${file} is not a valid change list:`, ...lines].join("\n  "));
    this.file = file;
    this.problems = problems;
  }
}

/** Reads a change list, or throws `ChangeListRejected` with everything that is wrong with it. */
export function loadChangeListFile(filepath: string): ChangeList {
  const document = readList(filepath);
  const parsed = ChangeListSchema.safeParse(document.data ?? {});
  if (!parsed.success) throw new ChangeListRejected(filepath, problemsIn(document));
  const { asked, changes, explained } = parsed.data;
  return { asked, changes: changes ?? [], explained: explained ?? [] };
}

function readList(filepath: string): Document {
  try {
    return readDocument(filepath);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new ChangeListRejected(filepath, [{ path: "", message: error.reason, line: error.line }]);
  }
}

function problemsIn(document: Document): ChangeListProblem[] {
  return problemsOf(document, ChangeListSchema).map(({ path, message, line }) => {
    const end = path.length > 0 ? message.indexOf(": ") : -1;
    return end < 0
      ? { path: "", message, line }
      : { path: message.slice(0, end), message: message.slice(end + 2), line };
  });
}
