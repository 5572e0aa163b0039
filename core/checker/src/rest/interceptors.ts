import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import type { Endpoint } from "./endpoint.js";

/** Where a project replaces its client, what the replacement does with a status is not in the call's summary. */
export function throughInterceptors(calls: readonly Endpoint[], summaries: readonly BehavioralSummary[]): Endpoint[] {
  const clientOf = ({ location, identity }: BehavioralSummary): string =>
    `${location.workspace} ${identity.boundaryBinding?.recognition}`;
  const replaced = new Set(
    summaries.filter((each) => each.kind === "library" && readMetadata(each, "http").interceptsResponses).map(clientOf),
  );
  return calls.map((call) =>
    replaced.has(clientOf(call.summary)) ? { ...call, http: { ...call.http, statusPassedOn: true } } : call,
  );
}
