import type { BehavioralSummary } from "@suss/behavioral-ir";
import { compareText, groupBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import { endpointOf } from "./endpoint.js";
import { answersOf } from "./responses.js";
import { RouteTable } from "./route-table.js";

export interface ServedRoute {
  /** `*` for any. */
  method: string;
  path: string;
  summary: BehavioralSummary;
  /** Whether it can send nothing but the statuses of its transitions. */
  complete: boolean;
}

/** The code's routes by service, the largest first. Each service's are in the order that it tries them. */
export function routesByService(
  summaries: readonly BehavioralSummary[],
  { services = [] }: CheckOptions = {},
): { name: string; routes: ServedRoute[] }[] {
  const routes = summaries.flatMap((summary) => endpointOf(summary) ?? []).filter(({ role }) => role === "route");
  const found = [...new RouteTable(routes, services).byService].map(([key, entries]) => ({
    name: services.some(({ name }) => name === key) ? key : (entries[0]?.provider.summary.location.workspace ?? "api"),
    routes: entries
      .toSorted((a, b) => (a.provider.http.routeOrder ?? 0) - (b.provider.http.routeOrder ?? 0))
      .map(({ provider, path }) => ({
        method: provider.method,
        path,
        summary: provider.summary,
        complete: answersOf(provider).complete,
      })),
  }));
  const largestFirst = (a: (typeof found)[number], b: (typeof found)[number]): number =>
    b.routes.length - a.routes.length || compareText(a.name, b.name);
  return [...groupBy(found.sort(largestFirst), ({ name }) => name).values()]
    .flatMap((namesakes) =>
      namesakes.map((each, index) => (index ? { ...each, name: `${each.name}-${index + 1}` } : each)),
    )
    .sort(largestFirst);
}
