import type { BehavioralSummary } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import { type Match, matchCall } from "./call-pairing.js";
import { type Destination, destinationsOf } from "./destinations.js";
import { matchDocument, type Served } from "./document-pairing.js";
import { type Endpoint, endpointOf } from "./endpoint.js";
import { throughInterceptors } from "./interceptors.js";
import { throughRouteNames } from "./named-routes.js";
import { withSettings } from "./path-settings.js";
import { throughRewrites } from "./rewrites.js";
import { RouteTable } from "./route-table.js";
import { withoutSpareUrls } from "./spare-urls.js";

export interface PairedCall extends Match {
  call: Endpoint;
  destination: Destination;
}

export interface Pairing {
  providers: Endpoint[];
  /** The code's routes, and whatever is declared and has no code. */
  table: RouteTable;
  documents: { operations: Endpoint[]; served: Served[] }[];
  /** For each entry of the table, the other summaries that describe its boundary. */
  describedBy: Map<Endpoint, Endpoint[]>;
  calls: PairedCall[];
}

export function pairEndpoints(summaries: readonly BehavioralSummary[], options: CheckOptions): Pairing {
  const services = options.services ?? [];
  const endpoints = summaries.flatMap((summary) => endpointOf(summary) ?? []);
  const providers = withoutLooseCopies(withoutCompiledCopies(endpoints.filter(({ role }) => role !== "call")));
  const routes = providers.filter(({ role }) => role === "route");
  const declared = providers.filter(({ role }) => role !== "route");

  const code = new RouteTable(routes, services);
  const files = groupBy(declared, ({ summary }) => `${summary.location.workspace}::${summary.location.file}`);
  const documents = [...files.values()].map((operations) => ({ operations, served: matchDocument(operations, code) }));

  const describedBy = new Map<Endpoint, Endpoint[]>();
  const implemented = new Set<Endpoint>();
  for (const { operation, routes } of documents.flatMap(({ served }) => served)) {
    if (routes.length > 0) implemented.add(operation);
    for (const route of routes) describedBy.set(route, [...(describedBy.get(route) ?? []), operation]);
  }
  const unimplemented = declared.filter((operation) => !implemented.has(operation));
  const standing = [...groupBy(unimplemented, sameBoundary).values()].map((copies) => {
    const [first = copies[0], ...rest] = copies.toSorted((a, b) => Number(b.role > a.role) - Number(b.role < a.role));
    describedBy.set(first, rest);
    return first;
  });

  const table = standing.length > 0 ? new RouteTable([...routes, ...standing], services) : code;
  const written = withSettings(
    endpoints.filter(({ role }) => role === "call"),
    table,
  );
  const calls = throughRewrites(throughRouteNames(throughInterceptors(written, summaries), routes), summaries, code);
  const destinations = destinationsOf(calls, routes.length > 0 ? code : table, options);
  const paired = calls.map((call) => {
    const destination = destinations.get(call) ?? { paths: [] };
    return { call, destination, ...matchCall(call, destination, table) };
  });
  return { providers, table, documents, describedBy, calls: withoutSpareUrls(paired) };
}

/** A router is also read where it is made, as in a shared package. Once it is seen mounted, that copy serves nothing. */
function withoutLooseCopies(providers: Endpoint[]): Endpoint[] {
  if (!providers.some(({ http }) => http.unmounted)) return providers;
  const placeOf = ({ method, summary: { location } }: Endpoint): string =>
    `${method} ${location.file}:${location.range.start}`;
  const mounted = groupBy(
    providers.filter(({ http }) => !http.unmounted),
    placeOf,
  );
  const isCopy = (route: Endpoint): boolean =>
    mounted.get(placeOf(route))?.some(({ path }) => path?.endsWith(route.path?.replace(/\/$/, "") ?? "")) === true;
  return providers.filter((route) => !(route.http.unmounted && isCopy(route)));
}

function sameBoundary({ key, summary, http }: Endpoint): string {
  return [summary.location.workspace, http.serverPrefixes?.[0], key.replace(/\{\w+\}/g, "{}")].join(" ");
}

/** Some projects commit what `tsc` writes. A route there is the one of the TypeScript file with the same name. */
function withoutCompiledCopies(providers: Endpoint[]): Endpoint[] {
  const twinKey = ({ key, summary: { identity, location } }: Endpoint): string =>
    [key, identity.name, location.workspace, location.file.replace(/^.*\/|\.\w+$/g, "")].join("\n");
  const sources = new Set(providers.filter(({ summary }) => /\.[cm]?ts$/.test(summary.location.file)).map(twinKey));
  return providers.filter((each) => !/\.[cm]?js$/.test(each.summary.location.file) || !sources.has(twinKey(each)));
}
