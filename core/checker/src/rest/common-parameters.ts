// A client whose every call left out what its routes require could not work at all. More likely, an interceptor or a
// gateway that was not read adds the parameter.
import { groupBy, uniqueBy } from "../collections.js";
import { type Finding, finding } from "../finding.js";
import type { PairedCall } from "./pairing.js";

const LEAST_ROUTES = 3;

/** Puts one finding in place of those for a query parameter that several routes require and no call sends. */
export function withoutCommonParameters(findings: readonly Finding[], calls: readonly PairedCall[]): Finding[] {
  const missing = findings.filter(
    ({ kind, consumer }) => kind === "boundaryFieldRequired" && consumer.field?.startsWith("query."),
  );
  const groups = groupBy(missing, ({ consumer }) => `${consumer.location.workspace} ${consumer.field}`);
  const common = [...groups.values()].flatMap((same) => {
    const [{ boundary, provider, consumer }] = same;
    const name = consumer.field?.slice("query.".length) ?? "";
    const routes = uniqueBy(same, (each) => JSON.stringify(each.boundary.semantics)).length;
    const sendsIt = ({ call: { http, summary } }: PairedCall): boolean =>
      summary.location.workspace === consumer.location.workspace &&
      http.sends?.query?.type === "record" &&
      Object.hasOwn(http.sends.query.properties, name);
    if (routes < LEAST_ROUTES || calls.some(sendsIt)) return [];
    const description = `${routes} routes require the query parameter "${name}", which no call is seen to send. It is taken to be added on the way`;
    return { same, doubt: finding("lowConfidence", { boundary, provider, consumer, description }) };
  });
  const replaced = new Set(common.flatMap(({ same }) => same));
  return [...findings.filter((each) => !replaced.has(each)), ...common.map(({ doubt }) => doubt)];
}
