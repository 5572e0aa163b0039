import { summaryRef } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Finding, finding, runFinding } from "../finding.js";
import { type Pair, type Pass, type PassResult, type UncheckedCall, type UnmatchedUnit, unitOf } from "../pass.js";
import { remembered } from "../remembering.js";
import { withoutCommonParameters } from "./common-parameters.js";
import { compareCall } from "./compare.js";
import { contractDisagreements, ownContractFindings, providerViolations } from "./contracts.js";
import { documentFindings } from "./documents.js";
import { between, type Endpoint, endpointOf } from "./endpoint.js";
import { missingBranches, type Unserved } from "./missing-branches.js";
import { type PairedCall, type Pairing, pairEndpoints } from "./pairing.js";
import { pathsOf, servesNothing } from "./route-table.js";
import { catchSharers, misreadsFailure, statusesNeededElsewhere } from "./shared-tests.js";
import { judgeUnserved } from "./unknown-path.js";
import { allowingForDisuse } from "./unused-calls.js";

type Link = [provider: Endpoint, consumer: Endpoint];

export const restPass: Pass = {
  checkAll(summaries, options) {
    const pairing = pairEndpoints(summaries, options);
    const { providers, documents, calls } = pairing;
    const links = linksOf(pairing);
    const linked = new Set(links.flat());
    const unserved = calls.filter(({ call }) => !linked.has(call));
    const judged = judgeAll(unserved, pairing, options.incomplete);
    const neededElsewhere = statusesNeededElsewhere(calls);
    const sharesCatch = catchSharers(calls);
    const ofCalls = calls.flatMap((paired) =>
      callFindings(paired, pairing, neededElsewhere(paired.call), sharesCatch(paired.call)).map((each) =>
        allowingForDisuse(paired.call, each),
      ),
    );
    return {
      findings: [
        ...providers.filter(({ role }) => role === "route").flatMap(ownContractFindings),
        ...documentFindings(
          documents.map(({ served }) => served),
          options.incomplete,
        ),
        ...disagreements(pairing),
        ...withoutCommonParameters(ofCalls, calls),
        ...judged.findings,
      ],
      run: unusedDocuments(pairing, linked),
      pairs: links.map(pairOf),
      unmatched: {
        providers: providers.filter((each) => !linked.has(each) && !servesNothing(each)).map(unmatched),
        consumers: unserved.map(({ call }) => unmatched(call)),
      },
      unchecked: { routes: judged.unchecked },
      collisions: collisionsOf(providers),
    };
  },

  checkPair(providerSummary, consumerSummary) {
    const [provider, consumer] = [endpointOf(providerSummary), endpointOf(consumerSummary)];
    if (!provider || !consumer || provider.role === "call") return [];
    if (consumer.role === "call") {
      return [...(provider.role === "route" ? ownContractFindings(provider) : []), ...compareCall(provider, consumer)];
    }
    if (provider.role === "route" && consumer.role === "operation") return providerViolations(provider, consumer);
    if (provider.role === "operation" && consumer.role === "route") return providerViolations(consumer, provider);
    return contractDisagreements(provider, consumer);
  },
};

function linksOf({ providers, calls, describedBy }: Pairing): Link[] {
  const selfDeclared = providers.filter(
    ({ role, http }) => role === "route" && http.declaredContract && http.declaredContract.provenance !== "derived",
  );
  return [
    ...selfDeclared.map((route): Link => [route, route]),
    ...[...describedBy].flatMap(([provider, others]) => others.map((other): Link => [provider, other])),
    ...calls.flatMap(({ call, exact, possible }) =>
      [...exact, ...(possible.length === 1 ? possible : [])].map((provider): Link => [provider, call]),
    ),
  ];
}

const compared = remembered((call: Endpoint, provider: Endpoint, needed: string, ...others: Endpoint[]) =>
  compareCall(provider, call, others, needed.split(",").map(Number)),
);

