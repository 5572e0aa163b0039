// The fields of a body that a call's own transitions do not show: those that its schema requires, and those that other
// code reads once the call has returned the body or kept it as state.
import { uniqueBy } from "../collections.js";
import { type Finding, sideOf } from "../finding.js";
import { endAlike, fieldName, lacks, mayHold, omits } from "./bodies.js";
import { admits, type Consumer } from "./consumer.js";
import type { Endpoint } from "./endpoint.js";
import { canJudgeReads, misreadOf } from "./reads.js";
import { answersOf, isSuccess } from "./responses.js";

/** `reported` are the findings about the call's own reads. */
export function reliedOnMisreads(
  provider: Endpoint,
  { call, ways }: Consumer,
  reported: readonly Finding[],
): Finding[] {
  const { reliedOn = [], urlChoices, inherited } = call.http;
  if (reliedOn.length === 0 || urlChoices || inherited || !canJudgeReads(provider)) return [];
  const { responses } = answersOf(provider);
  const successes = responses.filter(isSuccess);
  const goOn = ways.filter(({ transition }) => transition.output.type !== "throw");
  const passedOn = responses.filter((each) => !isSuccess(each) && goOn.some((way) => admits(way, each)));
  const isThere = (field: string[]): boolean =>
    successes.some(({ body }) => !omits(body, field)) ||
    passedOn.some(({ body }) => body.type === "record" && !lacks(body, field));
  const misread = reliedOn.flatMap(({ field, bareField, when = [], file, line }) => {
    const places = bareField ? [field, bareField] : [field];
    // Only the first missing step of a path is reported.
    const isReached = (path: string[]): boolean =>
      successes.some(({ body }) => !lacks(body, path.slice(0, -1)) && when.every((gate) => mayHold(gate, body)));
    // Code that copies both `icon_url` and `iconUrl` is ready for either.
    const spellings = reliedOn
      .filter((other) => other.file === file && fieldName(other.field.slice(0, -1)) === fieldName(field.slice(0, -1)))
      .flatMap((other) => (endAlike(other.field, field) && Math.abs(other.line - line) <= 1 ? [other.field] : []));
    const path = [...places, ...spellings].some(isThere) ? undefined : places.find(isReached);
    return path ? { name: fieldName(path), readAt: { file, line } } : [];
  });
  return uniqueBy(misread, ({ name }) => name)
    .filter(({ name }) => !reported.some(({ consumer }) => consumer.field === name))
    .map(({ name, readAt }) => misreadOf(provider, successes, { ...sideOf(call.summary, [], name), readAt }));
}
