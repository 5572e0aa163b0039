import {
  type BehavioralSummary,
  type BoundaryBinding,
  boundaryLabel,
  readMetadata,
  summaryRef,
} from "@suss/behavioral-ir";
import { parseGraphql, type Selections, selectionsOf } from "@suss/graphql";
import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type CheckOptions, type Pass, type PassResult, unitOf } from "../pass.js";
import { isForeign, isHidden } from "../rest/services.js";
import { type Server, serverOf } from "./server.js";

interface Operation {
  summary: BehavioralSummary;
  binding: BoundaryBinding;
  origin?: string;
  /** Absent when it does not parse, or is sent to someone else's server. */
  selections?: Selections;
}

/** With this many operations that mostly fit no root field, a project is taken to call someone else's server. */
const ENOUGH_TO_TELL = 3;

export const graphqlPass: Pass = {
  checkAll: check,
  // One resolver says nothing about the other root fields.
  checkPair: (provider, consumer) =>
    check([provider, consumer], {}).findings?.filter(({ severity }) => severity === "error") ?? [],
};

function check(summaries: readonly BehavioralSummary[], options: CheckOptions): PassResult {
  const server = serverOf(summaries);
  const operations = summaries.flatMap((summary): Operation[] => {
    const binding = summary.identity.boundaryBinding;
    if (binding?.semantics.name !== "graphql-operation") return [];
    const { origin } = readMetadata(summary, "http");
    if (isForeign(origin, options)) return [{ summary, binding, origin }];
    const document = parseGraphql(readMetadata(summary, "graphql").document ?? "");
    return [{ summary, binding, origin, selections: selectionsOf(document, server.schema()) }];
  });
  const links = operations.flatMap(({ summary, selections }) =>
    (selections?.rootFields ?? []).flatMap((name) => {
      const key = `gql:${selections?.rootType}.${name}`;
      return server
        .providersOf(selections?.rootType ?? "", name)
        .map((provider) => ({ key, provider, consumer: summary }));
    }),
  );
  const linked = new Set(links.flatMap(({ provider, consumer }) => [provider, consumer]));
  const groups = groupBy(operations, ({ summary, origin }) => `${summary.location.workspace} ${origin}`);
  const findings = [...groups.values()].flatMap((group) => {
    const isTooFew = group.length < ENOUGH_TO_TELL && !isHidden(group[0]?.origin);
    const isOurs = isTooFew || group.filter(({ summary }) => linked.has(summary)).length * 2 >= group.length;
    return group.flatMap((each) => [...fragmentFindings(each), ...(isOurs ? selectionFindings(each, server) : [])]);
  });
  const unmatched = (units: readonly BehavioralSummary[]): NonNullable<PassResult["unmatched"]>["providers"] =>
    units.flatMap((unit) => {
      const binding = unit.identity.boundaryBinding;
      return linked.has(unit) || !binding ? [] : { ...unitOf(unit), key: boundaryLabel(binding) };
    });
  return {
    findings,
    pairs: links.map(({ key, provider, consumer }) => ({
      key,
      semantics: "graphql-resolver",
      provider: unitOf(provider),
      consumer: unitOf(consumer),
    })),
    unmatched: {
      providers: unmatched(server.rootResolvers()),
      consumers: unmatched(operations.map(({ summary }) => summary)),
    },
  };
}

function fragmentFindings({ summary, binding }: Operation): Finding[] {
  const { unresolvedFragments = [], fragmentSource } = readMetadata(summary, "graphql");
  if (fragmentSource === "registry") return [];
  return unresolvedFragments.map((name) => {
    const parts = { boundary: binding, provider: sideOf(summary), consumer: sideOf(summary, [], name) };
    return fragmentSource === "document"
      ? finding("graphqlUnknownFragment", {
          ...parts,
          description: `The document spreads the fragment ${name} but does not define it`,
        })
      : finding("lowConfidence", { ...parts, description: `It is not known where the fragment ${name} comes from` });
  });
}

function selectionFindings({ summary, binding, selections }: Operation, server: Server): Finding[] {
  const [anyProvider] = [...server.schemaHolders, ...server.rootResolvers()];
  if (!selections || !anyProvider) return [];
  const { rootType, rootFields, unknown } = selections;
  const label = boundaryLabel(binding);
  const about = (provider: BehavioralSummary, field: string): Pick<Finding, "boundary" | "provider" | "consumer"> => ({
    boundary: binding,
    provider: sideOf(provider),
    consumer: sideOf(summary, [], field),
  });
  const atRoot = rootFields.flatMap((name) => {
    const field = `${rootType}.${name}`;
    const providers = server.providersOf(rootType, name);
    const [first] = providers;
    if (first && new Set(providers.map(({ location }) => location.workspace)).size > 1) {
      const description = `${providers.length} services resolve ${field}`;
      return finding("ambiguousProvider", { ...about(first, field), sources: providers.map(summaryRef), description });
    }
    if (first || !server.isWhole) return [];
    const description = `${label} selects ${field}, which nothing declares or resolves`;
    return finding("boundaryFieldUnknown", {
      ...about(anyProvider, field),
      severity: "warning",
      aspect: "read",
      description,
    });
  });
  const [provider = anyProvider] = rootFields.flatMap((name) => server.providersOf(rootType, name));
  const below = (server.isWhole ? unknown : []).map(({ typeName, fieldName }) => {
    const description = `${label} selects "${fieldName}" on ${typeName}, which the schema does not declare`;
    return finding("boundaryFieldUnknown", {
      ...about(provider, `${typeName}.${fieldName}`),
      aspect: "read",
      description,
    });
  });
  return [...atRoot, ...below];
}
