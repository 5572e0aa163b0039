import { describeCause, UserError } from "@suss/documents";

/** With `SUSS_DEBUG` set, a fault in suss or in a plugin keeps its stack. */
export function describeFailure(error: unknown): string {
  const isFault = error instanceof Error && !(error instanceof UserError);
  return (isFault && process.env.SUSS_DEBUG && error.stack) || describeCause(error);
}
