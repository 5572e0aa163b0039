import { type BehavioralSummary, summaryRef } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import type { Endpoint } from "../rest/endpoint.js";
import { type PairedCall, type Pairing, pairEndpoints } from "../rest/pairing.js";
import { servesNothing } from "../rest/route-table.js";
import { serviceOf } from "../rest/services.js";
import { matchUp } from "../runs/match-up.js";
import { withoutHoleNames } from "../touches.js";
import { type Caller, routeChanges } from "./route-changes.js";
import { compatible, dependent, type Impact, incompatible } from "./verdict.js";

export function routeImpacts(
  before: readonly BehavioralSummary[],
  after: readonly BehavioralSummary[],
  options: CheckOptions,
): Impact[] {
  const isCall = ({ kind }: BehavioralSummary): boolean => kind === "client";
  const [earlier, later] = [pairEndpoints(before, options), pairEndpoints(after, options)];
  const keyOf = ({ key, summary }: Endpoint): string => `${summary.location.workspace} ${withoutHoleNames(key)}`;
  const { pairs, removed, added } = matchUp(offered(earlier), offered(later), [
    (route) => `${keyOf(route)} ${summaryRef(route.summary)}`,
    keyOf,
    ({ key }) => withoutHoleNames(key),
  ]);
  const callers = callersByProvider(later);
  const changes = pairs
    .filter(([was, now]) => was.summary !== now.summary)
    .flatMap(([was, now]) => routeChanges(was, now, callers.get(now.summary) ?? []));
  const additions = added.map(({ key }) => compatible(key, "The route is new"));
  if (removed.length === 0) return [...changes, ...additions];

  // Today's calls against yesterday's routes show who still depends on a route that is gone.
  const mixed = pairEndpoints([...before.filter((each) => !isCall(each)), ...after.filter(isCall)], options);
  const [stillCalling, onceCalling] = [callersByProvider(mixed), callersByProvider(earlier)];
  const now = new Map(later.calls.map((paired) => [paired.call.summary, paired]));
  const removals = removed.map((route) => {
    const { key, summary, path } = route;
    const service = serviceOf(route, options.services ?? []);
    const remaining = later.table.byService.has(service) ? service : undefined;
    const mayRemain = options.incomplete || later.table.unreadAt(path ?? "/*", remaining);
    const dependents = (stillCalling.get(summary) ?? []).map(({ call, exact }) => {
      const isProved = exact && !mayRemain && !hasNamedRoute(now.get(call.summary));
      return dependent(call.summary, isProved ? "yes" : "perhaps");
    });
    const movedOn = (onceCalling.get(summary) ?? []).map(({ call }) => dependent(call.summary, "no"));
    return incompatible(key, "The route is removed", [...dependents, ...movedOn]);
  });
  return [...changes, ...additions, ...removals];
}

/** The code's routes. Documents speak for a service only when no code of it was read. */
function offered({ providers, documents }: Pairing): Endpoint[] {
  const documented = documents.filter(({ served }) => served.length === 0).flatMap(({ operations }) => operations);
  const routes = providers.filter((provider) => provider.role === "route" && !servesNothing(provider));
  return [...routes, ...documented].filter(({ path }) => path !== null);
}

function callersByProvider({ calls }: Pairing): Map<BehavioralSummary, Caller[]> {
  const links = calls.flatMap(({ call, exact, possible, tied }) =>
    [...exact, ...possible, ...tied].map((provider) => ({ provider, call, exact: exact.includes(provider) })),
  );
  return groupBy(links, ({ provider }) => provider.summary);
}

/** Whether another route takes the call now, other than a catch-all. */
function hasNamedRoute(paired: PairedCall | undefined): boolean {
  return paired?.exact.some(({ key }) => !/\*\}?$|\+\}$/.test(key)) ?? false;
}
