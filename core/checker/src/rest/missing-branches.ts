// One call with no route is a mistake. Several below a prefix that has no route at all are more likely served by
// something that was not read, such as a plugin, and no summary proves otherwise.
import { groupBy, uniqueBy } from "../collections.js";
import { type Finding, finding } from "../finding.js";
import type { Endpoint } from "./endpoint.js";
import { routeWithoutRepeat } from "./repeated-prefix.js";
import type { RouteTable } from "./route-table.js";
import { unimportedFileWith } from "./unimported.js";

const CALLS_OF_A_BRANCH = 3;

export interface Unserved {
  call: Endpoint;
  /** As its service would see it. */
  path: string;
  finding: Finding;
}

/** The calls that go to such a prefix, with one finding for each prefix in place of their own. */
export function missingBranches(
  unserved: readonly Unserved[],
  table: RouteTable,
): { calls: Unserved[]; finding: Finding }[] {
  const unexplained = unserved.filter(
    ({ call: { method }, path }) =>
      !routeWithoutRepeat(method, path, table) && !unimportedFileWith(method, path, table.entries),
  );
  return [...groupBy(unexplained, ({ path }) => branchOf(path, table))].flatMap(([branch, calls]) => {
    const count = uniqueBy(calls, ({ call }) => call.key).length;
    // Nothing is mounted at a parameter.
    if (!branch || branch.endsWith("{}") || count < CALLS_OF_A_BRANCH) return [];
    const { boundary, provider, consumer } = calls[0].finding;
    const description = `${count} calls go to ${branch} or below, where no route was read. They are not judged`;
    return { calls, finding: finding("lowConfidence", { boundary, provider, consumer, description }) };
  });
}

/** The shortest start of the path that no route has. */
function branchOf(path: string, { entries }: RouteTable): string | undefined {
  const segments = segmentsOf(path);
  const shared = entries.map((entry) => {
    const own = segmentsOf(entry.path);
    const parting = segments.findIndex(
      (segment, at) => segment !== own[at] && !(at > 0 && /^[:{<]/.test(own[at] ?? "")),
    );
    return parting < 0 ? segments.length : parting;
  });
  const longest = shared.reduce((a, b) => Math.max(a, b), 0);
  return longest < segments.length ? `/${segments.slice(0, longest + 1).join("/")}` : undefined;
}

function segmentsOf(path: string): string[] {
  return path
    .toLowerCase()
    .replace(/\{\w+\}/g, "{}")
    .split("/")
    .filter(Boolean);
}
