import type { ReadResult } from "@suss/workspace";
import { counted } from "../output/text.js";
import type { ExtractFlags } from "./flags.js";

/** Why an extract fails, if it does. `isConfigured` says that a config file named its reads. */
export function failureOf(
  results: readonly ReadResult[],
  flags: ExtractFlags,
  isConfigured: boolean,
): string | undefined {
  const isEmpty = results.every(({ count }) => count === 0);
  // A file that only looked like a contract is no reason to fail. Its note still reaches `check`.
  const failed = results.filter(
    ({ read, failure }) => failure !== undefined && (read.kind === "extract" || isConfigured || isEmpty),
  );
  if (failed.length > 0) return `${counted(failed.length, "read")} failed.`;
  if (isEmpty && !flags.shard && !flags["allow-empty"])
    return "No summaries were found. Pass --allow-empty to accept that.";
  if (flags.gaps === "strict" && results.some((result) => result.summaries().some(({ gaps }) => gaps.length > 0))) {
    return "Some summaries have gaps, and --gaps is strict. suss inspect shows them.";
  }
  const hasPackError = results.some(
    ({ packErrors, packsNeedingConfig }) => packErrors.length + packsNeedingConfig.length > 0,
  );
  return flags["fail-on-pack-error"] && hasPackError
    ? "A pack threw or was left out, and --fail-on-pack-error is set."
    : undefined;
}
