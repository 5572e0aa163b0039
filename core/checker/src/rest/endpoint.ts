import {
  type BehavioralSummary,
  type BoundaryBinding,
  boundaryLabel,
  type Metadata,
  normalizePath,
  readMetadata,
  type Transition,
} from "@suss/behavioral-ir";
import { type Finding, sideOf } from "../finding.js";
import { remembered } from "../remembering.js";

/** One side of an HTTP boundary. */
export interface Endpoint {
  summary: BehavioralSummary;
  /** A `route` is code, an `operation` is a document's promise, and a `gateway` is a route that a manifest declares. */
  role: "route" | "operation" | "gateway" | "call";
  binding: BoundaryBinding;
  key: string;
  /** In upper case. `*` also stands for a method that was not read. */
  method: string;
  /** As written. Null when it was not read. */
  path: string | null;
  http: NonNullable<Metadata["http"]>;
  /** The refusals that the call being compared cannot meet. The call need not handle them, and is free to. */
  outOfReach?: readonly Transition[];
}

const SERVING_KINDS = new Set(["handler", "loader", "action", "worker"]);

export const endpointOf = remembered(readEndpoint);

function readEndpoint(summary: BehavioralSummary): Endpoint | undefined {
  const binding = summary.identity.boundaryBinding;
  if (binding?.semantics.name !== "rest") return undefined;
  if (summary.kind !== "client" && !SERVING_KINDS.has(summary.kind)) return undefined;
  const { method, path } = binding.semantics;
  const http = readMetadata(summary, "http");
  const role = roleOf(summary, http);
  return { summary, role, binding, key: boundaryLabel(binding), method: method?.toUpperCase() ?? "*", path, http };
}

function roleOf({ kind, confidence }: BehavioralSummary, http: Endpoint["http"]): Endpoint["role"] {
  if (kind === "client") return "call";
  if (confidence.source.startsWith("inferred")) return "route";
  return http.declaredContract ? "operation" : "gateway";
}

export function methodsMeet(served: string, called: string): boolean {
  return served === called || served === "*" || called === "*" || (called === "HEAD" && served === "GET");
}

/** The segments of a path that hold no hole. */
export function fixedSegments(path: string): string[] {
  return normalizePath(path)
    .split("/")
    .filter((segment) => segment !== "" && !/[{*(|)]/.test(segment));
}

/** The parts of a finding that cites both units whole. */
export function between(provider: Endpoint, consumer: Endpoint): Pick<Finding, "boundary" | "provider" | "consumer"> {
  return { boundary: provider.binding, provider: sideOf(provider.summary), consumer: sideOf(consumer.summary) };
}

/** The start of a path up to its first word of its own, as in `/api/v1/orders`. */
export function resourceOf(path: string): string | undefined {
  return /^(?:\/(?:api|v\d+))*\/(?!(?:api|v\d+)(?:\/|$))[\w-]+(?=\/|$)/.exec(path.toLowerCase())?.[0];
}
