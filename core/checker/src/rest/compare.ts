import type { Effect } from "@suss/behavioral-ir";
import { uniqueBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Consumer, consumerOf } from "./consumer.js";
import { contractName, undeclaredStatuses, unpromisedReads } from "./contracts.js";
import { between, type Endpoint } from "./endpoint.js";
import { forCall } from "./narrow.js";
import { misreads, untoldBodies } from "./reads.js";
import { reliedOnMisreads } from "./relied-fields.js";
import { requestFindings } from "./requests.js";
import { answersOf, contractOf, includes } from "./responses.js";
import { deadBranches, ignoredResponse, neverSent, unhandled, unhandledCases } from "./statuses.js";

/**
 * Compares a call with its provider. `others` describe the same boundary: its documents and gateways.
 * They add only what the provider's own code does not settle, so that one cause gives one finding.
 */
export function compareCall(
  provider: Endpoint,
  call: Endpoint,
  others: readonly Endpoint[] = [],
  neededElsewhere: readonly number[] = [],
): Finding[] {
  if (provider.path?.endsWith("/{unread}")) {
    const description = "The end of the provider's path could not be read, so another route may serve the call";
    return [finding("lowConfidence", { ...between(provider, call), description })];
  }
  if (isCalledBy(provider, call)) {
    const description = "The route itself uses the code that sends this call, which must then go to another server";
    return [finding("lowConfidence", { ...between(provider, call), description })];
  }
  const requests = [provider, ...others].flatMap((each) => requestFindings(each, call));
  const responses = responseFindings(forCall(provider, call), call, others, neededElsewhere);
  return [...uniqueBy(requests, ({ consumer }) => consumer.field), ...responses];
}

/** A route that fetches from a service with the same paths, at a host that was not read, seems to call itself. */
function isCalledBy({ summary, role }: Endpoint, call: Endpoint): boolean {
  const { file, workspace } = call.summary.location;
  if (call.http.origin !== "?" || role !== "route" || workspace !== summary.location.workspace) return false;
  const isInFile = (effect: Effect): boolean =>
    effect.type === "invocation" && file !== summary.location.file && effect.summary?.includes(`${file}::`) === true;
  return summary.transitions.some(({ effects }) => effects.some(isInFile));
}

function responseFindings(
  provider: Endpoint,
  call: Endpoint,
  others: readonly Endpoint[],
  neededElsewhere: readonly number[],
): Finding[] {
  if (call.http.responseUse === "ignored") return ignoredResponse(provider, call);
  const unread = whyUnread(call);
  if (unread) return [finding("lowConfidence", { ...between(provider, call), description: unread })];

  const consumer = consumerOf(call);
  const { responses, outcomeUnread } = answersOf(provider);
  const missed = unhandled(consumer, responses, provider.method === "*");
  const gateways = others.filter(({ role }) => role === "gateway").flatMap((each) => answersOf(each).responses);
  const unsent = neverSent(consumer, [...responses, ...gateways]).filter((status) => !neededElsewhere.includes(status));
  const findings = unhandledCases(provider, consumer, missed);
  if (provider.role !== "operation") {
    findings.push(...deadBranches(provider, consumer, unsent), ...misreads(provider, consumer, missed));
    findings.push(...reliedOnMisreads(provider, consumer, findings));
    findings.push(...untoldBodies(provider, consumer, missed));
  }
  if (outcomeUnread && !findings.some(({ kind }) => kind === "lowConfidence")) {
    const description = "One of the provider's outcomes could not be read";
    findings.push(finding("lowConfidence", { ...between(provider, call), description }));
  }

  const declaring = [provider, ...others].find(({ role, http }) =>
    role === "route" ? http.declaredContract && http.declaredContract.provenance !== "derived" : role === "operation",
  );
  if (!declaring) return findings;
  const misread = new Set(findings.flatMap(({ consumer }) => consumer.field ?? []));
  const fromContract = contractFindings(provider, declaring, consumer, unsent);
  return [...findings, ...fromContract.filter(({ consumer }) => !consumer.field || !misread.has(consumer.field))];
}

function whyUnread({ http, summary }: Endpoint): string | undefined {
  if (http.responseUse === "returned") return "Consumer passes the response on, so its handling is not judged here";
  const unread = summary.transitions.length === 0 || summary.gaps.some(({ type }) => type === "unreadOutcome");
  return unread ? "What the consumer does with the response could not be read" : undefined;
}

function contractFindings(provider: Endpoint, declaring: Endpoint, consumer: Consumer, unsent: number[]): Finding[] {
  const contract = contractOf(declaring);
  if (!contract) return [];
  const reads = unpromisedReads(declaring, consumer, contract);
  const { responses, complete } = answersOf(provider);
  if (provider.role === "operation") return [...reads, ...undeclaredStatuses(declaring, consumer, unsent)];
  if (complete) return reads;
  const missed = unhandled(consumer, contract.responses)
    .filter(({ min, max }) => !responses.some((sent) => includes({ ...sent, min, max }, sent.min)))
    .map(({ label }) =>
      finding("consumerContractViolation", {
        ...between(declaring, consumer.call),
        provider: sideOf(declaring.summary, [], label),
        description: `Consumer does not handle status ${label} which ${contractName(declaring)} declares`,
      }),
    );
  return [...reads, ...missed, ...undeclaredStatuses(declaring, consumer, unsent)];
}