function callFindings(
  { call, exact, possible, tied }: PairedCall,
  { describedBy }: Pairing,
  neededElsewhere: number[],
  sharesCatch: boolean,
): Finding[] {
  const findings = exact.flatMap((provider) =>
    compared(call, provider, neededElsewhere.join(), ...(describedBy.get(provider) ?? [])).filter(
      (each) => !(sharesCatch && misreadsFailure(each, provider)),
    ),
  );
  if (tied[0]) {
    const sources = tied.map(({ summary }) => summaryRef(summary));
    const description = `${tied.length} providers could take this call, so none is compared: ${sources.join(", ")}`;
    findings.push(finding("ambiguousProvider", { ...between(tied[0], call), sources, description }));
  }
  if (possible[0] && possible.length === 1) {
    const description = "Whether this route takes the call depends on a part of the URL that is not known";
    findings.push(finding("lowConfidence", { ...between(possible[0], call), description }));
  }
  // A call that picks among URLs also picks what to send and expect, and the summary does not say which goes with which.
  const picks = exact.length > 1 || call.http.urlChoices !== undefined;
  return picks ? findings.filter(({ kind }) => kind === "unhandledProviderCase" || kind === "lowConfidence") : findings;
}

function disagreements({ describedBy }: Pairing): Finding[] {
  return [...describedBy].flatMap(([provider, others]) => {
    const [first, ...rest] = [provider, ...others].filter(
      ({ role, http }) => http.declaredContract && (role !== "route" || http.declaredContract.provenance !== "derived"),
    );
    return first ? rest.flatMap((other) => contractDisagreements(first, other)) : [];
  });
}

function judgeAll(
  unserved: readonly PairedCall[],
  { table }: Pairing,
  incomplete = false,
): { findings: Finding[]; unchecked: UncheckedCall[] } {
  const missing: Unserved[] = [];
  const unchecked: UncheckedCall[] = [];
  for (const { call, destination, possible, tied } of unserved) {
    if (destination.foreign || tied.length > 0) continue;
    const verdict = possible.length > 0 ? "urlUnread" : judgeUnserved(call, destination, table);
    if (typeof verdict === "string") unchecked.push({ ...unmatched(call), reason: verdict });
    else if (incomplete) unchecked.push({ ...unmatched(call), reason: "routesUnread" });
    else missing.push({ call, path: destination.paths[0] ?? "", finding: allowingForDisuse(call, verdict) });
  }
  const branches = missingBranches(missing, table);
  const doubted = new Set(branches.flatMap(({ calls }) => calls));
  for (const { call } of doubted) unchecked.push({ ...unmatched(call), reason: "routesUnread" });
  const findings = [...missing.filter((each) => !doubted.has(each)), ...branches].map((each) => each.finding);
  return { findings, unchecked };
}

function unusedDocuments({ documents, providers, calls, table }: Pairing, linked: Set<Endpoint>): PassResult["run"] {
  if (calls.length === 0 && !providers.some(({ role }) => role === "route")) return [];
  return documents.flatMap(({ operations }) => {
    const [first] = operations;
    if (first?.role !== "operation" || operations.some((each) => linked.has(each) || each.http.integrated)) return [];
    if (operations.some((operation) => pathsOf(operation).some((path) => table.unreadBelow(path)))) return [];
    const { file } = first.summary.location;
    return runFinding("contractUnpaired", `The code neither serves nor calls any operation of ${file}`);
  });
}

function collisionsOf(providers: readonly Endpoint[]): PassResult["collisions"] {
  const routes = providers.filter(({ role, path }) => role === "route" && path !== null);
  return [...groupBy(routes, ({ key }) => key)].flatMap(([key, rivals]) => {
    const places = rivals.map(({ summary: { location } }) => [location.workspace, location.file]);
    const files = [...new Set(places.map((place) => place.filter(Boolean).join("::")))];
    return files.length > 1 ? [{ key, files }] : [];
  });
}

function pairOf([provider, consumer]: Link): Pair {
  const [served, called] = [unitOf(provider.summary), unitOf(consumer.summary)];
  return { key: provider.key, semantics: "rest", provider: served, consumer: called };
}

function unmatched({ summary, key }: Endpoint): UnmatchedUnit {
  return { ...unitOf(summary), key };
}
