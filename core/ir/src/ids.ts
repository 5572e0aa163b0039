import type { BehavioralSummary } from "./schema/summary.js";
import { boundaryKey } from "./semantics/registry.js";

/** How findings and rules name a unit: `file::name`. */
export function summaryRef({ location, identity }: BehavioralSummary): string {
  return `${location.file}::${identity.name}`;
}

/** Gives each summary that lacks an id its stable one: `[workspace::]file::tail`, made unique within the list. */
export function withIds(summaries: readonly BehavioralSummary[]): BehavioralSummary[] {
  const sharers = new Map<string, number>();
  const plainIds = new Map(summaries.map((summary) => [summary, plainId(summary)]));
  for (const plain of summaries.map((summary) => plainIds.get(summary) ?? ""))
    sharers.set(plain, (sharers.get(plain) ?? 0) + 1);

  const ids = new Map<BehavioralSummary, string>();
  const uses = new Map(summaries.map(({ identity }) => [identity.id, 1]));
  const unnamed = summaries.filter(({ identity }) => identity.id === undefined);
  for (const summary of unnamed.sort((a, b) => a.location.range.start - b.location.range.start)) {
    const binding = summary.identity.boundaryBinding;
    const plain = plainIds.get(summary) ?? "";
    const key = binding && sharers.get(plain) !== 1 ? boundaryKey(binding) : null;
    const id = key ? `${plain}#${key}` : plain;
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    ids.set(summary, use === 1 ? id : `${id}@${use}`);
  }
  return summaries.map((summary) =>
    ids.has(summary) ? { ...summary, identity: { id: ids.get(summary), ...summary.identity } } : summary,
  );
}

function plainId({ location, identity }: BehavioralSummary): string {
  const tail = identity.exportPath?.length ? identity.exportPath.join(".") : identity.name;
  return [location.workspace, location.file, tail].filter(Boolean).join("::");
}
