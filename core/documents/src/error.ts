import { getSystemErrorMap } from "node:util";

/** A fault in what the user gave. Show its message, which reads `file:line: reason`, and no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
  /** The message without the place. */
  readonly reason: string;
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(reason: string, { file, line, cause }: { file?: string; line?: number; cause?: unknown } = {}) {
    super(file === undefined ? reason : `${file}${line ? `:${line}` : ""}: ${reason}`, { cause });
    this.reason = reason;
    this.file = file;
    this.line = line;
  }
}

/** Words for something that was thrown. A system error loses its code and absolute path. */
export function describeCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("code" in error && error.code === "EISDIR") return "it is a folder";
  const known = "errno" in error && typeof error.errno === "number" ? getSystemErrorMap().get(error.errno) : undefined;
  return known?.[1] ?? error.message;
}
