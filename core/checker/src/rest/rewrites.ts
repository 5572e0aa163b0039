import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import type { Endpoint } from "./endpoint.js";
import type { Entry, RouteTable } from "./route-table.js";

/** Gives each relative call the URL that its project's proxy or rewrite rules turn it into. Its key stays as written. */
export function throughRewrites(
  calls: readonly Endpoint[],
  summaries: readonly BehavioralSummary[],
  table: RouteTable,
): Endpoint[] {
  const rules = summaries
    .filter(({ kind }) => kind === "library")
    .flatMap((summary) => {
      const own = summary.metadata?.http ? (readMetadata(summary, "http").rewrites ?? []) : [];
      return own.map((rule) => ({ ...rule, folder: summary.location.file.replace(/[^/]*$/, "") }));
    })
    .sort((a, b) => b.folder.length - a.folder.length);
  return calls.map((call) => {
    const { path, http, summary } = call;
    if (path === null || http.origin) return call;
    const rule = rules.find(
      ({ folder, prefix }) => summary.location.file.startsWith(folder) && `${path}/`.startsWith(`${prefix}/`),
    );
    const isOwn = ({ provider }: Entry): boolean => provider.summary.location.file.startsWith(rule?.folder ?? "");
    if (!rule || (rule.afterRoutes && table.covering(call.method, path).some(isOwn))) return call;
    return {
      ...call,
      path: rule.becomes + path.slice(rule.prefix.length) || "/",
      http: { ...http, origin: rule.origin },
    };
  });
}
