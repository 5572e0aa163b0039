import type { Metadata } from "@suss/behavioral-ir";

export type Edge = NonNullable<NonNullable<Metadata["routing"]>["edges"]>[number];
type Condition = NonNullable<Edge["conditions"]>[number];

export interface FlowRequest {
  method: string;
  /** Unknown for a request that is given as a bare path, as is `port`. */
  host?: string;
  port?: string;
  path: string;
  /** Each as `key=value`. */
  query: string[];
}

/** Whether the request fits all of an edge's conditions. Undefined when that cannot be told. */
export function admits({ conditions = [] }: Edge, request: FlowRequest): boolean | undefined {
  const verdicts = conditions.map((condition) => holds(condition, request));
  if (verdicts.includes(false)) return false;
  return verdicts.includes(undefined) ? undefined : true;
}

export function describeMatch({ conditions = [], priority }: Edge): string | null {
  const parts = conditions.map(({ field, values }) => `${field} ${values.join(" or ")}`.trim());
  const order = priority === "default" ? "default" : priority !== undefined && `priority ${priority}`;
  return [order, ...parts].filter(Boolean).join(", ") || null;
}

function holds({ field, values }: Condition, request: FlowRequest): boolean | undefined {
  // A bare path is sent to whichever port is open.
  if (field === "port" && request.port === undefined) return true;
  const given = partsOf(request, field);
  if (!given || values.length === 0) return undefined;
  const flags = field === "path" ? "s" : "si";
  const fitting = values.filter((value) => given.some((part) => patternOf(value, flags).test(part)));
  if (fitting.length === 0) return false;
  return fitting.some((value) => !value.includes("{")) || undefined;
}

function partsOf(request: FlowRequest, field: string): string[] | undefined {
  if (field === "query") return request.query;
  const part =
    field === "method" || field === "host" || field === "port" || field === "path" ? request[field] : undefined;
  return part === undefined ? undefined : [part];
}

/** A hole is decided at deploy time, so it and all that follows it could be anything. */
function patternOf(value: string, flags: string): RegExp {
  const source = value
    .replace(/\{.*/s, "*")
    .replace(/[^\w*?]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  return new RegExp(`^${source}$`, flags);
}
