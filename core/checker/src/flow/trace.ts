import { type BehavioralSummary, readMetadata, summaryRef } from "@suss/behavioral-ir";
import { compareText, groupBy } from "../collections.js";
import { Runtimes } from "../deployed/runtimes.js";
import { type Unit, unitOf } from "../pass.js";
import { endpointOf } from "../rest/endpoint.js";
import { mostSpecific, RouteTable } from "../rest/route-table.js";
import { admits, describeMatch, type Edge, type FlowRequest } from "./conditions.js";

type Certainty = "certain" | "possible";

interface Hop {
  from: string;
  to: string;
  edge: Edge["edge"] | "serves";
  certainty: Certainty;
  /** What selects this hop, in words. */
  match: string | null;
}

type End =
  | { type: "handler"; at: string | null; handler: Unit }
  | { type: "response"; at: string; status: string }
  | { type: "unserved"; at: string | null; reason: "noRoute" | "noCode" | "noEdge" | "loop" };

interface Walk {
  hops: Hop[];
  end: End;
}

/** A node that nothing leads to, and the document that declares it. */
interface FlowEntry {
  node: string;
  document: string;
}

export interface Flow {
  /** Null when no routing is declared, and the request goes straight to the routes. */
  entry: string | null;
  chains: (Walk & { entry: string | null; certainty: Certainty })[];
  /** How many more chains there are. */
  omitted: number;
}

const MAX_CHAINS = 20;

/** The ways into the routing that the summaries declare. */
export function flowEntries(summaries: readonly BehavioralSummary[]): FlowEntry[] {
  const documents = new Set(summaries.flatMap((summary) => readMetadata(summary, "routing").document ?? []));
  return [...documents].sort(compareText).flatMap((document) => {
    const edges = edgesIn(summaries, document);
    // A target group that no rule names is no way in.
    const starts = edges.filter(({ edge }) => edge === "listens" || edge === "matches").map(({ from }) => from);
    const reached = new Set(edges.map(({ to }) => to));
    return [...new Set(starts)].filter((node) => !reached.has(node)).map((node) => ({ node, document }));
  });
}

/** Walks a request from an entry to each handler or answer that it may reach. */
export function traceFlow(summaries: readonly BehavioralSummary[], request: FlowRequest, entry?: FlowEntry): Flow {
  const walks = entry ? walkFrom(entry, summaries, request) : routesAmong(summaries, null, request);
  const name = entry?.node ?? null;
  const chains = walks.slice(0, MAX_CHAINS).map(({ hops, end }) => {
    const isCertain = walks.length === 1 && hops.every(({ certainty }) => certainty === "certain");
    return { entry: name, hops, end, certainty: certaintyOf(isCertain) };
  });
  return { entry: name, chains, omitted: walks.length - chains.length };
}

function walkFrom(
  { node: start, document }: FlowEntry,
  summaries: readonly BehavioralSummary[],
  request: FlowRequest,
): Walk[] {
  const edgesFrom = groupBy(edgesIn(summaries, document), ({ from }) => from);
  const runtimes = new Runtimes(summaries).all;
  const files = new Set(declaring(summaries, document).map(({ location }) => location.file));

  const arriveAt = (node: string): Walk[] => {
    const namesakes = runtimes.filter(({ name }) => name === node);
    const runtime = namesakes.find(({ summary }) => files.has(summary.location.file)) ?? namesakes[0];
    if (!runtime?.units.length) return [unserved(node, runtime ? "noCode" : "noEdge")];
    const routes = routesAmong(runtime.units, node, request);
    const [only, ...others] = runtime.units.filter(({ identity }) => identity.deployableUnit);
    // A function with no routes of its own takes every request.
    const takesAll = only && others.length === 0 && !runtime.units.some((unit) => endpointOf(unit)?.role === "route");
    return takesAll ? [served(node, only, null, true)] : routes;
  };
  const walk = (node: string, visited: readonly string[]): Walk[] => {
    if (visited.includes(node)) return [unserved(node, "loop")];
    const edges = edgesFrom.get(node);
    if (!edges) return arriveAt(node);
    const hops = hopsAlong(edges, request);
    if (hops.length === 0) return [unserved(node, "noEdge")];
    return hops.flatMap((hop): Walk[] =>
      hop.edge === "responds"
        ? [{ hops: [hop], end: { type: "response", at: node, status: hop.to } }]
        : walk(hop.to, [...visited, node]).map((rest) => ({ ...rest, hops: [hop, ...rest.hops] })),
    );
  };
  return walk(start, []);
}

/** The edges that a node may send the request along: all that could fit, up to the first that surely does. */
function hopsAlong(edges: readonly Edge[], request: FlowRequest): Hop[] {
  const rankOf = ({ priority = 0 }: Edge): number =>
    typeof priority === "number" ? priority : priority === "default" ? Number.MAX_VALUE : -1;
  const open = edges.filter((edge) => admits(edge, request) !== false).sort((a, b) => rankOf(a) - rankOf(b));
  const sure = open.find((edge) => edge.priority !== "unknown" && admits(edge, request));
  const isPreempted = open.some((edge) => edge.priority === "unknown" && admits(edge, request));
  const taken = open.filter(
    (edge) => (!sure || rankOf(edge) <= rankOf(sure)) && !(isPreempted && edge.priority === "default"),
  );
  return taken.map((edge) => ({
    from: edge.from,
    to: edge.to,
    edge: edge.edge,
    certainty: certaintyOf(taken.length === 1 && admits(edge, request) === true),
    match: describeMatch(edge),
  }));
}

function routesAmong(units: readonly BehavioralSummary[], at: string | null, { method, path }: FlowRequest): Walk[] {
  const routes = units.flatMap((unit) => endpointOf(unit) ?? []).filter(({ role }) => role === "route");
  const best = mostSpecific(new RouteTable(routes, []).covering(method, path), method);
  if (best.length === 0) return [unserved(at, "noRoute")];
  return best.map(({ provider }) => served(at, provider.summary, provider.key, best.length === 1));
}

function served(at: string | null, unit: BehavioralSummary, match: string | null, isCertain: boolean): Walk {
  const hop = { to: summaryRef(unit), edge: "serves", certainty: certaintyOf(isCertain), match } as const;
  return { hops: at === null ? [] : [{ from: at, ...hop }], end: { type: "handler", at, handler: unitOf(unit) } };
}

function unserved(at: string | null, reason: Extract<End, { type: "unserved" }>["reason"]): Walk {
  return { hops: [], end: { type: "unserved", at, reason } };
}

function declaring(summaries: readonly BehavioralSummary[], document: string): BehavioralSummary[] {
  return summaries.filter((summary) => readMetadata(summary, "routing").document === document);
}

function edgesIn(summaries: readonly BehavioralSummary[], document: string): Edge[] {
  return declaring(summaries, document).flatMap((summary) => readMetadata(summary, "routing").edges ?? []);
}

function certaintyOf(isCertain: boolean): Certainty {
  return isCertain ? "certain" : "possible";
}
