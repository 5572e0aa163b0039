import type { MapData, MapEntry, SourceLinks } from "@suss/workspace";

const embedded: { data: MapData; links: SourceLinks } = JSON.parse(document.getElementById("data")?.textContent ?? "");

export const { data, links } = embedded;
export const entries = new Map(data.entries.map((entry) => [entry.id, entry]));
export const findings = new Map(data.findings.map((finding) => [finding.id, finding]));

export type Kind = MapEntry["kind"] | "finding";

/** The name of one, and of several. */
export const KINDS: Record<Kind, [string, string]> = {
  route: ["Route", "Routes"],
  page: ["Page", "Pages"],
  field: ["GraphQL field", "GraphQL fields"],
  type: ["GraphQL type", "GraphQL types"],
  function: ["Function", "Functions"],
  queue: ["Queue", "Queues"],
  table: ["Table", "Tables"],
  variable: ["Env var", "Env vars"],
  call: ["Outgoing call", "Outgoing calls"],
  finding: ["Finding", "Findings"],
};

export function hrefOf(id: string): string {
  return `#${encodeURIComponent(id).replace(/%2F/g, "/").replace(/%3A/g, ":")}`;
}

export function currentId(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}
