// The fields that other code reads of a body which the calling function returns, or keeps as state.
import type { ReliedField, TypeShape } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { fieldName, fieldOf, lacks, literalAt, omits, variantsOf } from "./bodies.js";
import { admits, type Consumer } from "./consumer.js";
import type { Endpoint } from "./endpoint.js";
import { labelsOf } from "./reads.js";
import { answersOf, isSuccess, transitionsOf } from "./responses.js";

/** `reported` are the fields that the calling function itself was found to misread. */
export function callerMisreads(provider: Endpoint, { call, ways }: Consumer, reported: readonly Finding[]): Finding[] {
  const { responses, outcomeUnread } = answersOf(provider);
  if (
    !call.http.reliedOn ||
    call.http.urlChoices ||
    call.http.inherited ||
    outcomeUnread ||
    responses.some(({ label }) => /^30[78]$/.test(label))
  )
    return [];
  const successes = responses.filter(isSuccess);
  const goOn = ways.filter(({ transition }) => transition.output.type !== "throw");
  const failures = responses.filter((each) => !isSuccess(each) && goOn.some((way) => admits(way, each)));
  const isMisread = ({ field, when = [] }: ReliedField): boolean =>
    successes.every(({ body }) => omits(body, field)) &&
    successes.some(({ body }) => !lacks(body, field.slice(0, -1)) && when.every((gate) => mayHold(gate, body))) &&
    !failures.some(({ body }) => body.type === "record" && !lacks(body, field)) &&
    !reported.some(({ consumer }) => consumer.field === fieldName(field));
  return [...groupBy(call.http.reliedOn.filter(isMisread), ({ field }) => fieldName(field))].map(([field, reads]) => {
    const { file, line } = reads[0] as ReliedField;
    return finding("misreadProviderResponse", {
      boundary: provider.binding,
      provider: sideOf(provider.summary, transitionsOf(successes)),
      consumer: { ...sideOf(call.summary, [], field), readAt: { file, line } },
      aspect: "read",
      description: `Consumer reads "${field}" but the provider's ${labelsOf(successes)} body has no such field`,
    });
  });
}

function mayHold({ field, is }: NonNullable<ReliedField["when"]>[number], body: TypeShape): boolean {
  if (lacks(body, field)) return is === false;
  const value = literalAt(body, field);
  if (typeof is === "boolean") return value === undefined || Boolean(value) === is;
  // Code for several kinds of record tells them apart by a text, and this route may never send that kind.
  return variantsOf(fieldOf(body, field)).some((each) => each.type === "literal" && each.value === is);
}
