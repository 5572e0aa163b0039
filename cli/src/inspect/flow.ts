import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type Flow, flowEntries, traceFlow } from "@suss/checker";
import { UserError } from "@suss/documents";
import { counted, indent, paragraphs, printable } from "../output/text.js";

type Request = Parameters<typeof traceFlow>[1];
type Chain = Flow["chains"][number];

const DEFAULT_PORTS: Record<string, string> = { "http:": "80", "https:": "443" };
const UNSERVED = {
  noRoute: "no route that was read matches it",
  noCode: "no code that was read is known to run there",
  noEdge: "nothing that was read takes it further",
  loop: "the routing leads back to it",
};

export function parseRequest(typed: string): Request {
  const [, method, target = ""] = /^([a-z]+)\s+((?:\/|https?:\/\/)\S*)$/i.exec(typed.trim()) ?? [];
  const isBare = target.startsWith("/");
  const url = URL.parse(isBare ? `http://localhost${target}` : target);
  if (!method || !url) {
    throw new UserError(`--flow takes a method and a URL or path, such as "GET /orders/7", but got "${typed}".`);
  }
  return {
    method: method.toUpperCase(),
    ...(!isBare && { host: url.hostname, port: url.port || DEFAULT_PORTS[url.protocol] }),
    path: url.pathname,
    query: [...url.searchParams].map(([key, value]) => `${key}=${value}`),
  };
}

/** Traces the request from the one way in that `entry` and `scope` leave. */
export function flowOf(
  summaries: readonly BehavioralSummary[],
  request: Request,
  { entry, scope }: { entry?: string; scope?: string },
): Flow {
  const all = flowEntries(summaries);
  const inScope = (document: string): boolean => `/${document}`.endsWith(`/${scope?.replace(/^[\w-]+:|^\.\//, "")}`);
  const chosen = all.filter(({ node, document }) => (entry ?? node) === node && (!scope || inScope(document)));
  if (chosen.length === 1 || (all.length === 0 && !entry && !scope)) return traceFlow(summaries, request, chosen[0]);
  if (all.length === 0) throw new UserError("The summaries declare no routing, so there is no way in to choose.");
  const choices = (chosen.length > 0 ? chosen : all).map(({ node, document }) => `--entry ${node} --scope ${document}`);
  const problem = chosen.length > 0 ? "There are several ways in." : "There is no such way in.";
  throw new UserError([`${problem} Choose one:`, ...indent(choices)].join("\n"));
}

export function flowLines({ method, host = "", path }: Request, { entry, chains, omitted }: Flow): string[] {
  const start = entry === null ? "with no routing declared" : `entering at ${entry}`;
  return paragraphs(
    [`${method} ${host}${path}, ${start}`],
    ...chains.map(chainLines),
    omitted > 0 ? [`And ${counted(omitted, "more chain")}.`] : [],
  ).map(printable);
}

function chainLines({ hops, end, certainty }: Chain): string[] {
  const steps = hops.map(
    ({ from, to, edge, match, certainty }) =>
      `${from} ${certainty === "certain" ? "->" : "?>"} ${to}  (${edge}${match ? `: ${match}` : ""})`,
  );
  return [`${certainty === "certain" ? "It" : "Possibly, it"} ${endText(end)}`, ...indent(steps)];
}

function endText(end: Chain["end"]): string {
  if (end.type === "response") return `is answered with ${end.status} by ${end.at}.`;
  if (end.type === "handler") return `is served by ${end.handler.summary} (line ${end.handler.location.range.start}).`;
  return `${end.at === null ? "is not served" : `ends at ${end.at}`}: ${UNSERVED[end.reason]}.`;
}
